// Records written straight into the arena. A screen has about a hundred, and handles to them would take 20 kB of heap.
// Each call gives the index of the record's first word, and the record is freed with its scene.
import { addRecord } from '../../scene/order.ts';
import { openFile } from '../../core/files/game-file.ts';
import { pictureFileName } from './story-files.ts';
import { bytes, kernel, words } from '../../core/kernel/arena.ts';
import { allocate, free, utf8 } from '../../core/kernel/heap.ts';
import {
  BitmapField,
  Effect,
  InsetField,
  ItemField,
  Kind,
  Op,
  RectangleField,
  SceneField,
  SpriteField,
  TextField,
} from '../../core/kernel/layout.ts';
import { dictionary } from '../../core/dictionary.ts';

/** The screens' colours. */
export const enum Ink {
  Table = 0x283848,
  Bar = 0x101820,
  Light = 0xf8ecd0,
  Dim = 0xa0acb8,
  Focus = 0xffc848,
  Paper = 0xf0e4c8,
  Button = 0xe0d0a8,
  Text = 0x302018,
  Faint = 0x988060,
  Heading = 0x983018,
  Link = 0x185898,
  Blank = 0x586878,
  Back = 0x682830,
}

/** The built-in font's cell, and the distance between rows, in pixels. */
export const enum Cell {
  Width = 6,
  Row = 13,
}

const enum Pal8 {
  HeaderBytes = 16,
  /** From a bitmap's record to its copy of the header. */
  HeadWords = BitmapField.Words + 1,
}

const enum Kept {
  /** How many bitmaps outlast a screen. */
  Pictures = 24,
}

const WHAT = 'a card screen';
/** The bitmaps of pictures in the pack, by path, and the block that owns them. */
let pictures: Record<string, number>;
let album = 0;
let pictureCount = 0;
let stamp = 0;

/** Call it when no screen exists. Finding a picture takes longer than drawing it, so a few are kept. */
export function tidyPictures(most: number = Kept.Pictures): void {
  if (album && pictureCount <= most) return;
  free(album);
  album = allocate(0, WHAT);
  pictures = dictionary();
  pictureCount = 0;
}

/** The offset of an empty scene, for an inset. It is freed with its owner, which must be the screen. */
export function addScene(owner: number, background: number): number {
  const scene = allocate(SceneField.Words * 4, WHAT, owner);
  words[(scene >> 2) + SceneField.Background] = background;
  return scene;
}

// A new record is all zeros. Storing its other fields one by one takes half as long as `words.set` with a list.
function addItem(scene: number, kind: Kind, wordCount: number, x: number, y: number, z: number): number {
  const arena = words;
  const at = addRecord(scene, kind, wordCount, WHAT, z) >> 2;
  arena[at + ItemField.X] = x << 8;
  arena[at + ItemField.Y] = y << 8;
  return at;
}

/** A filled rectangle. With a colour of -1 it halves what lies beneath. */
export function addBox(
  scene: number,
  x: number,
  y: number,
  width: number,
  height: number,
  color: number,
  z?: number,
): number {
  const at = addItem(scene, Kind.Rectangle, RectangleField.Words, x, y, z || 0);
  words.set([color < 0 ? Effect.Shadow << 24 : 0, width, height, color], at + RectangleField.Effect);
  return at;
}

function isAscii(text: string): boolean {
  for (let index = 0; index < text.length; index++) if (text.charCodeAt(index) > 127) return false;
  return true;
}

/** One run of text. `align` is how much of it lies left of `x`, in 1/256. */
export function addText(
  scene: number,
  text: string,
  x: number,
  y: number,
  color: number,
  style?: number,
  align?: number,
  scale?: number,
): number {
  const arena = words;
  // Most texts are a few characters of ASCII, and encoding would be most of what one costs.
  const content = isAscii(text) ? undefined : utf8(text);
  const { length } = content ?? text;
  const at = addItem(scene, Kind.Text, TextField.Words + ((length + 3) >> 2), x, y, 2);
  const offset = (arena[at + TextField.Bytes] = (at + TextField.Words) * 4);
  if (content) bytes.set(content, offset);
  else for (let index = 0; index < length; index++) bytes[offset + index] = text.charCodeAt(index);
  arena[at + TextField.Length] = length;
  arena[at + TextField.Color] = color;
  arena[at + TextField.Background] = style ? Ink.Bar : -1;
  if (style) arena[at + TextField.Style] = style;
  if (align) arena[at + TextField.Align] = align;
  if (scale) arena[at + TextField.Scale] = scale;
  return at;
}

/** Shows `content`, a scene, centred on (x, y) and at its own size until its box is changed. */
export function addInset(
  scene: number,
  content: number,
  x: number,
  y: number,
  width: number,
  height: number,
  corner?: number,
  z?: number,
): number {
  const arena = words;
  const at = addItem(scene, Kind.Inset, InsetField.Words, x, y, z || 0);
  arena[at + InsetField.BoxWidth] = arena[at + InsetField.Width] = width;
  arena[at + InsetField.BoxHeight] = arena[at + InsetField.Height] = height;
  arena[at + InsetField.Scene] = content;
  if (corner) arena[at + InsetField.Corner] = corner;
  return at;
}

/** The offset of a picture's bitmap, or 0. One in the pack is drawn in place; a loose one must fit the arena. */
function openPicture(scene: number, path: string): number {
  let file;
  try {
    file = openFile(pictureFileName(path));
    const { address } = file;
    const sizeBytes = address ? Pal8.HeaderBytes : file.size;
    const bitmap = allocate(Pal8.HeadWords * 4 + sizeBytes, WHAT, address ? album : scene);
    const head = (bitmap >> 2) + Pal8.HeadWords;
    file.read(0, head * 4, sizeBytes);
    const arena = words;
    const at = bitmap >> 2;
    const flags = arena[head + 1];
    const palette = (address || head * 4) + Pal8.HeaderBytes;
    arena[at + BitmapField.Pixels] = palette + (arena[head + 3] & 0xffff) * 2;
    arena[at + BitmapField.Palette] = palette;
    arena[at + BitmapField.Width] = arena[at + BitmapField.Stride] = flags >>> 16;
    arena[at + BitmapField.Height] = arena[head + 2] & 0xffff;
    arena[at + BitmapField.Frames] = 1;
    arena[at + BitmapField.Key] = ((flags >> 8) & 1) - 1;
    if (!address) arena[at + BitmapField.Stamp] = stamp += 256;
    pictureCount++;
    return address ? (pictures[path] = bitmap) : bitmap;
  } catch {
    return 0;
  } finally {
    if (file) file.close();
  }
}

/**
 * A story's picture, centred on (x, y). With a negative `y`, its top is at `~y`. It is as large as fits a box, up to
 * `most` times its own size; without `most` it covers the box. Gives its height as drawn, or 0 if it is missing.
 */
export function addPicture(
  scene: number,
  path: string | undefined,
  x: number,
  y: number,
  boxWidth: number,
  boxHeight: number,
  most?: number,
): number {
  const bitmap = path && (pictures[path] || openPicture(scene, path));
  if (!bitmap) return 0;
  const arena = words;
  const width = arena[(bitmap >> 2) + BitmapField.Width];
  const height = arena[(bitmap >> 2) + BitmapField.Height];
  const isWider = width * boxHeight > height * boxWidth;
  const room = isWider === !most ? boxHeight : boxWidth;
  const side = isWider === !most ? height : width;
  let scale = room === side ? 256 : Math.ceil((room * 256) / side);
  if (most && scale > most * 256) scale = most * 256;
  const top = y < 0 ? ~y : y - ((height * scale) >> 9);
  const at = addItem(scene, Kind.Sprite, SpriteField.Words, x - ((width * scale) >> 9), top, 0);
  arena[at + SpriteField.Bitmap] = bitmap;
  arena[at + SpriteField.Scale] = scale;
  return (height * scale) >> 8 || 1;
}
