// A picture's frames, which lie in its image row by row. Each edit makes a new image.
import { LOWEST_OPAQUE_ALPHA, type RgbaImage } from '../../import/art/png.ts';
import { frameOrigin, framesAlong } from '../../import/art/sheet.ts';
import { placesIn } from './grid.ts';
import type { Pair } from './values.ts';

/** The colour of a pixel that is not drawn. Any other is 0xRRGGBB. */
export const CLEAR = -1;

/** The size of an image's frames, and the pixels before and between them. */
export interface Cut {
  size: Pair;
  margin?: number;
  spacing?: number;
}

/** One frame of an image. */
export interface Frame extends Cut {
  image: RgbaImage;
  index: number;
}

/** An image with nothing drawn. */
export const blankImage = (width: number, height: number): RgbaImage => ({
  width,
  height,
  data: new Uint8Array(width * height * 4),
});

/** How many whole frames an image has across and down. */
const gridOf = ({ width, height }: RgbaImage, { size, margin, spacing }: Cut) =>
  [width, height].map((side, axis) => framesAlong(side, size[axis], margin, spacing));

/** How many whole frames an image has room for. */
export function roomIn(image: RgbaImage, cut: Cut): number {
  const [columns, rows] = gridOf(image, cut);
  return columns * rows;
}

/** The offset of a frame's pixel in the image's data, or -1 if it is outside. */
function offsetOf(frame: Frame, x: number, y: number): number {
  const { image, size, index, margin, spacing } = frame;
  const [frameWidth, frameHeight] = size;
  if (x < 0 || y < 0 || x >= frameWidth || y >= frameHeight || index >= roomIn(image, frame)) return -1;
  const [left, top] = frameOrigin(
    image.width,
    { frameWidth, frameHeight, frames: 1, margin, spacing },
    index,
  );
  return ((top + y) * image.width + left + x) * 4;
}

/** A pixel's colour. */
export function pixelAt(frame: Frame, x: number, y: number): number {
  const at = offsetOf(frame, x, y);
  const { data } = frame.image;
  return at < 0 || data[at + 3] < LOWEST_OPAQUE_ALPHA
    ? CLEAR
    : (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
}

/** The image with those of `places` that are in the frame painted. If nothing changes, it is the same image. */
export function drawPixels(
  frame: Frame,
  places: Pair[],
  colorAt: (x: number, y: number) => number,
): RgbaImage {
  const changes = places.filter(
    ([x, y]) => offsetOf(frame, x, y) >= 0 && pixelAt(frame, x, y) !== colorAt(x, y),
  );
  if (changes.length === 0) return frame.image;
  const data = new Uint8Array(frame.image.data);
  for (const [x, y] of changes) {
    const color = colorAt(x, y);
    data.set(color === CLEAR ? [0, 0, 0, 0] : [color >> 16, color >> 8, color, 0xff], offsetOf(frame, x, y));
  }
  return { ...frame.image, data };
}

/** The image with a frame redrawn from `colorAt`. */
export function redrawFrame(frame: Frame, colorAt: (x: number, y: number) => number): RgbaImage {
  return drawPixels(frame, placesIn({ x: 0, y: 0, width: frame.size[0], height: frame.size[1] }), colorAt);
}

/** The image with room for `count` frames. A strip grows to the right, and a sheet downward. */
export function withRoomFor(image: RgbaImage, cut: Cut, count: number): RgbaImage {
  if (roomIn(image, cut) >= count) return image;
  const { size, margin = 0, spacing = 0 } = cut;
  const [across, down] = gridOf(image, cut);
  const columns = down < 2 ? count : Math.max(1, across);
  const sideFor = (frames: number, axis: number) => margin + frames * (size[axis] + spacing) - spacing;
  const grown = blankImage(
    Math.max(image.width, sideFor(columns, 0)),
    Math.max(image.height, sideFor(Math.ceil(count / columns), 1)),
  );
  for (let y = 0; y < image.height; y++)
    grown.data.set(image.data.subarray(y * image.width * 4, (y + 1) * image.width * 4), y * grown.width * 4);
  return grown;
}

/** The image with `more` clear pixels put in to the right of each frame and below it. No pixel is lost. */
export function withFramesPadded(image: RgbaImage, cut: Cut, more: Pair): RgbaImage {
  const { size, margin, spacing } = cut;
  const moved = (at: number, axis: number) => at + more[axis] * framesAlong(at, size[axis], margin, spacing);
  const grown = blankImage(moved(image.width, 0), moved(image.height, 1));
  for (let y = 0, from = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++, from += 4)
      grown.data.set(image.data.subarray(from, from + 4), (moved(y, 1) * grown.width + moved(x, 0)) * 4);
  }
  return grown;
}

/** An image's colours, in the order that they are met, up to `most`. */
export function colorsIn(image: RgbaImage, most: number): number[] {
  const colors = new Set<number>();
  const { data } = image;
  for (let at = 0; at < data.length && colors.size < most; at += 4) {
    if (data[at + 3] >= LOWEST_OPAQUE_ALPHA)
      colors.add((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]);
  }
  return [...colors];
}
