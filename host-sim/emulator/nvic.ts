import type { Clock } from './clock.ts';
import { fault } from './fault.ts';
import { PlainRegisters, type Registers } from './memory-map.ts';

/** Registers of the private peripheral bus, from section 2.4.8 of the datasheet. */
export const Ppb = {
  SYST_CSR: 0x010,
  ISER: 0x100,
  ICER: 0x180,
  ISPR: 0x200,
  ICPR: 0x280,
  IPR: 0x400,
  CPUID: 0xd00,
  ICSR: 0xd04,
  VTOR: 0xd08,
  AIRCR: 0xd0c,
} as const;

/** The HardFault exception, numbered like an interrupt. */
export const HARD_FAULT = 3 - 16;

const INTERRUPTS = 32;
const THREAD_PRIORITY = 0x100;
const CORTEX_M0_PLUS = 0x410cc601;
const SYSRESETREQ = 0x05fa0004;
const ICSR_SET_PENDING_BITS = 0x94000000;

/** The interrupt controller and the system control block. */
export class Nvic implements Registers {
  /** The vector table's address. */
  vectorTable = 0;
  /** Called when software asks for a reset. */
  onResetRequest: () => void = () => {};
  /** The interrupts being handled, the innermost last. */
  readonly active: number[] = [];

  private lines = 0;
  private pending = 0;
  private enabled = 0;
  private readonly priorities = new Uint8Array(INTERRUPTS);
  private readonly priorityWords = new Int32Array(this.priorities.buffer);
  private readonly others = new PlainRegisters();

  constructor(private readonly clock: Clock) {}

  /** The interrupt's exception number, or 0 outside a handler. */
  get exceptionNumber(): number {
    return this.active.length ? 16 + this.active[this.active.length - 1] : 0;
  }

  /** Drives an interrupt's line. A rise stays pending even if the line falls again. */
  setLine(irq: number, high: boolean): void {
    const bit = 1 << irq;
    if (high && !(this.lines & bit)) {
      this.pending |= bit;
      if (this.enabled & bit) this.clock.endSlice();
    }
    this.lines = high ? this.lines | bit : this.lines & ~bit;
  }

  /** The pending interrupt that would pre-empt what is running, or -1. */
  next(): number {
    let waiting = this.pending & this.enabled;
    if (!waiting || this.active.includes(HARD_FAULT)) return -1;
    let best = -1;
    let bestPriority = this.active.length ? this.priorities[this.exceptionNumber - 16] : THREAD_PRIORITY;
    for (let irq = 0; waiting; irq++, waiting >>>= 1) {
      if (waiting & 1 && this.priorities[irq] < bestPriority && !this.active.includes(irq)) {
        best = irq;
        bestPriority = this.priorities[irq];
      }
    }
    return best;
  }

  /** Marks an interrupt as being handled. */
  enter(irq: number): void {
    if (irq !== HARD_FAULT) this.pending &= ~(1 << irq);
    this.active.push(irq);
  }

  /** Ends the innermost handler. If its line is still high it is pending again. */
  leave(): void {
    const irq = this.active.pop()!;
    if (irq !== HARD_FAULT) this.pending |= this.lines & (1 << irq);
  }

  read(offset: number): number {
    if (offset >= Ppb.IPR && offset < Ppb.IPR + INTERRUPTS)
      return this.priorityWords[(offset - Ppb.IPR) >> 2];
    switch (offset) {
      case Ppb.ISER:
      case Ppb.ICER:
        return this.enabled;
      case Ppb.ISPR:
      case Ppb.ICPR:
        return this.pending;
      case Ppb.CPUID:
        return CORTEX_M0_PLUS;
      case Ppb.ICSR:
        return this.exceptionNumber;
      case Ppb.VTOR:
        return this.vectorTable;
      default:
        return this.others.read(offset);
    }
  }

  write(offset: number, value: number): void {
    this.clock.endSlice();
    if (offset >= Ppb.IPR && offset < Ppb.IPR + INTERRUPTS) {
      this.priorityWords[(offset - Ppb.IPR) >> 2] = value & 0xc0c0c0c0;
    } else if (offset === Ppb.ISER) this.enabled |= value;
    else if (offset === Ppb.ICER) this.enabled &= ~value;
    else if (offset === Ppb.ISPR) this.pending |= value;
    else if (offset === Ppb.ICPR) this.clearPending(value);
    else if (offset === Ppb.VTOR) this.vectorTable = value & ~0xff;
    else if (offset === Ppb.AIRCR && value === SYSRESETREQ) this.onResetRequest();
    else if (offset === Ppb.SYST_CSR && value & 1) fault('SysTick is not modelled');
    else if (offset === Ppb.ICSR && value & ICSR_SET_PENDING_BITS)
      fault('system exceptions are not modelled');
    else this.others.write(offset, value);
  }

  private clearPending(bits: number): void {
    const stillAsserted = this.active.reduce((lines, irq) => lines & ~(1 << irq), this.lines);
    this.pending &= ~bits | stillAsserted;
  }
}
