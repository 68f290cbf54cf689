import { FlashMap } from '../board/flash-map.ts';
import { kernel } from '../kernel/arena.ts';
import { allocate, free, textAt } from '../kernel/heap.ts';
import { Limit, Op } from '../kernel/layout.ts';

/** `Hook.code`. */
export function programText(position: number, length: number): string {
  const offset = allocate(length, 'deferred code');
  kernel(Op.Copy, Limit.Flash + FlashMap.Program + position, offset, length);
  const text = textAt(offset, length);
  free(offset);
  return text;
}
