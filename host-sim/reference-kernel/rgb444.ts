/** RGB565 cut to the top four bits of each channel. */
function to444(color: number): number {
  return ((color >> 4) & 0xf00) | ((color >> 3) & 0xf0) | ((color >> 1) & 0xf);
}

/** The low 12 bits of `value` as RGB565. Four bits widen by repeating their top ones. */
export function from444(value: number): number {
  const red = (value >> 8) & 15;
  const green = (value >> 4) & 15;
  const blue = value & 15;
  return (((red << 1) | (red >> 3)) << 11) | (((green << 2) | (green >> 2)) << 5) | (blue << 1) | (blue >> 3);
}

/** RGB565 as a panel shows it once it has been sent in 12 bits. */
export function through444(color: number): number {
  return from444(to444(color));
}

/** The bytes that fill a window with these RGB565 pixels, three to a pair. An odd last one is paired with the first. */
export function wireBytes444(pixels: Uint16Array): Uint8Array {
  const bytes = new Uint8Array(Math.ceil(pixels.length / 2) * 3);
  for (let index = 0, at = 0; index < pixels.length; index += 2) {
    const pair = (to444(pixels[index]) << 12) | to444(pixels[(index + 1) % pixels.length]);
    bytes[at++] = pair >> 16;
    bytes[at++] = pair >> 8;
    bytes[at++] = pair;
  }
  return bytes;
}
