import { type Alarm, type Clock, CYCLES_PER_MS } from './clock.ts';
import type { Registers } from './memory-map.ts';

/** The watchdog's registers, from section 4.7.6 of the datasheet. */
export const Wdt = { CTRL: 0x00, LOAD: 0x04, REASON: 0x08, SCRATCH0: 0x0c, TICK: 0x2c } as const;

const TRIGGER = 1 << 31;
const ENABLE = 1 << 30;
const COUNTER_BITS = 0xffffff;
const TICK_ENABLE = 1 << 9;
const TICK_RUNNING = 1 << 10;
const REASON_TIMER = 1;
const REASON_FORCE = 2;
/** Erratum RP2040-E1: it counts down twice each microsecond. */
const CYCLES_PER_COUNT = CYCLES_PER_MS / 2000;

/** The watchdog, and the scratch registers that outlive its reset. */
export class Watchdog implements Registers {
  readonly scratch = new Int32Array(8);
  /** Why it last fired; 0 after power-on. */
  reason = 0;
  private control = 0;
  private counter = 0;
  private tick = TICK_ENABLE;
  private readonly alarm: Alarm;

  constructor(
    private readonly clock: Clock,
    private readonly restart: () => void,
  ) {
    this.alarm = clock.createAlarm(() => this.fire(REASON_TIMER));
  }

  read(offset: number): number {
    if (offset === Wdt.CTRL) return this.control | this.count();
    if (offset === Wdt.REASON) return this.reason;
    if (offset === Wdt.TICK) return this.tick | (this.tick & TICK_ENABLE ? TICK_RUNNING : 0);
    return this.scratch[(offset - Wdt.SCRATCH0) >> 2] ?? 0;
  }

  write(offset: number, value: number): void {
    if (offset === Wdt.TICK) this.tick = value & (TICK_RUNNING - 1);
    else if (offset >= Wdt.SCRATCH0) this.scratch[(offset - Wdt.SCRATCH0) >> 2] = value;
    else if (offset === Wdt.CTRL && value & TRIGGER) this.fire(REASON_FORCE);
    else if (offset !== Wdt.REASON) {
      this.counter = offset === Wdt.LOAD ? value & COUNTER_BITS : this.count();
      if (offset === Wdt.CTRL) this.control = value & ~COUNTER_BITS;
      if (this.control & ENABLE)
        this.alarm.setAt(this.clock.cycles + Math.ceil(this.counter * CYCLES_PER_COUNT));
      else this.alarm.cancel();
    }
  }

  private count(): number {
    if (this.alarm.dueCycle === Infinity) return this.counter;
    return Math.max(0, Math.floor((this.alarm.dueCycle - this.clock.cycles) / CYCLES_PER_COUNT));
  }

  private fire(reason: number): void {
    this.reason = reason;
    this.restart();
  }
}
