import { createHash } from 'node:crypto';
import { LOWEST_OPAQUE_ALPHA, type RgbaImage } from '../art/png.ts';
import type { Colour } from './fields.ts';
import type { Allowance } from './limits.ts';

/** Tiled's flips, as the top three bits of a gid shifted down. The diagonal acts first. */
export const enum Flip {
  Diagonal = 1,
  Vertical = 2,
  Horizontal = 4,
}

/** What a layer does to the colours of what is on it. */
export interface Shade {
  /** Multiplies red, green and blue: 0 to 1 each. */
  tint: number[];
  opacity: number;
}

/** The board's own ordered dither, by `(y & 3) * 4 + (x & 3)`. */
const DITHER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

const wordsOf = ({ data }: RgbaImage) => new Uint32Array(data.buffer, data.byteOffset, data.length / 4);

/** Makes pictures, within an allowance of pixels. In all of them a clear pixel is four zero bytes. */
export class Painter {
  constructor(readonly pixels: Allowance) {}

  /** A picture with nothing drawn. */
  blank(width: number, height: number): RgbaImage {
    this.pixels.spend(width * height);
    return { width, height, data: new Uint8Array(width * height * 4) };
  }

  /** A rectangle of an image, with its key colour cleared and its alpha made all or nothing. */
  cut(image: RgbaImage, box: number[], key: Colour | undefined, onSoftEdge: () => void): RgbaImage {
    const [left, top, width, height] = box;
    const picture = this.blank(width, height);
    const { data } = image;
    let isSoft = false;
    for (let y = 0; y < Math.min(height, image.height - top); y++) {
      for (let x = 0; x < Math.min(width, image.width - left); x++) {
        const from = ((top + y) * image.width + left + x) * 4;
        const alpha = data[from + 3];
        isSoft ||= alpha > 0 && alpha < 0xff;
        const isKey = key && data[from] === key[0] && data[from + 1] === key[1] && data[from + 2] === key[2];
        if (isKey || alpha < LOWEST_OPAQUE_ALPHA) continue;
        const to = (y * width + x) * 4;
        for (let channel = 0; channel < 3; channel++) picture.data[to + channel] = data[from + channel];
        picture.data[to + 3] = 0xff;
      }
    }
    if (isSoft) onSoftEdge();
    return picture;
  }

  /** Scales to the nearest pixel, then flips. A diagonal flip swaps the width and the height. */
  transform(source: RgbaImage, flips: number, width = source.width, height = source.height): RgbaImage {
    if (!flips && width === source.width && height === source.height) return source;
    const picture = flips & Flip.Diagonal ? this.blank(height, width) : this.blank(width, height);
    const [from, to] = [wordsOf(source), wordsOf(picture)];
    for (let y = 0; y < picture.height; y++) {
      const down = flips & Flip.Vertical ? picture.height - 1 - y : y;
      for (let x = 0; x < picture.width; x++) {
        const across = flips & Flip.Horizontal ? picture.width - 1 - x : x;
        const column = Math.floor((((flips & Flip.Diagonal ? down : across) + 0.5) * source.width) / width);
        const row = Math.floor((((flips & Flip.Diagonal ? across : down) + 0.5) * source.height) / height);
        to[y * picture.width + x] = from[row * source.width + column];
      }
    }
    return picture;
  }

  /** Turns a picture clockwise about `pivot`. The result's top left is at `left`, `top` from the pivot. */
  rotate(source: RgbaImage, pivot: number[], degrees: number) {
    const [sine, cosine] = [Math.sin, Math.cos].map((wave) => wave((degrees * Math.PI) / 180));
    const corners = [0, source.width].flatMap((x) =>
      [0, source.height].map((y) => [x - pivot[0], y - pivot[1]]),
    );
    const across = corners.map(([x, y]) => Math.round(x * cosine - y * sine));
    const down = corners.map(([x, y]) => Math.round(x * sine + y * cosine));
    const [left, top] = [Math.min(...across), Math.min(...down)];
    const picture = this.blank(Math.max(...across) - left, Math.max(...down) - top);
    const [from, to] = [wordsOf(source), wordsOf(picture)];
    for (let pixel = 0; pixel < to.length; pixel++) {
      const x = left + (pixel % picture.width) + 0.5;
      const y = top + Math.floor(pixel / picture.width) + 0.5;
      const column = Math.floor(pivot[0] + x * cosine + y * sine);
      const row = Math.floor(pivot[1] - x * sine + y * cosine);
      if (column >= 0 && column < source.width) to[pixel] = from[row * source.width + column] ?? 0;
    }
    return { picture, left, top };
  }

  /** Tints a picture, and shows its opacity as a dither, since the board cannot blend. */
  shade(source: RgbaImage, { tint, opacity }: Shade): RgbaImage {
    if (opacity >= 1 && tint.every((factor) => factor === 1)) return source;
    const { width, height, data } = source;
    const picture = this.blank(width, height);
    for (let pixel = 0; pixel < width * height; pixel++) {
      const threshold = DITHER[(Math.floor(pixel / width) & 3) * 4 + ((pixel % width) & 3)];
      if (threshold + 0.5 > opacity * DITHER.length) continue;
      for (let at = pixel * 4; at < pixel * 4 + 4; at++)
        picture.data[at] = Math.round(data[at] * (tint[at & 3] ?? 1));
    }
    return picture;
  }
}

/** Draws the opaque pixels of `source` onto `target`, clipped. */
export function drawOnto(target: RgbaImage, source: RgbaImage, left: number, top: number): void {
  const [from, to] = [wordsOf(source), wordsOf(target)];
  const right = Math.min(target.width, left + source.width);
  for (let y = Math.max(0, top); y < Math.min(target.height, top + source.height); y++) {
    for (let x = Math.max(0, left); x < right; x++) {
      const pixel = from[(y - top) * source.width + x - left];
      if (pixel) to[y * target.width + x] = pixel;
    }
  }
}

/** Whether a picture draws nothing. */
export function isClear(picture: RgbaImage): boolean {
  return wordsOf(picture).every((pixel) => !pixel);
}

const digests = new WeakMap<RgbaImage, string>();

/** Text that is the same for pictures that are. A picture must not change afterwards. */
export function digestOf(picture: RgbaImage): string {
  if (!digests.has(picture)) {
    digests.set(picture, `${picture.width} ${createHash('sha1').update(picture.data).digest('base64')}`);
  }
  return digests.get(picture)!;
}
