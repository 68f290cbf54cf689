import { Limit } from '../../../runtime/core/kernel/layout.ts';
import { Fault } from '../../base/fault.ts';

/** The largest map, tileset or template file. */
export const MAX_FILE_MEGABYTES = 16;
/** The most XML elements, or JSON objects and arrays, in one file. */
export const MAX_ELEMENTS = 300_000;
/** How deep elements, groups and class properties may nest. */
export const MAX_DEPTH = 64;
/** The most cells along a side of a tilemap on the board. */
export const MAX_SIDE_CELLS: number = Limit.Map;
/** The largest position or size, in pixels. Positions are 24.8 fixed point on the board. */
export const MAX_COORDINATE = 1 << 22;
/** The longest side of a frame on the board. */
export const MAX_FRAME_SIDE: number = Limit.Frame;

/** Counts something that a small file can ask a great deal of, and refuses before it is allocated. */
export class Allowance {
  private spent = 0;

  constructor(
    private readonly most: number,
    private readonly what: string,
  ) {}

  /** Uses up `amount`, or refuses. */
  spend(amount: number): void {
    this.require(amount);
    this.spent += amount;
  }

  /** Refuses now if `amount` could not be spent later. */
  require(amount: number): void {
    if (this.spent + amount <= this.most) return;
    throw new Fault(
      `the map needs more than ${this.most} ${this.what}, which is the limit; split it into smaller maps`,
    );
  }
}

/** What one import may use. Each is several times what the board could hold. */
export function newAllowances() {
  return {
    cells: new Allowance(1 << 22, 'cells in all of its layers'),
    gridCells: new Allowance(1 << 22, 'cells of tilemaps'),
    tileKinds: new Allowance(1 << 16, 'different tiles, counted layer by layer'),
    pieces: new Allowance(1 << 18, 'pieces of tiles and pictures that do not fit the grid'),
    shapeCells: new Allowance(1 << 23, 'cells under its walls and tile objects, counted shape by shape'),
    pixels: new Allowance(1 << 25, 'pixels of images'),
  };
}
