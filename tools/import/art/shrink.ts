import type { RgbaImage } from './png.ts';

/** The size at which a picture fits a box with its aspect kept. It is never larger than the picture. */
export function sizeWithin(
  { width, height }: RgbaImage,
  boxWidth: number,
  boxHeight: number,
): [number, number] {
  const factor = Math.min(1, boxWidth / width, boxHeight / height);
  return [Math.max(1, Math.round(width * factor)), Math.max(1, Math.round(height * factor))];
}

/** Each new pixel is the mean of the area that it covers. Colours count by their alpha, so clear ones do not bleed. */
export function shrink(image: RgbaImage, width: number, height: number): RgbaImage {
  if (width === image.width && height === image.height) return image;
  const data = new Uint8Array(width * height * 4);
  const [stepX, stepY] = [image.width / width, image.height / height];
  for (let y = 0; y < height; y++) {
    const [top, bottom] = [y * stepY, Math.min((y + 1) * stepY, image.height)];
    for (let x = 0; x < width; x++) {
      const [left, right] = [x * stepX, Math.min((x + 1) * stepX, image.width)];
      let [red, green, blue, alpha] = [0, 0, 0, 0];
      for (let row = Math.floor(top); row < bottom; row++) {
        const rowShare = Math.min(row + 1, bottom) - Math.max(row, top);
        for (let column = Math.floor(left); column < right; column++) {
          const at = (row * image.width + column) * 4;
          const weight =
            rowShare * (Math.min(column + 1, right) - Math.max(column, left)) * image.data[at + 3];
          red += weight * image.data[at];
          green += weight * image.data[at + 1];
          blue += weight * image.data[at + 2];
          alpha += weight;
        }
      }
      if (alpha === 0) continue;
      const mean = [red / alpha, green / alpha, blue / alpha, alpha / (stepX * stepY)];
      data.set(mean.map(Math.round), (y * width + x) * 4);
    }
  }
  return { width, height, data };
}

/**
 * The side of the dither's tile. Every second, third or fourth pixel of a tile of 5 is the whole tile in another order,
 * so a picture keeps its density when it is drawn that much smaller. Bayer's tile of 4 would turn solid or vanish.
 */
const TILE = 5;

/** Makes each pixel clear or opaque, so that an area is as opaque as it was on average. */
export function ditherAlpha({ width, height, data }: RgbaImage): RgbaImage {
  const dithered = Uint8Array.from(data);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const rank = ((x + 2 * y) % TILE) * TILE + ((2 * x + y) % TILE);
      const at = (y * width + x) * 4 + 3;
      dithered[at] = data[at] * TILE ** 2 > (rank + 0.5) * 0xff ? 0xff : 0;
    }
  }
  return { width, height, data: dithered };
}
