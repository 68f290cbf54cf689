// A shipped level, whose records are in the arena already. Only its objects are left to make, each as its
// constructor would have left it. They are literals, since assigning a new member takes three times as long.
import { config } from '../../core/board/wrapper.ts';
import type { Bank } from '../bank.ts';
import type { Camera } from '../format.ts';
import { View } from '../view.ts';
import { bytesAt, recordAt, words } from '../../core/kernel/arena.ts';
import { textAt } from '../../core/kernel/heap.ts';
import {
  ItemField,
  Kind,
  ParticleField,
  ParticlesField,
  SceneField,
  TextField,
  TilemapField,
} from '../../core/kernel/layout.ts';
import { bitmaps } from '../../scene/bitmap.ts';
import { dictionary } from '../../core/dictionary.ts';
import type { Item } from '../../scene/item.ts';
import { Label } from '../../scene/label.ts';
import { watchShippedScene } from '../../scene/live-scenes.ts';
import { Particles } from '../../scene/particles.ts';
import { Scene } from '../../scene/scene.ts';
import { Sprite } from '../../scene/sprite.ts';
import { Tilemap } from '../../scene/tilemap.ts';
import { type BakedLevel, type BakedNames, Head } from './format.ts';

const { strings } = config.shipment!;
/** What a level with no JSON of its own has. */
const PLAIN = dictionary<never>();

// There is one place for a level, however many games are open. These belong to the level that is in it.
let loaded: View | undefined;
/** The index of its `Head` among the arena's words. */
let head: number;
let names: BakedNames | undefined;
/** The handles of its layers so far, by offset. Unlike the scene's, it keeps those that were removed. */
let made: Record<number, Item>;

watchShippedScene(() => (loaded ? loaded.scene.offset : 0));

function readNames(): BakedNames {
  const start = words[head + Head.Text] + words[head + Head.LevelBytes];
  return (names = JSON.parse(textAt(start, words[head + Head.NamesBytes])));
}

function onSprite(sprite: Sprite): void {
  const table = names || readNames();
  const row = table[1].indexOf(sprite.offset);
  if (row < 0) return;
  made[sprite.offset] = sprite;
  if (table[3][row]) sprite.data = table[3][row];
}

/** The handle of the layer in a row of `names`. */
function handleOf(scene: Scene, row: number): Item {
  const offset = names![1][row];
  if (made[offset]) return made[offset];
  if (scene.offset) return scene.spriteAt(offset);
  // As `dispose` would have left it.
  const data = names![3][row] || undefined;
  return (made[offset] = {
    __proto__: Sprite.prototype,
    scene,
    offset: 0,
    record: scene.record,
    data,
  } as object as Item);
}

/** A view whose sprites get their handles when they are first wanted. It is only ever a prototype. */
class ShippedView extends View {
  declare private everyNamed?: Record<string, Item>;

  // @ts-expect-error It stands in for a plain member, which `View` never sets before `release`.
  override get named(): Record<string, Item> {
    if (!this.everyNamed) {
      const named = dictionary<Item>();
      (names || readNames())[2].forEach((name, row) => name && (named[name] = handleOf(this.scene, row)));
      this.everyNamed = named;
    }
    return this.everyNamed;
  }
  override set named(named: Record<string, Item>) {
    this.everyNamed = named;
  }

  override release(): void {
    if (loaded === this) loaded = names = undefined;
    super.release();
  }

  override item(name: string): Item | undefined {
    if (this.everyNamed) return this.everyNamed[name];
    const row = name ? (names || readNames())[2].indexOf(name) : -1;
    return row < 0 ? undefined : handleOf(this.scene, row);
  }
}

/** The handle of a record that is no sprite. */
function layerAt(scene: Scene, offset: number, bank: Bank): object {
  const kind = words[(offset >> 2) + ItemField.Kind];
  if (kind === Kind.Particles) {
    const length =
      ParticlesField.Words + words[(offset >> 2) + ParticlesField.Capacity] * ParticleField.Words;
    return { __proto__: Particles.prototype, scene, offset, record: recordAt(offset, length) };
  }
  const record = recordAt(offset, kind === Kind.Text ? TextField.Words : TilemapField.Words);
  if (kind === Kind.Text) {
    const { font } = bank;
    if (font) record[TextField.Font] = font.address;
    return { __proto__: Label.prototype, scene, offset, record, glyphs: font, capacity: 0, content: '' };
  }
  const tileset = bitmaps[record[TilemapField.Bitmap]];
  const columns = record[TilemapField.Columns];
  const rows = record[TilemapField.Rows];
  return {
    __proto__: Tilemap.prototype,
    scene,
    offset,
    record,
    tileset,
    flags: tileset.flags,
    rows,
    turns: record[TilemapField.Turns] ? bytesAt(record[TilemapField.Turns], columns * rows) : undefined,
    columns,
    cells: bytesAt(record[TilemapField.Cells], columns * rows),
  };
}

/** Lets go of the level that is in the place for one, if its own game has not. */
export function releaseLevel(): void {
  if (loaded) loaded.release();
}

function cameraAt(start: number): Camera | undefined {
  const arena = words;
  const axis = arena[start + Head.Axis];
  if (!axis) return;
  const at = start + Head.BoundsX;
  return {
    mode: strings[arena[start + Head.Mode]],
    target: strings[arena[start + Head.Target]],
    axis: strings[axis] as Camera['axis'],
    bounds: [arena[at], arena[at + 1], arena[at + 2], arena[at + 3]],
  };
}

function sceneAt(offset: number): Scene {
  const scene = {
    __proto__: Scene.prototype,
    onSprite,
    items: {},
    handles: [],
    tags: strings,
    // Quicker than a call of `dictionary`.
    groups: { __proto__: null },
    offset,
    record: recordAt(offset, SceneField.Words),
  } as object as Scene;
  scene.show();
  return scene;
}

/** The view of the level whose image has just been copied to a word of the arena. */
export function viewAt(start: number, name: string, bank: Bank): View {
  const arena = words;
  const levelBytes = arena[(head = start) + Head.LevelBytes];
  const level: BakedLevel = levelBytes ? JSON.parse(textAt(arena[start + Head.Text], levelBytes)) : PLAIN;
  const scene = sceneAt(arena[start + Head.Scene]);
  const view = (loaded = {
    __proto__: ShippedView.prototype,
    name,
    bank,
    title: level.title || name,
    world: level.worldSize,
    effects: level.effects || [],
    music: level.music,
    extent: [arena[start + Head.Right], arena[start + Head.Bottom]],
    places: arena[start + Head.Points],
    areas: arena[start + Head.Zones],
    everyNamed: undefined,
    camera: level.camera || cameraAt(start),
    map: undefined,
    scene,
  } as object as View);

  let at = start + Head.Words;
  for (let bitmap; (bitmap = arena[at++]);) {
    if (!bitmaps[bitmap]) for (const id of (names || readNames())[0]) bank.asset(id);
  }
  made = {};
  for (let offset; (offset = arena[at++]);) {
    scene.keep((made[offset] = layerAt(scene, offset, bank) as Item));
  }
  view.map = scene.solids;
  return view;
}
