// The arena's heap: a row of blocks, each after the two words that `Block` describes. No two free blocks are neighbours.
// Whenever JavaScript allocates, the kernel may lend it a free block, so the loops over blocks call nothing.
import { bytes, kernel, words } from './arena.ts';
import { Block, Header, Limit, Op } from './layout.ts';
import { arenaFull } from './pool.ts';

/** The word at which the last search for a block ended, and the size of the largest free block before that. */
let searched: number = Header.Words;
let passedBytes = 0;
let hasFreed = false;

const encoder = new TextEncoder();

/** Text as UTF-8. */
export function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}

function searchFromStart(): void {
  searched = Header.Words;
  passedBytes = 0;
}

/** Takes the start of the first free block that is large enough. Gives the word at which that starts, or 0. */
function takeBlock(blockBytes: number, owner: number): number {
  if (blockBytes <= passedBytes) searchFromStart();
  for (let at = searched, end = words.length; at < end; at += words[at + Block.Bytes] >> 2) {
    if (words[at + Block.Owner] !== 0) continue;
    const freeBytes = words[at + Block.Bytes];
    const spareBytes = freeBytes - blockBytes;
    if (spareBytes < 0) {
      if (freeBytes > passedBytes) passedBytes = freeBytes;
      continue;
    }
    if (spareBytes > 0) {
      const rest = at + (blockBytes >> 2);
      words[rest + Block.Bytes] = spareBytes;
      words[rest + Block.Owner] = 0;
    }
    words[at + Block.Bytes] = blockBytes;
    words[at + Block.Owner] = owner;
    return (searched = at);
  }
  searchFromStart();
  return 0;
}

/** As `allocate`, but it gives 0 if the block does not fit. */
export function tryAllocate(size: number, owner: number = Block.Unowned): number {
  if (!(size >= 0 && size <= Limit.Flash) || !owner) return 0;
  const blockBytes = ((size + 7) & ~7) + Block.Words * 4;
  let at;
  while (!(at = takeBlock(blockBytes, owner))) if (!kernel(Op.Grow, size)) return 0;
  words.fill(0, at + Block.Words, at + (blockBytes >> 2));
  return (at + Block.Words) * 4;
}

/** The offset of a zeroed block, which is freed with its owner. `what` names it if it does not fit. */
export function allocate(size: number, what: string, owner?: number): number {
  return tryAllocate(size, owner) || arenaFull(`${what} needs ${size} bytes`);
}

/** Copies bytes into a new block, with a NUL after them. */
export function store(content: ArrayLike<number>, what: string, owner?: number): number {
  const offset = allocate(content.length + 1, what, owner);
  bytes.set(content, offset);
  return offset;
}

/** Frees a block and all that it owns, at any depth. */
export function free(offset: number): void {
  if (!offset) return;
  const ownerWord = Block.Owner - Block.Words;
  words[(offset >> 2) + ownerWord] = 0;
  let freeRun = 0;
  for (let at: number = Header.Words, end = words.length; at < end; at += words[at + Block.Bytes] >> 2) {
    let owner = words[at + Block.Owner];
    // Follows the owners up to one that is free, or to a block that has none.
    while (owner > Block.Lent) owner = words[(owner >> 2) + ownerWord];
    if (owner !== 0) {
      freeRun = 0;
      continue;
    }
    words[at + Block.Owner] = 0;
    if (freeRun === 0) freeRun = at;
    else words[freeRun + Block.Bytes] += words[at + Block.Bytes];
  }
  searchFromStart();
  hasFreed = true;
}

/** Whether anything has been freed since it was last asked. */
export function takeHasFreed(): boolean {
  const result = hasFreed;
  hasFreed = false;
  return result;
}
