// Turns rows of text or of numbers into cells. It needs no arena, so the tools use it too.
import type { List } from '../core/list.ts';
import { inBits, refuseValue } from './ranges.ts';

/** The cell that each character of a row stands for: a tile, plus 256 times its orientation. */
export type Legend = Record<string, number>;

/** Cells that have been measured, and are yet to be written out. */
export interface CellSource {
  columns: number;
  rows: number;
  /** Writes the tiles over zeros, a byte a cell. `turns` gives the same for orientations, and is called only if there is one. */
  fill(tiles: Uint8Array, turns?: () => Uint8Array): void;
}

const enum Cell {
  /** Tile 255, with every bit of an orientation. */
  Highest = 0x7ff,
}

function refuseRow(index: number): never {
  throw Error(`row ${index + 1}: rows must be strings, or lists of whole numbers from 0 to ${Cell.Highest}`);
}

/** How many cells a row has. A string's `length` counts some characters twice. */
function widthOf(row: unknown): number {
  if (typeof row === 'string') return Array.from(row).length;
  return Array.isArray(row) ? row.length : refuseRow(0);
}

/** Calls `put` for each run of equal cells in a row, with its first column and the one after its last. */
function eachRun(
  row: unknown,
  index: number,
  legend: Legend,
  put: (cell: number, from: number, to: number) => void,
): void {
  if (typeof row !== 'string' && !Array.isArray(row)) refuseRow(index);
  let last: unknown = NaN;
  let cell = 0;
  let from = 0;
  let column = 0;
  for (const item of row as string | number[]) {
    if (item !== last) {
      if (cell & 0xff) put(cell, from, column);
      if (typeof row === 'string') cell = legend[item] | 0;
      else cell = typeof item === 'number' && item === (item & Cell.Highest) ? item : refuseRow(index);
      last = item;
      from = column;
    }
    column++;
  }
  if (cell & 0xff) put(cell, from, column);
}

/** The cells of some rows. A shorter row than `columns` is filled up with tile 0, and a longer one is cut. */
export function cellsOf(
  rows: List<unknown>,
  legend: Legend,
  columns = rows.length && widthOf(rows[0]),
): CellSource {
  return {
    columns,
    rows: rows.length,
    fill(tiles, turns) {
      let start = 0;
      const put = (cell: number, from: number, to: number): void => {
        const turn = (cell >> 8) & 7;
        for (let at = start + from, end = start + Math.min(to, columns); at < end; at++) {
          tiles[at] = cell;
          if (turn && turns) turns()[at] = turn;
        }
      };
      rows.forEach((row, index) => {
        start = index * columns;
        eachRun(row, index, legend, put);
      });
    },
  };
}

/** The cells of rows that are written in code. The longest row sets the width. */
export function cellsInCode(rows: readonly (string | readonly number[])[], legend: Legend): CellSource {
  for (const key in legend) {
    if (widthOf(key) !== 1) refuseValue('a key', key, 'one character');
    inBits(`the cell for "${key}"`, legend[key], Cell.Highest);
  }
  let columns = 0;
  rows.forEach((row, index) => {
    if (!row && row !== '') refuseRow(index);
    if (row.length > columns) columns = Math.max(columns, widthOf(row));
  });
  return cellsOf(rows, legend, columns);
}
