import type { Bus } from './bus.ts';
import type { Alarm, Clock } from './clock.ts';
import { fault, hex } from './fault.ts';
import { Block } from './memory-map.ts';
import { type Spi, type SpiFeeder, Ssp } from './spi.ts';

/** Single bits and field positions of a channel's CTRL, from section 2.5.7 of the datasheet. */
export const Ctrl = {
  EN: 1,
  DATA_SIZE_SHIFT: 2,
  INCR_READ: 1 << 4,
  INCR_WRITE: 1 << 5,
  RING_SIZE_SHIFT: 6,
  RING_SEL: 1 << 10,
  CHAIN_TO_SHIFT: 11,
  TREQ_SHIFT: 15,
  IRQ_QUIET: 1 << 21,
  BSWAP: 1 << 22,
  BUSY: 1 << 24,
} as const;

/** What can pace a channel. */
export const Treq = { SPI0_TX: 16, SPI1_TX: 18, PWM_WRAP0: 24, TIMER0: 59, PERMANENT: 63 } as const;

const PWM_SLICES = 8;
/** Transfers that an unpaced channel makes at a time. */
const BURST_TRANSFERS = 32;

/** What a channel needs of the controller. */
export interface DmaController {
  readonly bus: Bus;
  readonly clock: Clock;
  readonly spis: readonly Spi[];
  /** Cycles between the requests of a pacing timer; `Infinity` if it is stopped. */
  timerPeriodCycles(timer: number): number;
  raiseInterrupt(channel: number): void;
  trigger(channel: number): void;
}

/** One of the twelve channels. */
export class DmaChannel implements SpiFeeder {
  readAddress = 0;
  writeAddress = 0;
  /** What `remaining` becomes at the next trigger. */
  reloadCount = 0;
  remaining = 0;
  control = 0;
  busy = false;
  stallCycles = 0;

  private spi?: Spi;
  private readonly alarm: Alarm;

  constructor(
    private readonly index: number,
    private readonly controller: DmaController,
  ) {
    this.alarm = controller.clock.createAlarm(() => this.runTimed());
  }

  get wordsReady(): number {
    return this.busy && this.control & Ctrl.EN ? this.remaining : 0;
  }

  private get request(): number {
    return (this.control >> Ctrl.TREQ_SHIFT) & 63;
  }

  private get sizeBytes(): number {
    return 1 << ((this.control >> Ctrl.DATA_SIZE_SHIFT) & 3);
  }

  /** Starts the channel, if it is enabled and idle. */
  trigger(): void {
    if (this.busy || !(this.control & Ctrl.EN) || !this.reloadCount) return;
    const { request } = this;
    this.busy = true;
    this.remaining = this.reloadCount;
    if (request === Treq.SPI0_TX || request === Treq.SPI1_TX) {
      const dataRegister = (request === Treq.SPI0_TX ? Block.SPI0 : Block.SPI1) + Ssp.DR;
      if (this.writeAddress !== dataRegister || this.control & Ctrl.INCR_WRITE) {
        fault(
          `DMA channel ${this.index} is paced by an SPI, but does not write to ${hex(dataRegister)} alone`,
        );
      }
      this.spi = this.controller.spis[request === Treq.SPI0_TX ? 0 : 1];
      this.spi.startFeeding(this);
    } else if (request >= Treq.TIMER0) {
      this.resume();
    } else if (request < Treq.PWM_WRAP0 || request >= Treq.PWM_WRAP0 + PWM_SLICES) {
      fault(`DMA request ${request} is not modelled`);
    }
  }

  /** Carries on after the channel has been enabled, or its timer set. */
  resume(): void {
    if (!this.wordsReady) return;
    if (this.spi) return this.spi.resume();
    if (this.request < Treq.TIMER0 || this.alarm.dueCycle !== Infinity) return;
    const now = this.controller.clock.cycles;
    if (this.request === Treq.PERMANENT)
      return this.alarm.setAt(now + Math.min(this.remaining, BURST_TRANSFERS));
    // The timer runs freely, so a channel that starts joins its beat.
    const periodCycles = this.controller.timerPeriodCycles(this.request - Treq.TIMER0);
    if (periodCycles === Infinity) return;
    const beatCycle = Math.ceil((Math.floor(now / periodCycles) + 1) * periodCycles);
    this.alarm.setAt(Math.max(beatCycle, now + 1));
  }

  /** Makes one transfer if `request` is what the channel waits for. */
  pulse(request: number): void {
    if (this.wordsReady && this.request === request) this.transfer();
  }

  /** Stops the channel where it is. */
  stop(): void {
    this.busy = false;
    this.spi?.stopFeeding(this);
    this.spi = undefined;
    this.alarm.cancel();
  }

  take(): number {
    const value = this.readItem();
    this.countTransfer();
    // A narrow write is repeated across the bus, which shows when SPI's words are wider than it.
    return this.sizeBytes === 1 ? value * 0x101 : value;
  }

  private runTimed(): void {
    const transfers = this.request === Treq.PERMANENT ? Math.min(this.wordsReady, BURST_TRANSFERS) : 1;
    let stallCycles = 0;
    for (let done = 0; done < transfers && this.wordsReady; done++) {
      this.transfer();
      stallCycles += this.stallCycles;
    }
    this.resume();
    const { dueCycle } = this.alarm;
    if (this.request === Treq.PERMANENT && dueCycle !== Infinity) this.alarm.setAt(dueCycle + stallCycles);
  }

  private transfer(): void {
    const { control, writeAddress } = this;
    const value = this.readItem();
    if (control & Ctrl.INCR_WRITE)
      this.writeAddress = this.advance(writeAddress, (control & Ctrl.RING_SEL) !== 0);
    this.controller.bus.store(writeAddress, value, this.sizeBytes);
    this.countTransfer();
  }

  private readItem(): number {
    const { control, sizeBytes, readAddress } = this;
    const { bus } = this.controller;
    const value = bus.load(readAddress, sizeBytes);
    this.stallCycles = bus.stallCycles;
    if (control & Ctrl.INCR_READ) this.readAddress = this.advance(readAddress, !(control & Ctrl.RING_SEL));
    if (!(control & Ctrl.BSWAP) || sizeBytes === 1) return value;
    const swapped = ((value & 0x00ff00ff) << 8) | ((value >>> 8) & 0x00ff00ff);
    return sizeBytes === 2 ? swapped : (swapped << 16) | (swapped >>> 16);
  }

  private advance(address: number, inRing: boolean): number {
    const ringBits = inRing ? (this.control >> Ctrl.RING_SIZE_SHIFT) & 15 : 0;
    const movingBits = ringBits ? (1 << ringBits) - 1 : -1;
    return (address & ~movingBits) | ((address + this.sizeBytes) & movingBits);
  }

  private countTransfer(): void {
    if (--this.remaining) return;
    this.stop();
    if (!(this.control & Ctrl.IRQ_QUIET)) this.controller.raiseInterrupt(this.index);
    const next = (this.control >> Ctrl.CHAIN_TO_SHIFT) & 15;
    if (next !== this.index) this.controller.trigger(next);
  }
}
