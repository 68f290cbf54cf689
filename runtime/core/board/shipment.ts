/**
 * In `BuildConfig`. The bank is one file of the pack. It starts with an image of the arena that holds every asset's
 * records and an `Entry` for each level; then come the levels' images, and the JSON that stays in flash until it is
 * wanted. Images have their offsets built in, so they go in a block that is allocated before any of the game's.
 */
export interface Shipment {
  /** The bank's address and size. */
  address: number;
  size: number;
  /** The block's offset and size, and where in it a level's image goes. */
  base: number;
  bytes: number;
  levelAt: number;
  /** The levels' names, with a NUL between them. */
  levels: string;
  /** The tags and the cameras' strings of all levels, after an empty one. */
  strings: string[];
  name?: string;
  screenSize?: number[];
  start?: string;
  player?: Record<string, unknown>;
  /** Where in the bank the table of sounds lies. */
  sounds?: number;
  /** Where in the bank each asset's `BakedAsset` lies. */
  assets: Record<string, number>;
}
