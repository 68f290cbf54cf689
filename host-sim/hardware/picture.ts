/** Pixels in RGB565, row by row. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint16Array;
}

/** RGB565 as 0xRRGGBB. Channels widen by bit replication, so white stays white. */
export function widen(colour: number): number {
  const bits = ((colour & 0xf800) << 8) | ((colour & 0x07e0) << 5) | ((colour & 0x1f) << 3);
  return bits | ((bits >> 5) & 0x070007) | ((bits >> 6) & 0x000300);
}

/** RGB565 pixels as opaque RGBA, four bytes each. */
export function toRgba(pixels: Uint16Array): Uint8ClampedArray<ArrayBuffer> {
  const view = new DataView(new ArrayBuffer(pixels.length * 4));
  for (let index = 0; index < pixels.length; index++)
    view.setInt32(index * 4, (widen(pixels[index]) << 8) | 0xff);
  return new Uint8ClampedArray(view.buffer);
}
