// A picture's frames, which lie in its image row by row. Each edit makes a new image.
import { LOWEST_OPAQUE_ALPHA, type RgbaImage } from '../../import/art/png.ts';
import { placesIn } from './grid.ts';
import type { Pair } from './values.ts';

/** The colour of a pixel that is not drawn. Any other is 0xRRGGBB. */
export const CLEAR = -1;

/** One frame of an image. */
export interface Frame {
  image: RgbaImage;
  size: Pair;
  index: number;
}

/** An image with nothing drawn. */
export const blankImage = (width: number, height: number): RgbaImage => ({
  width,
  height,
  data: new Uint8Array(width * height * 4),
});

/** How many whole frames an image has room for. */
export const roomIn = ({ width, height }: RgbaImage, size: Pair): number =>
  Math.floor(width / size[0]) * Math.floor(height / size[1]);

/** The offset of a frame's pixel in the image's data, or -1 if it is outside. */
function offsetOf({ image, size: [width, height], index }: Frame, x: number, y: number): number {
  if (x < 0 || y < 0 || x >= width || y >= height || index >= roomIn(image, [width, height])) return -1;
  const columns = Math.floor(image.width / width);
  return ((Math.floor(index / columns) * height + y) * image.width + (index % columns) * width + x) * 4;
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
export function withRoomFor(image: RgbaImage, size: Pair, count: number): RgbaImage {
  if (roomIn(image, size) >= count) return image;
  const columns = image.height < 2 * size[1] ? count : Math.max(1, Math.floor(image.width / size[0]));
  const grown = blankImage(
    Math.max(image.width, columns * size[0]),
    Math.max(image.height, Math.ceil(count / columns) * size[1]),
  );
  for (let y = 0; y < image.height; y++)
    grown.data.set(image.data.subarray(y * image.width * 4, (y + 1) * image.width * 4), y * grown.width * 4);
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
