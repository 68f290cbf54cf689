// Wraps a story's lines and writes them into a scene.
import { type Layout, type Line, type Span, Style } from '../engine/prose.ts';
import { addBox, addText, type Box, Cell, Ink } from './paint.ts';
import { addPicture } from './pictures.ts';
import { session } from './session.ts';

/** Something on a page that can be chosen. */
export interface Spot extends Box {
  /** Absent for one of the page's choices. */
  note?: Span;
}

/** How lines are set. */
export interface Setting {
  ink: Ink;
  /** Unless a line has its own. By default it is to the left. */
  align?: Layout['align'];
  /** `TextStyle` bits for all of it. */
  style?: number;
  /** Takes the places of links and notes. Without it they are only underlined. */
  spots?: Spot[];
  /** Takes the records of the text, so that it can be moved once its height is known. */
  items?: number[];
}

/** Part of a row. `x` is from the row's start. */
interface Piece {
  text: string;
  x: number;
  width: number;
  style: number;
  note?: Span;
}

const enum Gap {
  Paragraph = 6,
  Indent = 12,
  Quote = 8,
}

const enum Largest {
  PicturePixels = 1000,
  /** How much a picture with a size of its own is enlarged by. */
  PictureScale = 64,
}

/** What a span's hints say, up to the level that the reader has asked for. */
export function hintsOf({ hints }: Span): string[] {
  if (!hints) return [];
  session.hinted = true;
  return hints.slice(0, session.hintLevel).filter((hint) => hint);
}

/** Whether choosing a span does anything. */
export function isNote(span: Span): boolean {
  return !!(span.link || span.card || span.footnote || (span.hints && hintsOf(span).length));
}

/** Breaks a line into rows that are at most `room` wide. There is one row at least. */
function wrap(line: Line, room: number, scale: number, commonStyle: number): Piece[][] {
  const spans: Span[] = line.speaker
    ? [{ text: `${line.speaker}: `, style: Style.Bold }, ...line.spans]
    : line.spans;
  const lineStyle = commonStyle | (line.heading ? Style.Bold : 0) | (line.image ? Style.Italic : 0);
  const rows: Piece[][] = [];
  let row: Piece[] = [];
  let x = 0;
  for (const span of spans) {
    const note = isNote(span) ? span : undefined;
    const style = (span.style & ~Style.Mono) | lineStyle | (note ? Style.Underline : 0);
    const cell = (Cell.Width + (style & Style.Bold)) * scale;
    let { text } = span;
    while (text && x + text.length * cell > room) {
      const fits = Math.max(0, Math.floor((room - x) / cell));
      let cut = text.lastIndexOf(' ', fits);
      // A word is broken only if it has a row to itself, and a stop stays with the span before it.
      if (cut < 0) cut = x ? +',.;:!?)'.includes(text[0]) : fits || 1;
      if (cut) row.push({ text: text.slice(0, cut), x, width: cut * cell, style, note });
      while (text[cut] === ' ') cut++;
      text = text.slice(cut);
      rows.push(row);
      row = [];
      x = 0;
    }
    if (text) row.push({ text, x, width: text.length * cell, style, note });
    x += text.length * cell;
  }
  if (row.length || !rows.length) rows.push(row);
  return rows;
}

/** Writes a line of text into a column, and gives its height. */
function writeText(
  scene: number,
  line: Line,
  left: number,
  top: number,
  width: number,
  setting: Setting,
): number {
  const { ink, spots, items } = setting;
  const { heading, quote = 0, indent = 0, align = setting.align } = line;
  const margin = Math.min(indent * Gap.Indent + quote * Gap.Quote, width >> 1);
  const scale = heading === 1 && spots ? 2 : 1;
  const height = Cell.Row * scale;
  let y = top;
  for (const row of wrap(line, width - margin, scale, setting.style ?? 0)) {
    const spare = row.reduce((room, piece) => room - piece.width, width - margin);
    const start = left + (align === 'right' ? spare : align === 'center' ? margin + (spare >> 1) : margin);
    for (const { text, x, width, style, note } of row) {
      const color = spots && note ? Ink.Link : spots && heading ? Ink.Heading : ink;
      const item = addText(scene, text, start + x, y, color, { style, scale });
      items?.push(item);
      if (note) spots?.push({ x: start + x - 1, y, width: width + 2, height, note });
    }
    y += height;
  }
  if (quote) addBox(scene, { x: left + 1, y: top, width: 2, height: y - top }, Ink.Faint);
  return y - top;
}

/** Draws a rule across a column, and gives its height. */
function drawRule(scene: number, rule: number, left: number, y: number, width: number): number {
  const margin = (width * (rule - 1)) >> 4;
  addBox(
    scene,
    { x: left + margin, y: y + 2, width: width - 2 * margin, height: rule > 1 ? 1 : 2 },
    Ink.Faint,
  );
  return Gap.Paragraph;
}

/** Draws a line's picture in a column, and gives its height, or 0 if there is none. */
function drawPicture(scene: number, line: Line, left: number, y: number, width: number): number {
  if (!line.image) return 0;
  return addPicture(scene, line.image, {
    x: left + (width >> 1),
    y,
    hangs: true,
    width: Math.min(width, line.width || Largest.PicturePixels),
    height: line.height || Largest.PicturePixels,
    mostScale: line.width || line.height ? Largest.PictureScale : 1,
  });
}

/** Writes lines into a column, and gives the `y` below them. */
export function typeset(
  scene: number,
  lines: Line[],
  left: number,
  top: number,
  width: number,
  setting: Setting,
): number {
  let y = top;
  lines.forEach((line, index) => {
    if (line.opens && index) y += Gap.Paragraph;
    if (line.rule) y += drawRule(scene, line.rule, left, y, width);
    else y += drawPicture(scene, line, left, y, width) || writeText(scene, line, left, y, width, setting);
  });
  return y;
}
