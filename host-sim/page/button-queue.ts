import { BUTTON_NAMES, type ButtonName } from '../../runtime/core/board/board.ts';

/** Changes of one button that may wait; beyond this, whole taps are dropped so that input never lags far. */
const MAX_WAITING = 4;

/** Passes on presses and releases so that a tick sees each, however quickly they came. */
export class ButtonQueue {
  /** The pad mask to put on the pins. */
  pad = 0;
  /** Buttons that have changed since the last tick. */
  private unseen = 0;
  /** For each button, how many more times it must flip. */
  private readonly flips = BUTTON_NAMES.map(() => 0);

  /** Notes what the player has just done. */
  set(button: ButtonName, held: boolean): void {
    const bit = BUTTON_NAMES.indexOf(button);
    const endsHeld = ((this.pad >> bit) + this.flips[bit]) % 2 === 1;
    if (held !== endsHeld) this.flips[bit] += this.flips[bit] < MAX_WAITING ? 1 : -1;
    this.release();
  }

  /** Notes that a tick has read `pad`. */
  ticked(): void {
    this.unseen = 0;
    this.release();
  }

  private release(): void {
    this.flips.forEach((count, bit) => {
      if (count === 0 || this.unseen & (1 << bit)) return;
      this.flips[bit]--;
      this.pad ^= 1 << bit;
      this.unseen |= 1 << bit;
    });
  }
}
