import type { VirtualClock } from './clock.ts';
import type { Native } from './native.ts';

/** Reading the clock takes time, so that a loop that waits on it comes to an end. */
const CLOCK_READ_MICROS = 10;

interface Timer {
  callback: () => void;
  /** It fires once the loop's time is past this, so even a delay of 0 waits for the next millisecond. */
  afterMs: number;
  /** Undefined for a timeout. */
  intervalMs?: number;
}

/** Kaluma's timers and its clock functions. */
export class Timers {
  private readonly timers = new Map<number, Timer>();
  private nextId = 1;
  /** Kaluma reads the clock once for each turn of its loop, and measures delays from then. */
  private loopMs: number;

  constructor(
    private readonly native: Native,
    private readonly clock: VirtualClock,
  ) {
    this.loopMs = Math.floor(clock.ms);
  }

  /** When the next timer fires, or Infinity. */
  get nextDueMs(): number {
    let dueMs = Infinity;
    for (const { afterMs } of this.timers.values()) dueMs = Math.min(dueMs, afterMs + 1);
    return dueMs;
  }

  /** The functions that the program sees. */
  globals(): object {
    const { clock, native } = this;
    const clear = (...args: unknown[]): void => void this.timers.delete(native.number(args, 0, 'id'));
    const readMicros = (): number => {
      clock.spend(CLOCK_READ_MICROS);
      return clock.micros;
    };
    return {
      setTimeout: (...args: unknown[]) => this.start(args, false),
      setInterval: (...args: unknown[]) => this.start(args, true),
      clearTimeout: clear,
      clearInterval: clear,
      delay: (...args: unknown[]) => clock.spend(whole(native.number(args, 0, 'msec', 0)) * 1000),
      delayMicroseconds: (...args: unknown[]) => clock.spend(whole(native.number(args, 0, 'usec', 0))),
      millis: () => Math.floor(readMicros() / 1000),
      micros: readMicros,
    };
  }

  /** Calls each timer that is due, once. One that throws is cancelled. */
  runDue(onError: (error: unknown) => void): void {
    this.loopMs = Math.floor(this.clock.ms);
    for (const [id, timer] of this.timers) {
      if (timer.afterMs >= this.loopMs) continue;
      const { callback, intervalMs } = timer;
      if (intervalMs === undefined) this.timers.delete(id);
      else timer.afterMs += intervalMs;
      try {
        callback();
      } catch (error) {
        this.timers.delete(id);
        onError(error);
      }
    }
  }

  private start(args: unknown[], repeats: boolean): number {
    const [callback] = args;
    if (typeof callback !== 'function') {
      throw new this.native.builtins.TypeError('"callback" argument must be a function');
    }
    const delayMs = whole(this.native.number(args, 1, 'delay'));
    const timer = { callback: callback as () => void, afterMs: this.loopMs + delayMs };
    this.timers.set(this.nextId, repeats ? { ...timer, intervalMs: delayMs } : timer);
    return this.nextId++;
  }
}

function whole(duration: number): number {
  return duration > 0 ? Math.floor(duration) : 0;
}
