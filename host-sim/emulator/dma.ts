import type { Bus } from './bus.ts';
import type { Clock } from './clock.ts';
import { Ctrl, DmaChannel, type DmaController } from './dma-channel.ts';
import type { Registers } from './memory-map.ts';
import type { Nvic } from './nvic.ts';
import type { Spi } from './spi.ts';

/** Channel 0's registers and the shared ones, from section 2.5.7 of the datasheet. */
export const DmaRegister = {
  READ_ADDR: 0x000,
  WRITE_ADDR: 0x004,
  TRANS_COUNT: 0x008,
  CTRL_TRIG: 0x00c,
  AL1_CTRL: 0x010,
  INTR: 0x400,
  INTE0: 0x404,
  INTF0: 0x408,
  INTS0: 0x40c,
  INTE1: 0x414,
  INTF1: 0x418,
  INTS1: 0x41c,
  TIMER0: 0x420,
  MULTI_CHAN_TRIGGER: 0x430,
  CHAN_ABORT: 0x444,
  N_CHANNELS: 0x448,
} as const;
/** The first of DMA's two interrupts. */
export const DMA_IRQ_0 = 11;
/** The distance between two channels' registers. */
export const CHANNEL_BYTES = 0x40;

const CHANNELS = 12;
const TIMERS = 4;
/** Which of read address, write address, count and control each of a channel's sixteen words is. */
const ALIASES = 'RWNC' + 'CRWN' + 'CNRW' + 'CWNR';

/** The DMA controller. */
export class Dma implements Registers, DmaController {
  private readonly channels: DmaChannel[];
  private readonly timers = new Int32Array(TIMERS);
  private raised = 0;
  private readonly enabled = [0, 0];
  private readonly forced = [0, 0];

  constructor(
    readonly bus: Bus,
    readonly clock: Clock,
    readonly spis: readonly Spi[],
    private readonly nvic: Nvic,
  ) {
    this.channels = Array.from({ length: CHANNELS }, (_, index) => new DmaChannel(index, this));
  }

  /** Stops every channel and clears every interrupt. */
  reset(): void {
    this.channels.forEach((channel, index) => {
      channel.stop();
      this.channels[index] = new DmaChannel(index, this);
    });
    this.timers.fill(0);
    this.enabled.fill(0);
    this.forced.fill(0);
    this.raised = 0;
    this.updateInterrupts();
  }

  /** One request for one transfer, as a PWM slice makes when it wraps. */
  pulse(request: number): void {
    // A channel that another's last transfer chains to waits for the next request.
    for (const channel of this.channels.filter(({ busy }) => busy)) channel.pulse(request);
  }

  timerPeriodCycles(timer: number): number {
    const dividend = this.timers[timer] >>> 16;
    const divisor = this.timers[timer] & 0xffff;
    return dividend && divisor ? Math.max(1, divisor / dividend) : Infinity;
  }

  raiseInterrupt(channel: number): void {
    this.raised |= 1 << channel;
    this.updateInterrupts();
  }

  trigger(channel: number): void {
    this.channels[channel]?.trigger();
  }

  read(offset: number): number {
    if (offset < CHANNELS * CHANNEL_BYTES) {
      const channel = this.channels[offset >> 6];
      const field = ALIASES[(offset >> 2) & 15];
      if (field === 'C') return channel.control | (channel.busy ? Ctrl.BUSY : 0);
      return field === 'R' ? channel.readAddress : field === 'W' ? channel.writeAddress : channel.remaining;
    }
    const line = (offset >> 4) & 1;
    switch (offset) {
      case DmaRegister.INTR:
        return this.raised;
      case DmaRegister.INTE0:
      case DmaRegister.INTE1:
        return this.enabled[line];
      case DmaRegister.INTF0:
      case DmaRegister.INTF1:
        return this.forced[line];
      case DmaRegister.INTS0:
      case DmaRegister.INTS1:
        return this.status(line);
      case DmaRegister.N_CHANNELS:
        return CHANNELS;
      default:
        return this.timers[(offset - DmaRegister.TIMER0) >> 2] ?? 0;
    }
  }

  write(offset: number, value: number, written: number): void {
    if (offset < CHANNELS * CHANNEL_BYTES) return this.writeChannel(offset >> 6, (offset >> 2) & 15, value);
    const line = (offset >> 4) & 1;
    switch (offset) {
      case DmaRegister.INTR:
      case DmaRegister.INTS0:
      case DmaRegister.INTS1:
        this.raised &= ~written;
        break;
      case DmaRegister.INTE0:
      case DmaRegister.INTE1:
        this.enabled[line] = value & 0xffff;
        break;
      case DmaRegister.INTF0:
      case DmaRegister.INTF1:
        this.forced[line] = value & 0xffff;
        break;
      case DmaRegister.MULTI_CHAN_TRIGGER:
        this.channels.forEach((channel, index) => written & (1 << index) && channel.trigger());
        break;
      case DmaRegister.CHAN_ABORT:
        this.channels.forEach((_, index) => written & (1 << index) && this.abort(index));
        break;
      default:
        if ((offset & ~0xf) !== DmaRegister.TIMER0) return;
        this.timers[(offset >> 2) & 3] = value;
        for (const channel of this.channels) channel.resume();
    }
    this.updateInterrupts();
  }

  private writeChannel(index: number, word: number, value: number): void {
    const channel = this.channels[index];
    const field = ALIASES[word];
    if (field === 'R') channel.readAddress = value;
    else if (field === 'W') channel.writeAddress = value;
    else if (field === 'N') channel.reloadCount = value >>> 0;
    else {
      channel.control = value & (Ctrl.BUSY - 1);
      channel.resume();
    }
    if ((word & 3) !== 3) return;
    // Zero in a trigger register is a null trigger: it ends a chain of control blocks.
    if (value) channel.trigger();
    else if (channel.control & Ctrl.IRQ_QUIET) this.raiseInterrupt(index);
  }

  private abort(index: number): void {
    // Erratum RP2040-E13: an aborted channel reports that it has finished.
    if (this.channels[index].busy) this.raised |= 1 << index;
    this.channels[index].stop();
  }

  private status(line: number): number {
    return (this.raised & this.enabled[line]) | this.forced[line];
  }

  private updateInterrupts(): void {
    this.nvic.setLine(DMA_IRQ_0, this.status(0) !== 0);
    this.nvic.setLine(DMA_IRQ_0 + 1, this.status(1) !== 0);
  }
}
