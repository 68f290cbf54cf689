/** The system clock. It runs at this rate from reset on, whatever the PLL is set to. */
export const CLOCK_HERTZ = 125_000_000;
/** Cycles in a millisecond. */
export const CYCLES_PER_MS = CLOCK_HERTZ / 1000;

const NANOS_PER_CYCLE = 1e9 / CLOCK_HERTZ;
/** Keeps `cyclesLeft` a small integer, which V8 handles fastest. */
const LONGEST_SLICE_CYCLES = 1 << 28;

/** A callback that can be set to run at a given cycle. */
export class Alarm {
  dueCycle = Infinity;

  constructor(
    private readonly clock: Clock,
    readonly callback: () => void,
  ) {}

  /** Sets it, replacing any earlier setting. */
  setAt(cycle: number): void {
    this.cancel();
    this.dueCycle = cycle;
    this.clock.add(this);
  }

  /** Sets it in the way that rp2040js's peripherals do. */
  schedule(deltaNanos: number): void {
    this.setAt(this.clock.cycles + Math.max(1, Math.round(deltaNanos / NANOS_PER_CYCLE)));
  }

  cancel(): void {
    if (this.dueCycle !== Infinity) this.clock.remove(this);
    this.dueCycle = Infinity;
  }
}

/**
 * Time, in cycles. The core runs in slices that end at the next alarm, so that all it does for an
 * instruction is to count `cyclesLeft` down.
 */
export class Clock {
  /** Cycles to the end of the slice; negative once the last instruction has run past it. */
  cyclesLeft = 0;
  private sliceEndCycle = 0;
  /** Set alarms, the soonest last. */
  private readonly alarms: Alarm[] = [];

  /** Cycles since reset. */
  get cycles(): number {
    return this.sliceEndCycle - this.cyclesLeft;
  }

  /** Nanoseconds since reset, for rp2040js's peripherals. */
  get nanos(): number {
    return this.cycles * NANOS_PER_CYCLE;
  }

  createAlarm(callback: () => void): Alarm {
    return new Alarm(this, callback);
  }

  /** Starts a slice that ends at the next alarm, or at `limitCycle` if that is sooner. */
  beginSlice(limitCycle: number): void {
    const dueCycle = this.alarms.at(-1)?.dueCycle ?? Infinity;
    this.endSliceAt(Math.min(limitCycle, dueCycle, this.cycles + LONGEST_SLICE_CYCLES));
  }

  /** Makes the core stop after the present instruction. */
  endSlice(): void {
    this.endSliceAt(this.cycles);
  }

  /** Runs the alarms that are due, each with the clock showing its own time, so that periods do not drift. */
  fireAlarms(): void {
    const now = this.cycles;
    for (let alarm = this.alarms.at(-1); alarm && alarm.dueCycle <= now; alarm = this.alarms.at(-1)) {
      this.alarms.pop();
      this.sliceEndCycle = alarm.dueCycle;
      this.cyclesLeft = 0;
      alarm.dueCycle = Infinity;
      alarm.callback();
    }
    this.sliceEndCycle = now;
    this.cyclesLeft = 0;
  }

  /** For `Alarm`. */
  add(alarm: Alarm): void {
    const { alarms } = this;
    let index = alarms.length;
    for (; index > 0 && alarms[index - 1].dueCycle <= alarm.dueCycle; index--)
      alarms[index] = alarms[index - 1];
    alarms[index] = alarm;
    if (alarm.dueCycle < this.sliceEndCycle) this.endSliceAt(alarm.dueCycle);
  }

  /** For `Alarm`. */
  remove(alarm: Alarm): void {
    this.alarms.splice(this.alarms.lastIndexOf(alarm), 1);
  }

  private endSliceAt(cycle: number): void {
    this.cyclesLeft = (cycle - this.cycles) | 0;
    this.sliceEndCycle = cycle;
  }
}
