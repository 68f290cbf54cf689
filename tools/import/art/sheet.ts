import type { RgbaImage } from './png.ts';

/** How a picture is cut into frames, and which of its colours is clear. */
export interface Sheet {
  frameWidth: number;
  frameHeight: number;
  frames: number;
  /** The pixels to the left of the first frame and above it. */
  margin?: number;
  /** The pixels between two frames. */
  spacing?: number;
  /** The `[r, g, b]` that is clear, or false for none. By default it is what `impliedKey` gives. */
  key?: readonly number[] | false;
}

/** The largest `margin` or `spacing`. */
export const MAX_PADDING = 4096;

const MAGENTA = [0xff, 0, 0xff];

/** The parts of a `Sheet` that a picture asset may leave out. A value that is not sound counts as left out. */
export function paddingAndKeyOf(asset: Record<string, unknown>): Pick<Sheet, 'margin' | 'spacing' | 'key'> {
  const pixels = (value: unknown) => (Number.isInteger(value) ? Math.max(0, value as number) : 0);
  // `transparent` counts palette entries, and clearing magenta unasked would renumber them.
  const isUnkeyed = asset.key === false || Boolean(asset.transparent);
  return {
    margin: pixels(asset.margin),
    spacing: pixels(asset.spacing),
    key: Array.isArray(asset.key) ? asset.key : isUnkeyed ? false : undefined,
  };
}

/** How many whole frames lie along a side. As in Tiled, the margin after the last may be missing. */
export function framesAlong(sidePixels: number, framePixels: number, margin = 0, spacing = 0): number {
  return Math.max(0, Math.floor((sidePixels - margin + spacing) / (framePixels + spacing)));
}

/** The `[x, y]` of a frame's top left pixel in a picture that is `width` pixels wide. */
export function frameOrigin(width: number, sheet: Sheet, frame: number): [number, number] {
  const { frameWidth, frameHeight, margin = 0, spacing = 0 } = sheet;
  const columns = Math.max(1, framesAlong(width, frameWidth, margin, spacing));
  return [
    margin + (frame % columns) * (frameWidth + spacing),
    margin + Math.floor(frame / columns) * (frameHeight + spacing),
  ];
}

const hasColour = (data: Uint8Array, at: number, colour: readonly number[]) =>
  data[at] === colour[0] && data[at + 1] === colour[1] && data[at + 2] === colour[2];

/** Pure magenta if the picture has no transparency and that is its top left pixel; otherwise none. */
export function impliedKey({ data }: RgbaImage): readonly number[] | false {
  if (!hasColour(data, 0, MAGENTA)) return false;
  for (let at = 3; at < data.length; at += 4) if (data[at] !== 0xff) return false;
  return MAGENTA;
}

/** The picture with its key colour made clear. If it has no such pixel, the result is the same object. */
export function clearKey(image: RgbaImage, key = impliedKey(image)): RgbaImage {
  if (!key) return image;
  let data: Uint8Array | undefined;
  for (let at = 0; at < image.data.length; at += 4) {
    if (hasColour(image.data, at, key)) (data ??= new Uint8Array(image.data))[at + 3] = 0;
  }
  return data ? { ...image, data } : image;
}
