// A window in the arena onto the file that is being read, so that a file of any size needs little RAM. A zero follows
// the last byte that it holds, so a loop over bytes need not also count them. There is one window, which reads share.
import { bytes, textAt } from '../kernel/arena.ts';
import { allocate, free, tryAllocate } from '../kernel/heap.ts';
import type { ByteSource } from './byte-source.ts';

const enum Window {
  /** Each read of a loose file has its own cost, so the window is this large unless the arena is nearly full. */
  Bytes = 4096,
  LeastBytes = 512,
  /** What is read at first, unless more is expected. Each further read doubles what the window holds. */
  FirstBytes = 256,
}

let file: ByteSource | undefined;
/** The offsets of the window's start and of the zero at its end. */
let start = 0;
let end = 0;
/** The furthest that its end can be. */
let limit = 0;
/** A position in the file, less the offset at which the window has it. */
let shift = 0;

/** The position in the file of an offset in the window. */
export const positionAt = (offset: number): number => offset + shift;

/** Whether an offset in the window is that of the file's end. */
export const isFileEnd = (offset: number): boolean => offset + shift >= file!.size;

/** Adds up to so many bytes to the window's end. */
function extend(wantedBytes: number): void {
  const count = Math.min(Math.max(wantedBytes, Window.FirstBytes), limit - end, file!.size - shift - end);
  if (count > 0) {
    file!.read(end + shift, end, count);
    end += count;
  }
  bytes[end] = 0;
}

/** The offset in the window of a position of a file. `expectedBytes` is a guess at how far it will be read. */
export function seek(source: ByteSource, position: number, expectedBytes = 0): number {
  if (source === file && position >= start + shift && position <= end + shift) return position - shift;
  file = source;
  // Whole words are copied faster.
  const before = position & 3;
  shift = position - before - start;
  end = start;
  extend(before + expectedBytes);
  return Math.min(start + before, end);
}

/** Makes sure that a few bytes from an offset on are in the window, if the file has them. Gives their new offset. */
export function lookAhead(offset: number, count: number): number {
  if (offset + count <= end) return offset;
  const heldBytes = end - start;
  if (offset + count > limit) {
    const position = positionAt(offset);
    shift = (position & ~3) - start;
    end = start;
    offset = position - shift;
  }
  extend(heldBytes);
  return offset;
}

/** The text from a position of the file up to an offset in the window. It must be UTF-8. */
export function textFrom(position: number, offset: number): string {
  const length = offset + shift - position;
  if (offset - length >= start) return textAt(offset - length, length);
  const whole = allocate(length, 'a long text');
  try {
    file!.read(position, whole, length);
    return textAt(whole, length);
  } finally {
    free(whole);
  }
}

/** The file that the window is on, unless it is closed. */
export const windowFile = (): ByteSource | undefined => file;

/** Takes the window's room, until `closeWindow`. */
export function openWindow(): void {
  const large = tryAllocate(Window.Bytes + 1);
  start = large || allocate(Window.LeastBytes + 1, 'reading a file');
  limit = start + (large ? Window.Bytes : Window.LeastBytes);
}

/** Gives that room back. */
export function closeWindow(): void {
  free(start);
  file = undefined;
}
