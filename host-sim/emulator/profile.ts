import type { Clock } from './clock.ts';

/** A prime, so that sampling does not fall into step with a loop. */
const DEFAULT_INTERVAL_CYCLES = 997;

/** Where the core's cycles went, estimated by sampling. Sampling costs the emulated machine nothing. */
export class Profile {
  /** Cycles by the address of the instruction about to run. */
  readonly cyclesByPc = new Map<number, number>();
  /** Cycles in each interrupt's handler, by its number, less those of handlers that pre-empted it. */
  readonly cyclesByInterrupt = new Map<number, number>();
  totalCycles = 0;
  /** Stops sampling. */
  readonly stop: () => void;

  /** `sample` gives the core's PC and the interrupt that it is handling, if any. */
  constructor(
    clock: Clock,
    sample: () => [pc: number, irq: number | undefined],
    intervalCycles = DEFAULT_INTERVAL_CYCLES,
  ) {
    const add = (totals: Map<number, number>, key: number) =>
      totals.set(key, (totals.get(key) ?? 0) + intervalCycles);
    const alarm = clock.createAlarm(() => {
      const [pc, irq] = sample();
      add(this.cyclesByPc, pc);
      if (irq !== undefined) add(this.cyclesByInterrupt, irq);
      this.totalCycles += intervalCycles;
      alarm.setAt(clock.cycles + intervalCycles);
    });
    alarm.setAt(clock.cycles + intervalCycles);
    this.stop = () => alarm.cancel();
  }

  /** Cycles at addresses from `start` up to `end`, such as one function's or the kernel's. */
  cyclesWithin(start: number, end: number): number {
    let total = 0;
    for (const [pc, cycles] of this.cyclesByPc) if (pc >= start && pc < end) total += cycles;
    return total;
  }
}
