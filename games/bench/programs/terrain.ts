// Makes an island from value noise: typed arrays, 32-bit hashing, fractions and Math.
const SIZE = 10;
const BANDS = [0.15, 0.25, 0.45, 0.6];

function hash(x: number, y: number): number {
  let bits = Math.imul(x, 374761393) + Math.imul(y, 668265263);
  bits = Math.imul(bits ^ (bits >>> 13), 1274126177);
  return ((bits ^ (bits >>> 16)) >>> 0) / 0xffffffff;
}

const lerp = (from: number, to: number, part: number): number => from + (to - from) * part;
const smooth = (part: number): number => part * part * (3 - 2 * part);

function noise(x: number, y: number): number {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const across = smooth(x - left);
  return lerp(
    lerp(hash(left, top), hash(left + 1, top), across),
    lerp(hash(left, top + 1), hash(left + 1, top + 1), across),
    smooth(y - top),
  );
}

export function work(): number {
  const heights = new Float32Array(SIZE * SIZE);
  for (let y = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++) {
      const shore = Math.max(Math.abs(x / SIZE - 0.5), Math.abs(y / SIZE - 0.5));
      heights[y * SIZE + x] = noise(x / 3, y / 3) * (1.2 - shore * 1.5);
    }
  }
  const tiles = Uint8Array.from(heights, (height) => BANDS.filter((band) => height > band).length);
  const counts = new Uint16Array(BANDS.length + 1);
  for (const tile of tiles) counts[tile]++;
  return counts.reduce((sum, count) => sum * 31 + count, 0);
}
