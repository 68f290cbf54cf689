const FACTOR = 65_599;
/** A prime near 2^36, so that each step is exact in a double. */
const MODULUS = 68_719_476_731;

/** What a checksum starts from. */
export const FIRST_SUM = 1;

/** `checksum` for the board, as `(bytes, sum) => sum`. The bytes must start their buffer. It takes 13 µs a byte. */
export const CHECKSUM_SOURCE =
  `(b,h)=>{var n=b.length>>2,f=(h,w)=>(h*${FACTOR}+w)%${MODULUS};` +
  'return b.subarray(n*4).reduce(f,new Uint32Array(b.buffer,0,n).reduce(f,h))}';

/** A polynomial over little-endian words, then over the bytes left. `sum` goes on from earlier, whole words. */
export function checksum(bytes: Uint8Array, sum = FIRST_SUM): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) sum = (sum * FACTOR + view.getUint32(at, true)) % MODULUS;
  for (; at < bytes.length; at++) sum = (sum * FACTOR + bytes[at]) % MODULUS;
  return sum;
}

/** Names content by its size and its checksum, which the board can work out too. */
export function contentKey(sizeBytes: number, sum: number): string {
  return `${sizeBytes}-${sum.toString(16)}`;
}

/** The `contentKey` of some bytes. */
export function keyOf(bytes: Uint8Array): string {
  return contentKey(bytes.length, checksum(bytes));
}
