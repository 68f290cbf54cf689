// Text is drawn in cells of one size, so its width is a count of cells.

/** Whether a UTF-16 unit starts a cell. A combining accent does not, nor does the second half of a surrogate pair. */
export function startsCell(code: number): boolean {
  const isAccent = code >= 0x300 && code <= 0x36f;
  const isSecondHalf = code >= 0xdc00 && code <= 0xdfff;
  return !isAccent && !isSecondHalf;
}

/** How many cells a text takes. */
export function cellsIn(text: string): number {
  let cells = 0;
  for (let at = 0; at < text.length; at++) if (startsCell(text.charCodeAt(at))) cells++;
  return cells;
}

/** A text, cut with an ellipsis if it takes more than so many cells. Each letter keeps its accents. */
export function shorten(text: string, columns: number): string {
  let lastCell = 0;
  for (let at = 0, cells = 0; at < text.length; at++) {
    if (!startsCell(text.charCodeAt(at))) continue;
    if (++cells > columns) return `${text.slice(0, lastCell)}…`;
    lastCell = at;
  }
  return text;
}
