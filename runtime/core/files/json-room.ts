// An allocation of the engine's that fails cannot be caught, so room is asked for as JSON is turned into values.
import { Pool } from '../kernel/layout.ts';
import { hasRoom, heapFull } from '../kernel/pool.ts';

/** Bytes of heap. */
export const enum Heap {
  /** The most that a member or an element takes besides its text, and what an object or a list takes on top. */
  PartBytes = 24,
  HolderBytes = 48,
  /** What a string takes besides its text. */
  StringBytes = 8,
  /** How much is asked for at a time. */
  StepBytes = 2048,
}

/** About the heap that the values so far have taken, and how far that may go before room is asked for again. */
let spent = 0;
let allowed = 0;
let subject = '';

/** Starts a read. `what` names it if the heap has no room. */
export function startSpending(what: string): void {
  subject = what;
  spent = 0;
  // Any line of a game may take this much without asking.
  allowed = Heap.StepBytes;
}

/** About the heap that the values of this read have taken, or of the last. */
export const spentBytes = (): number => spent;

/** Says that the values so far are no longer held. */
export function forgetSpent(): void {
  allowed -= spent;
  spent = 0;
}

function askForRoom(bytes: number, list?: unknown[]): void {
  // A list may have to move as it grows.
  const runBytes = bytes + (list ? list.length * 4 : 0);
  // A host has heap to spare, but should refuse what no board could hold.
  if (spent > Pool.Bytes || !hasRoom(runBytes + Heap.StepBytes, runBytes)) heapFull(subject);
  allowed = spent + Heap.StepBytes;
}

/** Throws unless so many bytes can be allocated, for an element of `list` if that is given. */
export function spend(bytes: number, list?: unknown[]): void {
  if ((spent += bytes) > allowed) askForRoom(bytes, list);
}
