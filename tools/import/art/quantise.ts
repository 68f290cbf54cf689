import { createRequire } from 'node:module';

/** The library compares every pair of candidates, so a photograph's colours are thinned first. */
const CANDIDATES_PER_ENTRY = 4;
/** Ever coarser cells of the colour cube, as masks of 0xRRGGBB. The last makes at most 512. */
const CELL_MASKS = [0xf8fcf8, 0xf8f8f8, 0xf0f8f0, 0xf0f0f0, 0xe0f0e0, 0xe0e0e0];
/** RGBQuant's method that counts over the whole image, not in boxes. */
const GLOBAL_POPULATION = 1;

/**
 * Chooses at most `entries` of an image's own colours, and gives the nearest of them for each colour.
 * `pixelCounts` is by 0xRRGGBB. There is no dithering, which would spoil flat pixel art and tile seams.
 */
export function quantise(pixelCounts: Map<number, number>, entries: number): Map<number, number> {
  const colours = [...pixelCounts.keys()].sort((a, b) => pixelCounts.get(b)! - pixelCounts.get(a)! || a - b);
  const nearest = new Int32Array(colours.length);
  const errors = new Float64Array(colours.length).fill(Infinity);
  const offer = (entry: number): void =>
    colours.forEach((colour, index) => {
      const error = squaredDistance(colour, entry);
      if (error >= errors[index]) return;
      errors[index] = error;
      nearest[index] = entry;
    });
  const palette = choosePalette(candidatesOf(colours, entries * CANDIDATES_PER_ENTRY), entries);
  palette.forEach(offer);
  // The library stops short, or repeats entries. The spare entries go to the colours that it served worst.
  for (let count = palette.length; count < entries; count++) {
    offer(colours[errors.reduce((worst, error, index) => (error > errors[worst] ? index : worst), 0)]);
  }
  return new Map(colours.map((colour, index) => [colour, nearest[index]]));
}

/** From each cell of the finest grid that leaves few enough, the colour that is nearest its members' mean. */
function candidatesOf(colours: number[], most: number): number[] {
  const mask = CELL_MASKS.find((bits) => new Set(colours.map((colour) => colour & bits)).size <= most)!;
  const cells = new Map<number, number[]>();
  for (const colour of colours) {
    if (!cells.has(colour & mask)) cells.set(colour & mask, []);
    cells.get(colour & mask)!.push(colour);
  }
  return [...cells.values()].map((members) => {
    const meanOf = (shift: number) =>
      (members.reduce((sum, colour) => sum + ((colour >> shift) & 0xff), 0) / members.length) << shift;
    const mean = meanOf(16) | meanOf(8) | meanOf(0);
    return members.reduce((best, colour) =>
      squaredDistance(colour, mean) < squaredDistance(best, mean) ? colour : best,
    );
  });
}

function choosePalette(candidates: number[], entries: number): number[] {
  // Loaded here because most projects never need it, and `check` must start quickly.
  const { distance, palette, utils } = createRequire(import.meta.url)('image-q') as typeof import('image-q');
  const rgba = candidates.flatMap((colour) => [colour >> 16, (colour >> 8) & 0xff, colour & 0xff, 0xff]);
  const quantiser = new palette.RGBQuant(new distance.Euclidean(), entries, GLOBAL_POPULATION);
  quantiser.sample(utils.PointContainer.fromUint8Array(Uint8Array.from(rgba), candidates.length, 1));
  const points = quantiser.quantizeSync().getPointContainer().getPointArray();
  return [...new Set(points.map(({ r, g, b }) => (r << 16) | (g << 8) | b))].slice(0, entries);
}

function squaredDistance(a: number, b: number): number {
  const red = (a >> 16) - (b >> 16);
  const green = ((a >> 8) & 0xff) - ((b >> 8) & 0xff);
  const blue = (a & 0xff) - (b & 0xff);
  return red * red + green * green + blue * blue;
}
