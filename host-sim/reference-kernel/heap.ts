import { Block, Header } from '../../runtime/core/kernel/layout.ts';
import { type Arena, HEAP_START } from './arena.ts';

/** Makes the whole heap one free block. */
export function resetHeap(arena: Arena): void {
  arena.words.set([arena.size - HEAP_START, 0], Header.Words);
}

/** The bytes in the blocks that have an owner, up to the first damaged block. */
function bytesOwnedBy({ words, size }: Arena, owner: number): number {
  let total = 0;
  for (let at = HEAP_START; at < size;) {
    const bytes = words[at / 4 + Block.Bytes];
    if (bytes <= 0 || bytes & 7 || at + bytes > size) break;
    if (words[at / 4 + Block.Owner] === owner) total += bytes;
    at += bytes;
  }
  return total;
}

/** The bytes in free blocks. */
export const freeBytesOf = (arena: Arena): number => bytesOwnedBy(arena, 0);

/** `Op.Measure`. */
export function measure(arena: Arena): number {
  const freeBytes = freeBytesOf(arena);
  arena.words.set([arena.size - freeBytes - bytesOwnedBy(arena, Block.Lent), 0, 0], Header.Out0);
  return freeBytes;
}
