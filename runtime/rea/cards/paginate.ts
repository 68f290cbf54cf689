// Every row of a page is a record in the arena, in view or not. So a page holds only so much.
import type { Line } from '../engine/prose.ts';

/** In letters. A full page takes 4 to 7 kB of arena, by its width. */
export const enum Weight {
  Page = 1500,
  /** A line or a span, besides its text. */
  Piece = 15,
}

/** How much of a page some lines take. */
export function weigh(lines: Line[]): number {
  let weight = 0;
  for (const { spans } of lines) {
    weight += Weight.Piece;
    for (const { text } of spans) weight += text.length + Weight.Piece;
  }
  return weight;
}

/** Shares lines out among pages. A line is broken, at a space, only if no page could hold it. */
export function paginate(lines: Line[]): Line[][] {
  const pages: Line[][] = [];
  let page: Line[] = [];
  let room = 0;
  const turnOver = (): void => {
    pages.push((page = []));
    room = Weight.Page;
  };
  for (const line of lines) {
    if (weigh([line]) > room) turnOver();
    let part: Line = { ...line, spans: [] };
    page.push(part);
    room -= Weight.Piece;
    for (const span of line.spans) {
      let { text } = span;
      while (text.length > (room -= Weight.Piece)) {
        const cut = room > 0 ? text.lastIndexOf(' ', room) + 1 || room : 0;
        part.spans.push({ ...span, text: text.slice(0, cut) });
        text = text.slice(cut);
        turnOver();
        page.push((part = { ...line, spans: [] }));
      }
      part.spans.push({ ...span, text });
      room -= text.length;
    }
  }
  return pages;
}
