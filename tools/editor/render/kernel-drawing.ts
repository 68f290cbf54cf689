// The reference kernel's own drawing, called with plain values in place of a scene's records.
import { Arena, HEAP_START } from '../../../host-sim/reference-kernel/arena.ts';
import { sample } from '../../../host-sim/reference-kernel/bitmap.ts';
import type { Canvas } from '../../../host-sim/reference-kernel/canvas.ts';
import { drawSprite } from '../../../host-sim/reference-kernel/sprite.ts';
import { drawText } from '../../../host-sim/reference-kernel/text.ts';
import { drawTilemap } from '../../../host-sim/reference-kernel/tilemap.ts';
import { toRgba, widen } from '../../../host-sim/hardware/picture.ts';
import { SpriteField, TextField } from '../../../runtime/core/kernel/layout.ts';
import type { Cells } from '../model/maps.ts';
import { Cell } from '../model/stamp.ts';
import { overlap, type Pair } from '../model/values.ts';
import { type Art, BITMAP_OFFSET } from './bitmaps.ts';

/** The size of a character in the built-in font. */
export const GLYPH: Pair = [6, 12];

/** How a sprite is shown. */
export interface Pose {
  frame: number;
  anchor: Pair;
  angle: number;
}

/** Draws a sprite. */
export function sprite(canvas: Canvas, { arena }: Art, [x, y]: Pair, { frame, anchor, angle }: Pose): void {
  const record = new Int32Array(SpriteField.Words);
  record.set(
    [BITMAP_OFFSET, frame, ...anchor.map((share) => Math.round(share * 256)), angle],
    SpriteField.Bitmap,
  );
  drawSprite(canvas, arena, record, x, y);
}

/** Draws the part of a map that is on the canvas. */
export function tilemap(canvas: Canvas, { bitmap }: Art, [x, y]: Pair, map: Cells): void {
  const { width, height } = bitmap;
  const seen = overlap(
    { x: 0, y: 0, width: map.columns, height: map.rows.length },
    {
      x: Math.floor((canvas.left - x) / width),
      y: Math.floor((canvas.top - y) / height),
      width: Math.ceil(canvas.width / width) + 1,
      height: Math.ceil(canvas.height / height) + 1,
    },
  );
  if (!seen) return;
  const cells = new Uint8Array(seen.width * seen.height);
  const turns = new Uint8Array(cells.length);
  for (let index = 0; index < cells.length; index++) {
    const cell = map.rows[seen.y + Math.floor(index / seen.width)][seen.x + (index % seen.width)];
    cells[index] = cell;
    turns[index] = cells[index] && cell >> 8;
  }
  const part = {
    bitmap,
    columns: seen.width,
    rows: seen.height,
    cells,
    turns,
  };
  drawTilemap(canvas, part, x + seen.x * width, y + seen.y * height);
}

/** Draws text in the built-in font. Colours are 0xRRGGBB, and a `paper` of -1 is clear. */
export function text(canvas: Canvas, words: string, [x, y]: Pair, ink: number, paper = -1): void {
  const bytes = new TextEncoder().encode(words);
  const size = HEAP_START + Math.ceil(bytes.length / 4) * 4;
  const arena = new Arena(new ArrayBuffer(size), size, new Uint8Array());
  arena.bytes.set(bytes, HEAP_START);
  const record = new Int32Array(TextField.Words);
  record.set([HEAP_START, bytes.length, ink, paper, 1], TextField.Bytes);
  drawText(canvas, arena, record, x, y);
}

/** A canvas's pixels, for the browser. */
export const imageOf = ({ width, height, pixels }: Canvas): ImageData =>
  new ImageData(toRgba(pixels), width, height);

/** A block of cells, with its clear pixels left clear. */
export function cellsImage({ bitmap }: Art, cells: number[][]): ImageData {
  const { width, height, frames } = bitmap;
  const image = new ImageData(width * cells[0].length, height * cells.length);
  const out = new DataView(image.data.buffer);
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      const cell = cells[Math.floor(y / height)][Math.floor(x / width)];
      const tile = cell & Cell.Tile;
      const color = tile < frames ? sample(bitmap, tile, cell >> 8, x % width, y % height) : -1;
      if (color >= 0) out.setInt32((y * image.width + x) * 4, (widen(color) << 8) | 0xff);
    }
  }
  return image;
}
