import type { Pair } from './values.ts';

/** A block of cells to paint with, row by row. */
export type Stamp = number[][];

/** The parts of a cell's number. */
export const enum Cell {
  Tile = 0xff,
  FlipX = 256,
  FlipY = 512,
  Transpose = 1024,
}

/** The flips come before the transpose, so in a transposed cell each shows as the other. Tile 0 cannot be turned. */
function mirrored(cell: number, flip: Cell.FlipX | Cell.FlipY): number {
  return cell & Cell.Tile && cell ^ (cell & Cell.Transpose ? flip ^ Cell.FlipX ^ Cell.FlipY : flip);
}

/** Left to right. */
export const flipAcross = (stamp: Stamp): Stamp =>
  stamp.map((row) => row.map((cell) => mirrored(cell, Cell.FlipX)).reverse());

/** Top to bottom. */
export const flipDown = (stamp: Stamp): Stamp =>
  stamp.map((row) => row.map((cell) => mirrored(cell, Cell.FlipY))).reverse();

/** A quarter clockwise. */
export function turn(stamp: Stamp): Stamp {
  return flipAcross(
    stamp[0].map((_, x) => stamp.map((row) => row[x] & Cell.Tile && row[x] ^ Cell.Transpose)),
  );
}

/** Whether a tileset of `count` tiles has all of a stamp's. */
export const fitsTileset = (stamp: Stamp, count: number): boolean =>
  stamp.every((row) => row.every((cell) => (cell & Cell.Tile) < count));

/** The cell at a place, when the stamp repeats in every direction from `origin`. */
export function patternOf(stamp: Stamp, [left, top]: Pair): (x: number, y: number) => number {
  const wrap = (value: number, period: number) => ((value % period) + period) % period;
  return (x, y) => stamp[wrap(y - top, stamp.length)][wrap(x - left, stamp[0].length)];
}
