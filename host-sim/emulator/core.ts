import type { Bus } from './bus.ts';
import type { Clock } from './clock.ts';
import type { Divider } from './divider.ts';
import { fault, hex } from './fault.ts';
import { HARD_FAULT, type Nvic } from './nvic.ts';
import { runThumb } from './thumb.ts';

/** Indexes into `Core.registers`. */
export const SP = 13;
/** The link register's index. */
export const LR = 14;
/** The program counter's index. Between instructions it holds the address of the next one. */
export const PC = 15;

/** The high byte of a breakpoint. With no debugger attached, it is a HardFault. */
const BKPT = 0xbe;
const ENTRY_CYCLES = 15;
/** Unstacking, beyond the branch that asks for it. */
const RETURN_CYCLES = 11;
const STACKED_REGISTERS = [0, 1, 2, 3, 12, LR, PC];
const FRAME_BYTES = 32;
const THUMB_BIT = 1 << 24;
const FRAME_WAS_ALIGNED = 1 << 9;
const RETURN_TO_HANDLER = 0xfffffff1 | 0;
const RETURN_TO_THREAD = 0xfffffff9 | 0;

const enum Special {
  LastStatus = 7,
  MSP = 8,
  PRIMASK = 16,
  CONTROL = 20,
}

/** Some code, and what to call when the core has come to it by BX, BLX, POP or a return from an interrupt. */
export interface BranchWatch {
  start: number;
  sizeBytes: number;
  onArrival(): void;
}

const NO_WATCH: BranchWatch = { start: 0, sizeBytes: 0, onArrival() {} };

/**
 * A Cortex-M0+ on its main stack: its state, its interrupts and its rare instructions.
 * `runThumb` does the common ones.
 */
export class Core {
  readonly registers = new Int32Array(16);
  /** N, Z, C and V, in bits 3 to 0. */
  flags = 0;
  interruptsMasked = false;
  /** The line (an address over 8) from which the last instruction came, or -1. */
  fetchedLine = -1;
  /** The memory that holds `fetchedLine`. */
  code: Uint16Array;
  /** What to do at each undefined instruction that stands for TypeScript, by its address. */
  readonly traps = new Map<number, () => void>();
  /** What `watchNextBranch` is waiting for. */
  branchWatch = NO_WATCH;

  private sleep: 'none' | 'event' | 'interrupt' = 'none';
  private eventSeen = false;

  constructor(
    readonly bus: Bus,
    readonly clock: Clock,
    private readonly nvic: Nvic,
    private readonly divider: Divider,
  ) {
    this.code = bus.rom.halves;
  }

  /** Runs to the end of the clock's slice. A sleeping core skips straight there. */
  run(): void {
    const { clock } = this;
    while (clock.cyclesLeft > 0) {
      const irq = this.nvic.next();
      if (irq >= 0 && !this.interruptsMasked) this.enterHandler(irq);
      else if (irq >= 0 && this.sleep === 'interrupt') this.sleep = 'none';
      if (this.sleep !== 'none') clock.cyclesLeft = 0;
      else runThumb(this);
    }
  }

  /** Replaces the watch, which ends at its first arrival and takes no emulated time. Call it from an alarm or between runs. */
  watchNextBranch(watch = NO_WATCH): void {
    this.branchWatch = watch;
  }

  /** Branches as BX does, where bit 0 must be set and a handler may be returning. */
  branchExchange(target: number): void {
    if (target >>> 28 === 0xf && this.nvic.active.length) this.leaveHandler(target);
    else if (target & 1) this.registers[PC] = target & ~1;
    else fault(`branch to ${hex(target)} without the Thumb bit`);
    const watch = this.branchWatch;
    if ((this.registers[PC] - watch.start) >>> 0 >= watch.sizeBytes) return;
    this.branchWatch = NO_WATCH;
    watch.onArrival();
  }

  /** Runs the 16-bit instruction at PC that `runThumb` does not know. Its first cycle is already charged. */
  runRare(opcode: number): void {
    const { registers } = this;
    const trap = opcode >> 8 === 0xde && this.traps.get(registers[PC]);
    if (trap) return trap();
    if (opcode >> 8 === BKPT) {
      if (this.handlesHardFault()) return this.enterHandler(HARD_FAULT);
      fault(
        'the core reached a breakpoint: a panic or a HardFault, which in Kaluma means it ran out of heap',
      );
    }
    if ((opcode & 0xffef) === 0xb662) this.interruptsMasked = (opcode & 0x10) !== 0;
    else if (opcode === 0xbf20) this.waitForEvent();
    else if (opcode === 0xbf30) this.wait('interrupt');
    else if (opcode === 0xbf40) this.eventSeen = true;
    else if ((opcode & 0xff0f) !== 0xbf00) fault(`undefined or unmodelled instruction ${hex(opcode)}`);
    registers[PC] += 2;
  }

  /** Runs MSR, MRS or a barrier at PC. Its first cycle is already charged. */
  runRareWide(first: number, second: number): void {
    const { registers } = this;
    if ((first & 0xfff0) === 0xf380 && second >> 8 === 0x88) {
      this.writeSpecial(second & 0xff, registers[first & 15]);
    } else if (first === 0xf3ef && second >> 12 === 8) {
      registers[(second >> 8) & 15] = this.readSpecial(second & 0xff);
    } else if (first !== 0xf3bf || (second & 0xffc0) !== 0x8f40) {
      fault(`undefined instruction ${hex((first << 16) | second)}`);
    }
    this.clock.cyclesLeft -= 2;
    registers[PC] += 4;
  }

  /** Kaluma's own handler is one more breakpoint, and a fault within a handler locks the core up. */
  private handlesHardFault(): boolean {
    const { bus, nvic } = this;
    const handler = bus.load(nvic.vectorTable + 4 * (16 + HARD_FAULT), 4);
    if (!(handler & 1) || nvic.active.includes(HARD_FAULT)) return false;
    return bus.load(handler, 1) !== BKPT;
  }

  private waitForEvent(): void {
    if (this.eventSeen) this.clock.cyclesLeft--;
    else this.wait('event');
    this.eventSeen = false;
  }

  private wait(reason: 'event' | 'interrupt'): void {
    this.clock.cyclesLeft--;
    this.sleep = reason;
  }

  private readSpecial(register: number): number {
    if (register <= Special.LastStatus) {
      return (register & 4 ? 0 : this.flags << 28) | (register & 1 ? this.nvic.exceptionNumber : 0);
    }
    if (register === Special.MSP) return this.registers[SP];
    return register === Special.PRIMASK && this.interruptsMasked ? 1 : 0;
  }

  private writeSpecial(register: number, value: number): void {
    if (register <= Special.LastStatus) {
      if (!(register & 4)) this.flags = value >>> 28;
    } else if (register === Special.MSP) this.registers[SP] = value & ~3;
    else if (register === Special.PRIMASK) this.interruptsMasked = (value & 1) === 1;
    else if (register !== Special.CONTROL || value) fault('the process stack is not modelled');
  }

  private enterHandler(irq: number): void {
    const { registers, bus, nvic } = this;
    const handler = bus.load(nvic.vectorTable + 4 * (16 + irq), 4);
    if (!(handler & 1)) fault(`the handler of interrupt ${irq}, ${hex(handler)}, is without the Thumb bit`);
    const alignment = registers[SP] & 4 ? FRAME_WAS_ALIGNED : 0;
    const frame = (registers[SP] - FRAME_BYTES) & ~7;
    STACKED_REGISTERS.forEach((register, index) => bus.store(frame + 4 * index, registers[register], 4));
    bus.store(frame + 28, (this.flags << 28) | THUMB_BIT | alignment | nvic.exceptionNumber, 4);
    registers[SP] = frame;
    registers[LR] = nvic.active.length ? RETURN_TO_HANDLER : RETURN_TO_THREAD;
    registers[PC] = handler & ~1;
    nvic.enter(irq);
    this.divider.enterHandler();
    this.sleep = 'none';
    this.clock.cyclesLeft -= ENTRY_CYCLES;
  }

  private leaveHandler(target: number): void {
    const { registers, bus, nvic } = this;
    if (target !== (nvic.active.length > 1 ? RETURN_TO_HANDLER : RETURN_TO_THREAD)) {
      fault(`a handler returned to ${hex(target)}, which is not where it came from`);
    }
    this.divider.leaveHandler();
    nvic.leave();
    const frame = registers[SP];
    const status = bus.load(frame + 28, 4);
    if (!(status & THUMB_BIT)) fault('a handler returned to a stack frame without the Thumb bit');
    STACKED_REGISTERS.forEach((register, index) => (registers[register] = bus.load(frame + 4 * index, 4)));
    registers[SP] = frame + FRAME_BYTES + (status & FRAME_WAS_ALIGNED ? 4 : 0);
    this.flags = status >>> 28;
    this.eventSeen = true;
    this.clock.cyclesLeft -= RETURN_CYCLES;
  }
}
