import { evenSpaces } from '../scene/spaces.ts';

const enum Code {
  Space = 32,
  SoftHyphen = 0xad,
  ZeroWidthSpace = 0x200b,
}

/** Adds the rows of one line, which has only the spaces that `evenSpaces` leaves. */
function wrapLine(line: string, columns: number, rows: string[]): void {
  let start = 0;
  let hasHidden = false;
  const add = (row: string): number => rows.push(hasHidden ? row.replace(/[\xad\u200b]/g, '') : row);
  for (let at = 0, gap = 0, cells = 0; at < line.length; at++) {
    const code = line.charCodeAt(at);
    if (code === Code.Space) {
      gap = at;
    } else if (code === Code.SoftHyphen || code === Code.ZeroWidthSpace) {
      hasHidden = true;
      // A hyphen needs a cell of its own.
      if (cells && (code === Code.ZeroWidthSpace || cells + 1 <= columns)) gap = at;
      continue;
    }
    // A combining accent takes no cell, nor does the second half of a surrogate pair.
    if ((code >= 0x300 && code < 0x370) || code >> 10 === 0x37) continue;
    if (cells++ && cells > columns) {
      if (gap > start) at = gap;
      add(line.slice(start, at) + (line.charCodeAt(at) === Code.SoftHyphen ? '-' : ''));
      while (line[at] === ' ') at++;
      start = at--;
      cells = 0;
    }
  }
  if (!start || start < line.length) add(line.slice(start));
}

/**
 * Breaks text into rows of at most `columns` cells: at each line break, else at a space, a zero-width space or a soft
 * hyphen, else inside a word.
 */
export function wrapText(text: string, columns: number): string[] {
  const rows: string[] = [];
  for (const line of evenSpaces(text).split('\n')) wrapLine(line, columns, rows);
  return rows;
}
