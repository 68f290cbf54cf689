// What `build --ship` writes and a shipped game reads. It is built with the blob that reads it, so it has no version.
import type { Camera, LevelData } from '../format.ts';

/** The words for each level at the block's start: where its image lies in the bank. */
export const enum Entry {
  Position,
  Bytes,
  Words,
}

/**
 * The words that a level's image starts with. Parsing a number takes three times as long as reading a word, so all that
 * can be is here. Then come its records, its `BakedLevel` as JSON if that is not empty, and its `BakedNames` as JSON.
 */
export const enum Head {
  Scene,
  /** The offset of the first JSON, and the length of each. */
  Text,
  LevelBytes,
  NamesBytes,
  /** How far right and down the layers reach. */
  Right,
  Bottom,
  /** Positions in the bank, or 0. */
  Zones,
  Points,
  /** The usual camera: indexes of `Shipment.strings`, and whole numbers. With an axis of 0 there is none, or it is JSON. */
  Axis,
  Mode,
  Target,
  BoundsX,
  BoundsY,
  BoundsWidth,
  BoundsHeight,
  /** Two lists of offsets follow, each ended by a 0: the bitmaps that it uses, and its layers that are no sprites. */
  Words,
}

/** What a bitmap's handle holds. */
export interface BakedAsset {
  offset: number;
  width: number;
  height: number;
  frames: number;
  animations: Record<string, number>;
  flags?: Record<string, number[]>;
}

/** What a level has besides its records and its `Head`. */
export type BakedLevel = Pick<LevelData, 'title' | 'worldSize' | 'effects' | 'music'> & { camera?: Camera };

/** A sprite's `data`, or 0 for none. */
export type SpriteData = Record<string, unknown> | 0;

/** What is parsed only when it is first wanted: the level's assets, and three columns for its layers that have a name or data. */
export type BakedNames = [assets: string[], offsets: number[], names: string[], data: SpriteData[]];

/** What the baker says of the level that it has loaded. Offsets are its own arena's. */
export interface LoadedLevel {
  scene: number;
  level: BakedLevel;
  extent: number[];
  tags: string[];
  items: [offset: number, name: string, data: SpriteData][];
}
