import type { KeyChanges, KeyName } from '../../runtime/core/input/key-names.ts';

/** Changes of one key that may wait; beyond this, whole taps are dropped so that input never lags far. */
const MAX_WAITING = 4;

/** Passes on the presses and releases of named keys so that a tick sees each, however quickly they came. */
export class KeyQueue {
  /** For each key, the states that no tick has seen yet. */
  private readonly waiting = new Map<KeyName, boolean[]>();
  private readonly held = new Set<KeyName>();

  /** Notes what the player has just done. */
  set(key: KeyName, held: boolean): void {
    if (held === this.held.has(key)) return;
    if (held) this.held.add(key);
    else this.held.delete(key);
    const states = this.waiting.get(key) ?? [];
    if (states.push(held) > MAX_WAITING) states.length -= 2;
    this.waiting.set(key, states);
  }

  /**
   * Gives each key its next state for the tick numbered `frame`, unless it has one for that tick already.
   * A key that the game has not asked about gets none, and its taps are forgotten.
   */
  writeTo(changes: KeyChanges, frame: number): void {
    for (const [key, states] of this.waiting) {
      const last = changes[key];
      if (last === undefined) this.waiting.set(key, this.held.has(key) ? [true] : []);
      else if (states.length && Math.abs(last) !== frame) changes[key] = states.shift() ? frame : -frame;
    }
  }

  /** For a game that starts afresh: it is to see only the keys that are down now. */
  restart(): void {
    this.waiting.clear();
    for (const key of this.held) this.waiting.set(key, [true]);
  }
}
