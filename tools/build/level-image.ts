import type { Camera } from '../../runtime/level/format.ts';
import {
  Block,
  ItemField,
  Kind,
  SceneField,
  SpriteField,
  TilemapField,
} from '../../runtime/core/kernel/layout.ts';
import { type BakedNames, Head, type LoadedLevel } from '../../runtime/level/shipped/format.ts';
import { ArenaImage } from './arena-image.ts';

/** What all levels share: where the assets' records have gone, and the strings that their words stand for. */
export interface Shared {
  /** By the old offset of a bitmap or an animation. */
  offsets: Map<number, number>;
  /** By the old offset of a bitmap. */
  ids: Map<number, string>;
  /** As in `Shipment`. Each level adds its own. */
  strings: string[];
}

/** A level's records where they will lie, and what they use. */
interface MovedLevel {
  records: Uint8Array;
  /** By their old offsets. */
  offsets: Map<number, number>;
  /** The ids of its assets, by their bitmaps' new offsets. */
  assets: Map<number, string>;
  /** The offsets of the layers that are no sprites. */
  layers: number[];
}

const indexIn = (strings: string[], text: string): number =>
  strings.includes(text) ? strings.indexOf(text) : strings.push(text) - 1;

/** A camera as the words from `Head.Axis` on, if they can say all of it. */
function cameraWords(
  { axis, mode, target, bounds, ...rest }: Camera,
  strings: string[],
): number[] | undefined {
  const texts = [axis, mode, target];
  const isWhole = Array.isArray(bounds) && bounds.length === 4 && bounds.every((n) => n === (n | 0));
  if (!isWhole || Object.keys(rest).length > 0 || !texts.every((text) => typeof text === 'string')) return;
  return [...texts.map((text) => indexIn(strings, text)), ...bounds];
}

/** The records of a loaded level, moved to lie from `start`. */
function relocate(arena: ArrayBuffer, loaded: LoadedLevel, shared: Shared, start: number): MovedLevel {
  const image = new ArenaImage(arena, start);
  const scene = image.add(loaded.scene, Block.Unowned);
  const moved = new Map([
    [0, 0],
    [loaded.scene, scene.offset],
  ]);
  const used = new Map<number, string>();
  const layers: number[] = [];
  let link = scene.words.subarray(SceneField.First);
  while (link[0]) {
    const { offset, words } = image.add(link[0], scene.offset);
    const useAsset = (field: number): void => {
      const id = shared.ids.get(words[field])!;
      used.set((words[field] = shared.offsets.get(words[field])!), id);
    };
    if (words[ItemField.Kind] === Kind.Sprite) {
      useAsset(SpriteField.Bitmap);
      words[SpriteField.Animation] &&= shared.offsets.get(words[SpriteField.Animation])!;
      const tag = loaded.tags[words[SpriteField.Tag]] || '';
      words[SpriteField.Tag] = indexIn(shared.strings, tag);
    } else if (words[ItemField.Kind] === Kind.Tilemap) {
      useAsset(TilemapField.Bitmap);
      for (const plane of [TilemapField.Cells, TilemapField.Turns])
        words[plane] &&= image.add(words[plane], offset).offset;
    }
    if (words[ItemField.Kind] !== Kind.Sprite) layers.push(offset);
    moved.set(link[0], offset);
    link[0] = offset;
    link = words.subarray(ItemField.Next);
  }
  scene.words[SceneField.Solids] = moved.get(scene.words[SceneField.Solids])!;
  return { records: image.bytes, offsets: moved, assets: used, layers };
}

/** The image of the level that `arena` holds, for the offset `start`. Its zones and points are at those positions. */
export function levelImage(
  arena: ArrayBuffer,
  loaded: LoadedLevel,
  shared: Shared,
  start: number,
  [zones = 0, points = 0]: (number | undefined)[],
): Uint8Array {
  // The head's length depends on what the records use, and blocks start at multiples of 8.
  const draft = relocate(arena, loaded, shared, start);
  const head = new Int32Array((Head.Words + draft.assets.size + draft.layers.length + 3) & ~1);
  const moved = relocate(arena, loaded, shared, start + head.byteLength);
  const items = loaded.items.filter(([, name, data]) => name || data);
  const names: BakedNames = [
    [...moved.assets.values()],
    items.map(([offset]) => moved.offsets.get(offset)!),
    items.map(([, name]) => name),
    items.map(([, , data]) => data),
  ];
  const camera = loaded.level.camera && cameraWords(loaded.level.camera, shared.strings);
  const level = JSON.stringify(camera ? { ...loaded.level, camera: undefined } : loaded.level);
  const texts = [level === '{}' ? '' : level, JSON.stringify(names)].map((text) => Buffer.from(text));
  head[Head.Scene] = moved.offsets.get(loaded.scene)!;
  head[Head.Text] = start + head.byteLength + moved.records.length;
  head[Head.LevelBytes] = texts[0].length;
  head[Head.NamesBytes] = texts[1].length;
  head.set(loaded.extent, Head.Right);
  head[Head.Zones] = zones;
  head[Head.Points] = points;
  head.set(camera ?? [], Head.Axis);
  head.set([...moved.assets.keys(), 0, ...moved.layers], Head.Words);
  return Buffer.concat([new Uint8Array(head.buffer), moved.records, ...texts]);
}
