import { bytes, bytesAt, kernel } from './arena.ts';
import { Block, Limit, Op } from './layout.ts';
import { arenaFull } from './pool.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Text as UTF-8. */
export function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** The UTF-8 at an offset, which must be sound. */
export function textAt(offset: number, length: number): string {
  return decoder.decode(bytesAt(offset, length));
}

/** As `allocate`, but it gives 0 if the block does not fit. */
export function tryAllocate(size: number, owner: number = Block.Unowned, kind = 0, z = 0): number {
  if (size > Limit.Flash) return 0;
  let offset;
  // Growing by 0 would mean by any amount.
  while (!(offset = kernel(Op.Allocate, size, owner, kind, z)) && kernel(Op.Grow, size || 1));
  return offset;
}

/**
 * The offset of a zeroed block, which is freed with its owner. `what` names it if it does not fit.
 * With a kind, it is an item of the scene that owns it.
 */
export function allocate(size: number, what: string, owner: number = Block.Unowned, kind = 0, z = 0): number {
  // The first try saves a call, nearly every time.
  return (
    kernel(Op.Allocate, size > Limit.Flash ? Limit.Flash : size, owner, kind, z) ||
    tryAllocate(size, owner, kind, z) ||
    arenaFull(`${what} needs ${size} bytes`)
  );
}

/** Copies bytes into a new block, with a NUL after them. */
export function store(content: ArrayLike<number>, what: string, owner?: number): number {
  const offset = allocate(content.length + 1, what, owner);
  bytes.set(content, offset);
  return offset;
}

/** Puts one of the loader's tables in the arena for good. */
export function storeText(text: string): number {
  return store(utf8(text), 'the loader');
}

/** Frees a block and all that it owns. */
export function free(offset: number): void {
  kernel(Op.Free, offset);
}
