import type { Clock } from './clock.ts';
import { fault } from './fault.ts';
import type { Registers } from './memory-map.ts';

/** The divider's registers within SIO, from section 2.3.1.7 of the datasheet. */
export const Div = {
  UDIVIDEND: 0x60,
  UDIVISOR: 0x64,
  SDIVIDEND: 0x68,
  SDIVISOR: 0x6c,
  QUOTIENT: 0x70,
  REMAINDER: 0x74,
  CSR: 0x78,
} as const;

const DIVIDE_CYCLES = 8;

interface Interrupted {
  values: number[];
  dirty: boolean;
  /** Whether the handler has read CSR, as one must to learn that nobody is using the divider. */
  checked: boolean;
}

/** The hardware divider, which thread code and interrupt handlers share. */
export class Divider implements Registers {
  private dividend = 0;
  private divisor = 0;
  private quotient = 0;
  private remainder = 0;
  private dirty = false;
  private busyUntilCycle = -1;
  private readonly interrupted: Interrupted[] = [];

  constructor(private readonly clock: Clock) {}

  /** Notes the state that a handler must leave behind. */
  enterHandler(): void {
    this.interrupted.push({ values: this.values, dirty: this.dirty, checked: false });
  }

  /** Faults if the handler left the divider changed, unless it had first seen that it was free. */
  leaveHandler(): void {
    const { values, dirty, checked } = this.interrupted.pop()!;
    if (checked && !dirty) {
      // The change is legitimate, so it must not be blamed on a handler that this one pre-empted.
      for (const outer of this.interrupted) {
        if (!outer.dirty && outer.values.join() === values.join()) outer.values = this.values;
      }
    } else if (this.values.some((value, index) => value !== values[index]) || (dirty && !this.dirty)) {
      fault('an interrupt handler left the divider changed');
    }
  }

  read(offset: number): number {
    const ready = this.clock.cycles > this.busyUntilCycle;
    switch (offset) {
      case Div.CSR:
        if (this.interrupted.length) this.interrupted[this.interrupted.length - 1].checked = true;
        return (ready ? 1 : 0) | (this.dirty ? 2 : 0);
      case Div.QUOTIENT:
      case Div.REMAINDER:
        if (!ready) fault(`the divider's result was read within ${DIVIDE_CYCLES} cycles`);
        if (offset === Div.REMAINDER) return this.remainder;
        this.dirty = false;
        return this.quotient;
      default:
        return offset & 4 ? this.divisor : this.dividend;
    }
  }

  write(offset: number, value: number): void {
    if (offset === Div.CSR) return;
    this.dirty = true;
    if (offset >= Div.QUOTIENT) {
      if (offset === Div.QUOTIENT) this.quotient = value;
      else this.remainder = value;
      this.busyUntilCycle = -1;
      return;
    }
    if (offset & 4) this.divisor = value;
    else this.dividend = value;
    const signed = offset >= Div.SDIVIDEND;
    const dividend = signed ? this.dividend : this.dividend >>> 0;
    const divisor = signed ? this.divisor : this.divisor >>> 0;
    this.quotient = divisor ? (dividend / divisor) | 0 : dividend < 0 ? 1 : -1;
    this.remainder = divisor ? (dividend % divisor) | 0 : this.dividend;
    this.busyUntilCycle = this.clock.cycles + DIVIDE_CYCLES;
  }

  private get values(): number[] {
    return [this.dividend, this.divisor, this.quotient, this.remainder];
  }
}
