/** A stretch of a new file. With `baseStart`, the old file has the same bytes there. */
export interface Piece {
  start: number;
  end: number;
  baseStart?: number;
}

/** The old file is indexed in blocks of this size. A shorter match would not repay a request of its own. */
const BLOCK_BYTES = 128;
/** Keeps each copy short, so that it ends well within the time limit and progress shows. */
const MAX_COPY_BYTES = 32 * 1024;

/** Cuts `content` into stretches that `base` has, and stretches of at most `maxNewBytes` that it lacks. */
export function piecesOf(content: Uint8Array, base: Uint8Array | undefined, maxNewBytes: number): Piece[] {
  const [text, baseText] = [content, base ?? []].map((bytes) => Buffer.from(bytes).toString('latin1'));
  const blocks = new Map<string, number>();
  for (let at = baseText.length - (baseText.length % BLOCK_BYTES); (at -= BLOCK_BYTES) >= 0;) {
    blocks.set(baseText.slice(at, at + BLOCK_BYTES), at);
  }
  const pieces: Piece[] = [];
  let covered = 0;
  const cover = (end: number, maxBytes: number, shift?: number): void => {
    while (covered < end) {
      const start = covered;
      covered = Math.min(end, start + maxBytes);
      pieces.push({ start, end: covered, baseStart: shift === undefined ? undefined : start + shift });
    }
  };
  for (let at = 0; blocks.size > 0 && at < text.length; at = Math.max(at + 1, covered)) {
    const found = blocks.get(text.slice(at, at + BLOCK_BYTES));
    if (found === undefined) continue;
    const shift = found - at;
    let [start, end] = [at, at];
    while (start > covered && text[start - 1] === baseText[start - 1 + shift]) start--;
    while (end < text.length && text[end] === baseText[end + shift]) end++;
    cover(start, maxNewBytes);
    cover(end, MAX_COPY_BYTES, shift);
  }
  cover(text.length, maxNewBytes);
  return pieces;
}
