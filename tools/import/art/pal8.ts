import { Fault } from '../../base/fault.ts';
import { LOWEST_OPAQUE_ALPHA, toRgb565, type RgbaImage } from './png.ts';
import { quantise } from './quantise.ts';
import { misfitOf } from './sheet-fit.ts';
import { clearKey, frameOrigin, framesAlong, type Sheet } from './sheet.ts';

const HEADER_BYTES = 16;
const VERSION = 1;
const FLAG_INDEX_0_IS_CLEAR = 1;
/** Index 0 is kept for clear pixels. */
const MAX_COLOURS = 255;
/** The longest side of a strip. */
export const MAX_SIDE_PIXELS = 0xffff;
const CLEAR = -1;
/** The bits of 0xRRGGBB that the panel shows. */
const RGB565_BITS = 0xf8fcf8;

/** The name of the `.pal8` file that goes with an image: its last extension is replaced. */
export function sidecarName(imageName: string): string {
  return imageName.replace(/\.[^.]*$/, '') + '.pal8';
}

/** Told of what a conversion could not keep, as `what happened; what to do`. */
export type Warn = (message: string) => void;

/** Converts pixels to a `.pal8` file. Without `sheet`, they are one frame and have no key colour. */
export function imageToPal8(image: RgbaImage, sheet?: Sheet, warn?: Warn): Uint8Array {
  sheet ??= { frameWidth: image.width, frameHeight: image.height, frames: 1, key: false };
  const strip = cutStrip(clearKey(image, sheet.key), sheet, warn);
  fitPalette(strip, warn);
  return encodePal8(sheet, strip, distinctColours(strip));
}

/** The image as a `.pal8` will show it, so that converting the result loses nothing and warns of nothing. */
export function fitImage(image: RgbaImage, warn?: Warn): RgbaImage {
  const { width, height } = image;
  const strip = cutStrip(image, { frameWidth: width, frameHeight: height, frames: 1 }, warn);
  fitPalette(strip, warn);
  const data = Buffer.alloc(strip.length * 4);
  strip.forEach((colour, pixel) => colour === CLEAR || data.writeInt32BE((colour << 8) | 0xff, pixel * 4));
  return { width, height, data };
}

/** Changes a strip's colours until they fit a palette. */
function fitPalette(strip: Int32Array, warn?: Warn): void {
  // Merging only when needed keeps the bytes the same as those of picogame for CircuitPython.
  const seen = new Set([CLEAR]);
  if (strip.every((colour) => seen.add(colour).size <= MAX_COLOURS + 1)) return;
  const pixelCounts = new Map<number, number>();
  strip.forEach((colour, pixel) => {
    if (colour === CLEAR) return;
    const merged = (strip[pixel] = colour & RGB565_BITS);
    pixelCounts.set(merged, (pixelCounts.get(merged) ?? 0) + 1);
  });
  if (pixelCounts.size <= MAX_COLOURS) return;
  const nearest = quantise(pixelCounts, MAX_COLOURS);
  strip.forEach((colour, pixel) => (strip[pixel] = nearest.get(colour) ?? CLEAR));
  warn?.(
    `its ${pixelCounts.size} colours in RGB565 were reduced to the ${MAX_COLOURS} that a bitmap holds; ` +
      'to choose them yourself, reduce the colours in an image editor',
  );
}

/** The frames side by side, as 0xRRGGBB or CLEAR. They are read from the image row by row. */
function cutStrip(image: RgbaImage, sheet: Sheet, warn?: Warn): Int32Array {
  const { frameWidth, frameHeight, frames, margin, spacing } = sheet;
  const stripWidth = frameWidth * frames;
  const columns = framesAlong(image.width, frameWidth, margin, spacing);
  if (columns * framesAlong(image.height, frameHeight, margin, spacing) < frames) {
    throw new Fault(misfitOf(image, sheet)!.message);
  }
  if (Math.max(stripWidth, frameHeight) > MAX_SIDE_PIXELS) {
    throw new Fault(
      `side by side the frames are ${stripWidth}x${frameHeight}, and a bitmap's side is at most ` +
        `${MAX_SIDE_PIXELS}; split the image`,
    );
  }
  const { data } = image;
  const strip = new Int32Array(stripWidth * frameHeight);
  let softPixels = 0;
  for (let frame = 0; frame < frames; frame++) {
    const [left, top] = frameOrigin(image.width, sheet, frame);
    for (let y = 0; y < frameHeight; y++) {
      for (let x = 0; x < frameWidth; x++) {
        const at = ((top + y) * image.width + left + x) * 4;
        if (data[at + 3] !== 0 && data[at + 3] !== 0xff) softPixels++;
        strip[y * stripWidth + frame * frameWidth + x] =
          data[at + 3] < LOWEST_OPAQUE_ALPHA ? CLEAR : (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
      }
    }
  }
  if (softPixels > 0) {
    warn?.(
      `it has partly transparent pixels (${softPixels}), which are drawn clear below alpha ` +
        `${LOWEST_OPAQUE_ALPHA} and otherwise opaque; to choose yourself, give it hard edges`,
    );
  }
  return strip;
}

/** In the order that they are first met. */
function distinctColours(strip: Int32Array): number[] {
  return [...new Set(strip)].filter((colour) => colour !== CLEAR);
}

function encodePal8(sheet: Sheet, strip: Int32Array, colours: number[]): Uint8Array {
  const paletteEntries = colours.length + 1;
  const indicesAt = HEADER_BYTES + paletteEntries * 2;
  const file = new Uint8Array(indicesAt + strip.length);
  const view = new DataView(file.buffer);
  file.set(new TextEncoder().encode('PAL8'));
  view.setUint8(4, VERSION);
  view.setUint8(5, FLAG_INDEX_0_IS_CLEAR);
  view.setUint16(6, sheet.frameWidth, true);
  view.setUint16(8, sheet.frameHeight, true);
  view.setUint16(10, sheet.frames, true);
  view.setUint16(12, paletteEntries, true);

  const indices = new Map([[CLEAR, 0]]);
  colours.forEach((colour, place) => {
    indices.set(colour, place + 1);
    // High byte first, as the panel takes it.
    view.setUint16(
      HEADER_BYTES + (place + 1) * 2,
      toRgb565(colour >> 16, (colour >> 8) & 0xff, colour & 0xff),
    );
  });
  strip.forEach((colour, pixel) => (file[indicesAt + pixel] = indices.get(colour)!));
  return file;
}
