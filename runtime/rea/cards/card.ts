// A card's two sides, each painted into a scene of its own. An inset then shows it anywhere, at any size.
import { PictureBox } from './story-files.ts';
import { words } from '../../core/kernel/arena.ts';
import { InsetField, ItemField, TextStyle } from '../../core/kernel/layout.ts';
import type { Face, ResolvedCard } from '../engine/api.ts';
import { type Line, type Span, Style } from '../engine/prose.ts';
import { addBox, addInset, addPicture, addScene, addText, Cell, Ink } from './paint.ts';
import { isNote, lineOf, typeset } from './typeset.ts';

/** In pixels, at full size. */
export const enum Card {
  Width = PictureBox.CardWidth,
  Height = PictureBox.CardHeight,
  Margin = 4,
  Corner = 3,
}

/** One per cent of a card, in 1/4096 pixel. Rounding with these needs no floats, which are slow. */
const enum Percent {
  Across = 4916,
  Down = 6882,
  Half = 2048,
  Shift = 12,
}

/** More than any picture is enlarged by, and than any is tall. */
const enum Any {
  Scale = 1000,
  Height = 100000,
}

/** What stands in for a picture that is missing: a frame and a lozenge. */
function paintBlank(scene: number): void {
  addBox(scene, 6, 6, Card.Width - 12, Card.Height - 12, -1);
  for (let step = 1; step < 6; step++) {
    addBox(
      scene,
      Card.Width / 2 - step * 4,
      Card.Height / 2 - (6 - step) * 6,
      step * 8,
      (6 - step) * 12,
      Ink.Faint,
    );
  }
}

/** The one span of some lines, if that is all there is to them. */
function onlySpan(lines: Line[]): Span | false {
  const line = lines.length === 1 && lines[0];
  const isPlain =
    line && line.spans.length === 1 && !(line.image || line.align || line.heading || line.speaker);
  return isPlain && !isNote(line.spans[0]) && line.spans[0];
}

/** Writes a face's text centred on (x, y), as far as that keeps it on the card. Gives its top. */
function paintText(scene: number, face: Face, x: number, y: number, style: number): number {
  const width = Card.Width - 2 * Card.Margin;
  const span = (face.text ? face : onlySpan(face.lines)) as Span | false;
  // Most faces are a word or a number, which need no typesetting.
  const isWord = span && span.style < Style.Mono && span.text.length * (Cell.Width + 1) <= width;
  const items: number[] = [];
  const height = isWord
    ? Cell.Row
    : typeset(scene, face.lines, x - width / 2, 0, width, { ink: Ink.Light, align: 1, style, items });
  const lowest = Card.Height - height - 1;
  y -= height >> 1;
  y = y > lowest ? lowest : y;
  y = y < 1 ? 1 : y;
  if (isWord) addText(scene, span.text, x, y, Ink.Light, span.style | style, 128);
  for (let i = items.length; i--;) words[items[i] + ItemField.Y] += y << 8;
  return y;
}

/** The scene of a card's front: its art, its layers and then its faces. `screen` owns it. */
export function paintFront(screen: number, { image, layers, faces, name }: ResolvedCard): number {
  const scene = addScene(screen, Ink.Blank);
  // Art that is shorter than the card leaves its room to the band.
  if (!addPicture(scene, image, Card.Width / 2, ~0, Card.Width, Card.Height, Any.Scale)) paintBlank(scene);
  for (let i = 0; i < layers.length; i++) {
    const { image, horizontal, vertical, width } = layers[i];
    const x = (horizontal * Percent.Across + Percent.Half) >> Percent.Shift;
    const y = (vertical * Percent.Down + Percent.Half) >> Percent.Shift;
    if (width === undefined) addPicture(scene, image, x, y, Card.Width, Card.Height);
    else addPicture(scene, image, x, y, (width * Card.Width) / 100, Any.Height, Any.Scale);
  }
  let band: Line[] = [];
  let isNamed = false;
  for (let i = 0; i < faces.length; i++) {
    const face = faces[i];
    const { horizontal, vertical } = face;
    const x = ((horizontal ?? 50) * Percent.Across + Percent.Half) >> Percent.Shift;
    const y = ((vertical ?? 100) * Percent.Down + Percent.Half) >> Percent.Shift;
    if (horizontal === undefined) isNamed = true;
    if ((horizontal ?? vertical) === undefined) band = band.concat(face.lines);
    else paintText(scene, face, x, y, TextStyle.Outline);
  }
  // Only a card with no words across it has its name printed.
  if (!isNamed) band = [lineOf(name, Style.Bold)];
  if (band.length)
    addBox(
      scene,
      0,
      paintText(scene, { lines: band }, Card.Width / 2, Card.Height, 0) - 2,
      Card.Width,
      Card.Height,
      Ink.Bar,
    );
  return scene;
}

/** The scene of a card's back. */
export function paintBack(screen: number, back: string | undefined): number {
  const scene = addScene(screen, Ink.Back);
  if (!addPicture(scene, back, Card.Width / 2, Card.Height / 2, Card.Width, Card.Height)) paintBlank(scene);
  return scene;
}

/** Shows one of a card's sides, centred on (x, y) and at any size. Gives its inset. */
export function addCard(
  screen: number,
  side: number,
  x: number,
  y: number,
  width: number,
  height: number,
  z?: number,
): number {
  const inset = addInset(screen, side, x, y, Card.Width, Card.Height, Card.Corner, z);
  if (height < Card.Height) words.set([width, height], inset + InsetField.BoxWidth);
  return inset;
}
