// Running out of heap cannot be caught, and restarts the board. So the runtime keeps an account of what it puts in the
// game's reserve, by estimates that are the same on every back end, and refuses what would not fit.
import { config } from '../board/wrapper.ts';

/** Heap, in bytes. */
export const enum Cost {
  /** The runtime's own objects, and room for garbage. */
  Base = 4096,
  /** A handle, its view of the record, and a small object of the game's to go with it. */
  Handle = 192,
  /** A bitmap's handle, its animations and its entry in the pack's directory. */
  Bitmap = 400,
  /** Parsed JSON takes this for each value, besides its text. */
  JsonValue = 20,
  /** The same for each byte of a shipped level's JSON, whose values nobody has counted. */
  BakedByte = 5,
}

let used: number = Cost.Base;

/** Enters `bytes` in the account, or with a negative number takes them out. `passing` more must fit for a moment. */
export function chargeHeap(bytes: number, what?: string, passing = 0): void {
  const needed = used + bytes + passing;
  if (what && needed > config.reserveBytes) {
    throw Error(
      `the heap is full: no room for ${what}; use less, dispose of old scenes, or raise "reserve" to ${needed} or more`,
    );
  }
  used += bytes;
}
