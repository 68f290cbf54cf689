import { evenSpaces } from '../scene/spaces.ts';
import { startsCell } from './cells.ts';

const enum Code {
  Space = 32,
  SoftHyphen = 0xad,
  ZeroWidthSpace = 0x200b,
}

/** The first row of a line that has only the spaces that `evenSpaces` leaves, and the index at which that row ends. */
function firstRow(line: string, columns: number): { row: string; end: number } {
  let end = 0;
  let cells = 0;
  let lastGap = 0;
  let hasHidden = false;
  for (; end < line.length; end++) {
    const code = line.charCodeAt(end);
    if (code === Code.SoftHyphen || code === Code.ZeroWidthSpace) {
      hasHidden = true;
      // A hyphen needs a cell of its own.
      if (cells > 0 && (code === Code.ZeroWidthSpace || cells + 1 <= columns)) lastGap = end;
    } else if (startsCell(code)) {
      if (code === Code.Space) lastGap = end;
      cells++;
      // However narrow the row, it takes one cell.
      if (cells > columns && cells > 1) break;
    }
  }
  if (end < line.length && lastGap > 0) end = lastGap;
  const row = line.slice(0, end);
  if (!hasHidden) return { row, end };
  const hyphen = line.charCodeAt(end) === Code.SoftHyphen ? '-' : '';
  return { row: row.replace(/[\xad\u200b]/g, '') + hyphen, end };
}

/**
 * Breaks text into rows of at most `columns` cells: at each line break, else at a space, a zero-width space or a soft
 * hyphen, else inside a word.
 */
export function wrapText(text: string, columns: number): string[] {
  const rows: string[] = [];
  for (let rest of evenSpaces(text).split('\n')) {
    // Each row is cut off the front, because the engine finds an index in text that is not ASCII by counting from there.
    do {
      const { row, end } = firstRow(rest, columns);
      rows.push(row);
      let next = end;
      while (rest[next] === ' ') next++;
      rest = rest.slice(next);
    } while (rest);
  }
  return rows;
}
