import { type ByteSource, scanJson } from '../core/files/json.ts';
import { bytes, recordAt, words } from '../core/kernel/arena.ts';
import { allocate, free, utf8 } from '../core/kernel/heap.ts';
import { Header, JsonMode, LegendField } from '../core/kernel/layout.ts';
import { inBits, refuseValue } from './ranges.ts';

/** The cell that each character of a row stands for: a tile, plus 256 times its orientation. */
export type Legend = Record<string, number>;

/** Rows that have been measured, and that the kernel can write out as cells. */
export interface CellSource {
  columns: number;
  rows: number;
  /** Whether any cell has an orientation. */
  turned: boolean;
  /** Takes the offsets of a byte a cell: for the tiles, and for their orientations or 0. */
  fill(cells: number, turns: number): void;
}

type Row = string | readonly number[];

const enum Cell {
  /** Tile 255, with every bit of an orientation. */
  Highest = 0x7ff,
}

function isOneCharacter(key: string): boolean {
  return key.length === (key.codePointAt(0)! > 0xffff ? 2 : 1);
}

/** Puts a legend in the arena. A key that is not one character matches nothing. */
export function storeLegend(legend: Legend, owner?: number): number {
  const entries = [0];
  for (const key in legend) {
    if (isOneCharacter(key)) entries.push(key.codePointAt(0)!, legend[key]);
  }
  entries[LegendField.Count] = entries.length >> 1;
  const offset = allocate(entries.length * 4, 'a legend', owner);
  recordAt(offset, entries.length).set(entries);
  return offset;
}

/** The JSON list of rows at a position of a file, read through the legend at an offset. */
export function cellsAt(file: ByteSource, position: number, legend: number): CellSource {
  scanJson(file, position, JsonMode.Cells, legend);
  const columns = words[Header.Out0];
  const rows = words[Header.Out1];
  return {
    columns,
    rows,
    turned: !!words[Header.Out2],
    fill(cells, turns) {
      words.set([turns, columns, rows], Header.E);
      scanJson(file, position, JsonMode.Cells, legend, cells);
    },
  };
}

/** The first row, padded with tile 0 to the length of the longest, since the kernel takes the width from it. */
function widenedFirst(rows: readonly Row[]): Row {
  const first = rows[0];
  // A string's length counts some characters twice.
  const length = Array.from<unknown>(first).length;
  let width = length;
  for (const row of rows) if (row.length > width) width = Math.max(width, Array.from<unknown>(row).length);
  return typeof first === 'string'
    ? first + '\0'.repeat(width - length)
    : first.concat(Array(width - length).fill(0));
}

/** Lends `use` the cells of rows that are written in code. They go through the kernel's JSON scanner too. */
export function withRows<Result>(
  rows: readonly Row[],
  legend: Legend,
  use: (source: CellSource) => Result,
): Result {
  for (const key in legend) {
    if (!isOneCharacter(key)) refuseValue('a key', key, 'one character');
    inBits(`the cell for "${key}"`, legend[key], Cell.Highest);
  }
  const first = rows.length && widenedFirst(rows);
  // A row at a time, since a large map's whole text may not fit the heap.
  const line = (row: number): Uint8Array =>
    utf8(`${row ? '' : '['}${row < rows.length ? `${JSON.stringify(row ? rows[row] : first)},` : ']'}`);
  let size = 0;
  for (let row = 0; row <= rows.length; row++) size += line(row).length;
  const address = allocate(size, 'the text of rows');
  try {
    for (let row = 0, at = address; row <= rows.length; row++) {
      const text = line(row);
      bytes.set(text, at);
      at += text.length;
    }
    const file: ByteSource = { address, size };
    return use(cellsAt(file, 0, storeLegend(legend, address)));
  } finally {
    free(address);
  }
}
