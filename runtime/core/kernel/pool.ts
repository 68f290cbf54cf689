// The RAM that the arena and JavaScript's objects share. An allocation of the engine's that fails cannot be caught, so
// whatever is about to make something large asks first.
import { hook } from '../board/wrapper.ts';
import { kernel, words } from './arena.ts';
import { Header, Op, Pool } from './layout.ts';

/** What takes the pool, in words. Sizes are in bytes, and only a board knows those of objects and strings. */
export function describeUse(arena: number, objects: number, strings: number, free: number): string {
  const kB = (bytes: number): string => `${Math.round(bytes / 1024)} kB`;
  const rest = Pool.Bytes - arena - objects - strings - free;
  const engine = objects
    ? `, objects ${kB(objects)}, strings ${kB(strings)}, arrays and the rest ${kB(rest)}`
    : '';
  return `scenes and bitmaps take ${kB(arena)}${engine}, and ${kB(free)} is free`;
}

/** Bytes that scenes, bitmaps and objects could still take, though maybe not in one piece. It collects garbage first. */
export function freeArena(): number {
  return kernel(Op.Measure);
}

/** `Hook.usedArena`. */
export function usedArena(): number {
  kernel(Op.Measure);
  return words[Header.Out0];
}

function full(part: string, what: string): never {
  const free = kernel(Op.Measure);
  const use = describeUse(words[Header.Out0], words[Header.Out1], words[Header.Out2], free);
  throw Error(
    `the ${part} is full: ${what} in tick ${hook.frame || 0}; ${use}, though maybe not in one piece; use less, or dispose of old scenes`,
  );
}

/** Throws the error for something that did not fit the arena. */
export function arenaFull(what: string): never {
  full('arena', what);
}

/** Throws the error for something that JavaScript has no room for. */
export function heapFull(what: string): never {
  full('heap', `no room for ${what}`);
}

/** Whether JavaScript can allocate `bytes` just now, with `runBytes` of them in one piece. */
export function hasRoom(bytes: number, runBytes: number): boolean {
  return !!kernel(Op.HasRoom, bytes, runBytes);
}
