import { kernel, recordAt } from '../kernel/arena.ts';
import { allocate, free } from '../kernel/heap.ts';
import { Op } from '../kernel/layout.ts';

/** Bytes that can be read from any position. */
export interface ByteSource {
  size: number;
  /** Copies some of them into the arena. */
  read(position: number, offset: number, length: number): void;
}

/** The bytes at one of the kernel's addresses, in the arena or in flash. */
export function sourceAt(address: number, size: number): ByteSource {
  return { size, read: (position, offset, length) => kernel(Op.Copy, address + position, offset, length) };
}

/** A source's first bytes, as words. */
export function headerOf(source: ByteSource, sizeBytes: number): Int32Array {
  const scratch = allocate(sizeBytes, 'a header');
  source.read(0, scratch, sizeBytes);
  const header = recordAt(scratch, sizeBytes / 4).slice();
  free(scratch);
  return header;
}
