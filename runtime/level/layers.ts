import { within } from '../core/files/fault.ts';
import { kernel, words } from '../core/kernel/arena.ts';
import {
  AnimationField,
  ItemField,
  Kind,
  Op,
  SceneField,
  SpriteField,
  Unpacked,
} from '../core/kernel/layout.ts';
import type { Bitmap } from '../scene/bitmap.ts';
import { cellsAt, storeLegend } from '../scene/cells.ts';
import { dictionary, unknown } from '../core/dictionary.ts';
import { type Item, Z } from '../scene/item.ts';
import { Label } from '../scene/label.ts';
import { Particles } from '../scene/particles.ts';
import type { Scene } from '../scene/scene.ts';
import { Tilemap } from '../scene/tilemap.ts';
import type { Bank } from './bank.ts';
import { color, mustBe } from './fields.ts';
import type { LayerData } from './format.ts';
import { Content, type View } from './view.ts';

/** How the kernel unpacks a layer. A string's index waits in the word that its meaning will take. */
export const enum Layers {
  NameWord = SpriteField.LastStep,
  Columns = `layers :${ItemField.X}pos *${ItemField.X}instances $${ItemField.Kind}kind $${SpriteField.Bitmap}asset $${SpriteField.Tag}tag :${SpriteField.AnchorX}anchor $${NameWord}name $${SpriteField.Animation}anim %${SpriteField.Frame}frame %${SpriteField.Angle}angle`,
}

/** The columns' bits. */
const enum Has {
  Position = 1,
  Instances = 2,
  Name = 64,
  Animation = 128,
}

/** Names the member that has a column's name but another type. */
function checkRest(rest: LayerData): void {
  for (const key in rest) {
    const type = /^(?:(pos|anchor)|(instances)|(frame|angle)|kind|asset|tag|name|anim)$/.exec(key);
    if (type && rest[key as 'data'] !== null) {
      mustBe(
        key,
        type[1] ? 'two numbers' : type[2] ? 'a list of positions' : type[3] ? 'a number' : 'a string',
      );
    }
  }
}

/** Makes a layer that is no sprite, by the call that a game would use, at the end of the layers so far. */
function makeItem(scene: Scene, kind: string, asset: string, rest: LayerData, bank: Bank): Item {
  if (kind === 'tilemap') {
    const tileset = bank.asset(asset);
    const position = rest.grid || rest.rows || mustBe('rows or grid', 'given');
    const legend = rest.legend ? storeLegend(rest.legend, scene.offset) : tileset.legend || 0;
    const source = cellsAt(bank.file, position, legend);
    return new Tilemap(scene, tileset, source.columns, source.rows).bake(source);
  }
  if (kind === 'particles') {
    return new Particles(scene, {
      capacity: rest.capacity,
      size: rest.size,
      gravity: rest.gravity,
      fade: rest.fade,
    });
  }
  if (kind !== 'hudlabel' && kind !== 'hud') {
    unknown('kind', kind || '', ['tilemap', 'sprite', 'group', 'particles', 'hudlabel']);
  }
  return new Label(scene, '', {
    color: color(rest.fg, 'fg', 0xffffff),
    background: color(rest.bg, 'bg', 0),
    font: bank.font,
    z: Z.World,
  });
}

/**
 * Turns the records that the kernel unpacked into a level's layers. A sprite's record is finished where it is,
 * and gets a handle only if it has a name or data. Any other layer takes its record's place.
 */
export function bakeLayers(view: View, values: unknown[], bank: Bank): void {
  const { scene } = view;
  const named = (view.named = dictionary<Item>());
  const arena = words;
  const strings = (scene.tags = values) as string[];
  const front: Tilemap[] = [];
  const labels: Label[] = [];
  /** How many of the last layers so far are labels. */
  let labelsOnTop = 0;
  let right = 0;
  let bottom = 0;
  let info = 0;
  let lastAsset: string | undefined;
  let bitmap!: Bitmap;
  try {
    // Records that are not yet reached have a z above 0, so a new item at 0 goes in just before them.
    for (let at = scene.record[SceneField.First] >> 2, next; at; at = next) {
      next = arena[at + ItemField.Next] >> 2;
      info = arena[at + ItemField.Z];
      const kind = strings[arena[at + ItemField.Kind]];
      const asset = strings[arena[at + SpriteField.Bitmap]];
      const name = info & Has.Name && strings[arena[at + Layers.NameWord]];
      const rest = values[arena[at + Unpacked.Rest]] as LayerData;
      const x = arena[at + ItemField.X] >> 8;
      const y = arena[at + ItemField.Y] >> 8;
      let item: Item | undefined;
      let width: number = Content.Reach;
      let height = width;
      if (info & Unpacked.Mistyped) checkRest(rest);

      if (kind === 'sprite' || kind === 'group') {
        if (!(info & (Has.Position | Has.Instances))) mustBe(kind === 'group' ? 'instances' : 'pos', 'given');
        if (asset !== lastAsset) bitmap = bank.asset((lastAsset = asset));
        arena[at + ItemField.Kind] = Kind.Sprite;
        arena[at + ItemField.Z] = Z.World;
        arena[at + SpriteField.Bitmap] = bitmap.offset;
        if (info & Has.Animation) {
          const animation = bitmap.animationAt(strings[arena[at + SpriteField.Animation]]);
          arena[at + SpriteField.Animation] = animation;
          arena[at + SpriteField.Frame] = arena[(animation >> 2) + AnimationField.Words];
        }
        if (name || rest) {
          arena[at + Layers.NameWord] = arena[at + Unpacked.Rest] = 0;
          const sprite = (item = scene.spriteAt(at * 4));
          if (rest && rest.data) sprite.data = rest.data;
        }
      } else {
        kernel(Op.Free, at * 4, scene.offset);
        item = makeItem(scene, kind, asset, rest, bank);
        if ((x || y) && kind !== 'particles') item.moveTo(x, y);
        width = 0;
        if (item instanceof Tilemap) {
          width = item.columns * item.tileset.width;
          height = item.rows * item.tileset.height;
          if (rest.fg) front.push(item);
          else if (!view.map) view.map = item;
        } else if (item instanceof Label) {
          labels.push(item);
          labelsOnTop++;
        }
      }
      if (name) named[name] = item as Item;
      if (width && x + width > right) right = x + width;
      if (width && y + height > bottom) bottom = y + height;
      if (width || kind === 'particles') labelsOnTop = 0;
    }
  } catch (error) {
    throw within(`layers[${(info >> Unpacked.PlaceShift) - 1}]`, error);
  }
  // A label that a later layer covers stays at its place in the order, unless it must clear an `fg` map.
  for (let i = 0; i < front.length; i++) front[i].z = Z.Foreground;
  for (let i = front.length ? 0 : labels.length - labelsOnTop; i < labels.length; i++) labels[i].z = Z.Hud;
  if (front.length) scene.solids = view.map = view.map || front[0];
  view.extent = [right, bottom];
}
