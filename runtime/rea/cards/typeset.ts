// Wraps a story's lines and writes them into a scene.
import { type Line, type Span, Style } from '../engine/prose.ts';
import { addBox, addPicture, addText, Cell, Ink } from './paint.ts';
import { session } from './session.ts';

/** Something that can be chosen: its left, top, width and height, and what it stands for. */
export type Spot = [number, number, number, number, (Span | number)?];

/** How lines are set. */
export interface Setting {
  ink: number;
  /** 0 for the left, 1 for the middle, 2 for the right, unless a line has its own. */
  align: number;
  /** `TextStyle` bits for all of it. */
  style?: number;
  /** Takes the places of links and notes. Without it they are only underlined. */
  spots?: Spot[];
  /** Takes the records of the text, so that it can be moved once its height is known. */
  items?: number[];
}

const enum Gap {
  Paragraph = 6,
  Indent = 12,
  Quote = 8,
}

/** A paragraph of plain text, or in one style. */
export function lineOf(text: string, style = 0): Line {
  return { spans: [{ text, style }], opens: true };
}

/** What a span's hints say, up to the level that the reader has asked for. */
export function hintsOf({ hints }: Span): string[] {
  session.hinted = session.hinted || !!hints;
  return hints ? hints.slice(0, session.hintLevel).filter((hint) => hint) : [];
}

/** Whether choosing a span does anything. */
export function isNote(span: Span): boolean {
  return !!(span.link || span.card || span.footnote || (span.hints && hintsOf(span).length));
}

/** Part of a row: its text, x, width, style and colour, and its span if it is a note. */
type Piece = [string, number, number, number, number, Span | false];

function writeRow(
  scene: number,
  row: Piece[],
  left: number,
  y: number,
  scale: number,
  setting: Setting,
): void {
  const { spots, items } = setting;
  for (let n = 0; n < row.length; n++) {
    const piece = row[n];
    const x = left + piece[1];
    const text = addText(scene, piece[0], x, y, piece[4], piece[3], 0, scale);
    if (items) items.push(text);
    if (spots && piece[5]) spots.push([x - 1, y, piece[2] + 2, Cell.Row * scale, piece[5]]);
  }
}

/** Writes lines into a column, and gives the `y` below them. A closure here would slow every variable that it used. */
export function typeset(
  scene: number,
  lines: Line[],
  left: number,
  top: number,
  width: number,
  setting: Setting,
): number {
  const { ink, spots } = setting;
  let y = top;
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i];
    const { heading, rule, image, quote = 0, indent = 0 } = line;
    if (line.opens && i) y += Gap.Paragraph;
    if (rule) {
      const margin = (width * (rule - 1)) >> 4;
      addBox(scene, left + margin, y + 2, width - 2 * margin, rule > 1 ? 1 : 2, Ink.Faint);
      y += Gap.Paragraph;
      continue;
    }
    const picture =
      image &&
      addPicture(
        scene,
        image,
        left + (width >> 1),
        ~y,
        Math.min(width, line.width || 1e3),
        line.height || 1e3,
        line.width || line.height ? 64 : 1,
      );
    if (picture) {
      y += picture;
      continue;
    }

    const align = line.align ? ['left', 'center', 'right'].indexOf(line.align) : setting.align;
    const inset = Math.min(indent * Gap.Indent + quote * Gap.Quote, width >> 1);
    const room = width - inset;
    const start = left + (align > 1 ? 0 : inset);
    const scale = heading === 1 && spots ? 2 : 1;
    const lineTop = y;
    let { spans } = line;
    let x = 0;
    let row: Piece[] = [];
    if (line.speaker) spans = [{ text: `${line.speaker}: `, style: Style.Bold } as Span].concat(spans);
    for (let n = 0; n < spans.length; n++) {
      const span = spans[n];
      const note = isNote(span) && span;
      const style =
        (span.style & ~Style.Mono) |
        setting.style! |
        (heading ? Style.Bold : 0) |
        (image ? Style.Italic : 0) |
        (note ? Style.Underline : 0);
      const color = !spots ? ink : note ? Ink.Link : heading ? Ink.Heading : ink;
      const cell = (Cell.Width + (style & Style.Bold)) * scale;
      for (let { text } = span; text;) {
        let cut = text.length;
        const wraps = x + cut * cell > room;
        const fits = wraps && x < room ? ((room - x) / cell) | 0 : 0;
        if (wraps) cut = text.lastIndexOf(' ', fits);
        // A word is broken only if it has a row to itself, and a stop stays with the span before it.
        if (cut < 0) cut = x ? +',.;:!?)'.includes(text[0]) : fits || 1;
        if (cut) row[row.length] = [wraps ? text.slice(0, cut) : text, x, cut * cell, style, color, note];
        x += cut * cell;
        if (!wraps) break;
        while (text[cut] === ' ') cut++;
        text = text.slice(cut);
        writeRow(scene, row, start + (((room - x) * align) >> 1), y, scale, setting);
        row = [];
        x = 0;
        y += Cell.Row * scale;
      }
    }
    if (x || y === lineTop) {
      writeRow(scene, row, start + (((room - x) * align) >> 1), y, scale, setting);
      y += Cell.Row * scale;
    }
    if (quote) addBox(scene, left + 1, lineTop, 2, y - lineTop, Ink.Faint);
  }
  return y;
}
