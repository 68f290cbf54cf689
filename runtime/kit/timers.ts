/** A call that `Timers` will make. */
export interface Timer {
  /** @internal */
  dueTick: number;
  /** @internal 0 for one that runs once. */
  periodTicks: number;
  /** @internal */
  action: () => void;
}

/** Calls that are due after a number of ticks. They stand still whenever `tick` is not called, as in a pause. */
export class Timers {
  /** The soonest first. Those due together are in the order in which they were set or last ran. */
  private readonly waiting: Timer[] = [];
  private nowTick = 0;

  /** At most `capacity` wait at once: more is an error, where running out of heap would be a hang. */
  constructor(private readonly capacity = 32) {}

  /** Calls `action` once, that many ticks from now. */
  after(ticks: number, action: () => void): Timer {
    return this.add(ticks, 0, action);
  }

  /** Calls `action` that many ticks from now, and as often from then on. */
  every(ticks: number, action: () => void): Timer {
    return this.add(ticks, ticks, action);
  }

  private add(ticks: number, periodTicks: number, action: () => void): Timer {
    if (!(ticks >= 1 && ticks >>> 0 === ticks)) {
      throw Error(`a timer needs a whole number of ticks from 1, not ${ticks}`);
    }
    if (this.waiting.length >= this.capacity) {
      throw Error(`${this.capacity} timers are waiting already; cancel some, or raise the capacity`);
    }
    const timer = { dueTick: this.nowTick + ticks, periodTicks, action };
    this.insert(timer);
    return timer;
  }

  /** Puts a timer behind all that are due no later. */
  private insert(timer: Timer): void {
    let index = this.waiting.length;
    while (index > 0 && this.waiting[index - 1].dueTick > timer.dueTick) index--;
    this.waiting.splice(index, 0, timer);
  }

  /** Stops a timer, if it is still waiting. */
  cancel(timer: Timer): void {
    const index = this.waiting.indexOf(timer);
    if (index >= 0) this.waiting.splice(index, 1);
  }

  /** Stops them all. */
  clear(): void {
    this.waiting.length = 0;
  }

  /** Ticks until a timer's next call, or 0 if it has none. */
  ticksLeft(timer: Timer): number {
    return this.waiting.includes(timer) ? timer.dueTick - this.nowTick : 0;
  }

  /** Counts a tick, and makes the calls that are due. They may set and cancel timers. */
  tick(): void {
    this.nowTick++;
    while (this.waiting.length > 0 && this.waiting[0].dueTick <= this.nowTick) {
      const timer = this.waiting.shift() as Timer;
      if (timer.periodTicks) {
        timer.dueTick += timer.periodTicks;
        this.insert(timer);
      }
      timer.action();
    }
  }
}
