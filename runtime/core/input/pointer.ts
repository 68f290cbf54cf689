import { PadBit } from '../board/board.ts';
import { hook } from '../board/wrapper.ts';
import { before, now } from './buttons.ts';

/** A mouse or a finger, where the host has one, as it was when this tick began. A handheld has none. */
export const pointer = {
  /** On the screen, or -1 when there is no pointer over it. */
  get x(): number {
    return hook.pointer[0];
  },
  get y(): number {
    return hook.pointer[1];
  },
  get held(): boolean {
    return !!(now & PadBit.Pointer);
  },
  /** True on the one tick when it goes down. */
  get pressed(): boolean {
    return !!(now & ~before & PadBit.Pointer);
  },
  /** True on the one tick when it comes up. */
  get released(): boolean {
    return !!(before & ~now & PadBit.Pointer);
  },
};
