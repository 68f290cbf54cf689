import { type Alarm, type Clock, CLOCK_HERTZ } from './clock.ts';
import { fault } from './fault.ts';
import type { Registers } from './memory-map.ts';

/** The PL022's registers, from section 4.4.4 of the datasheet. */
export const Ssp = { CR0: 0x00, CR1: 0x04, DR: 0x08, SR: 0x0c, CPSR: 0x10, DMACR: 0x24 } as const;
/** The enable bit of CR1. */
export const SSE = 2;
/** The bit of DMACR that lets DMA feed the FIFO. */
export const TXDMAE = 2;
/** The bit of SR that is set while a word is on the wire or queued. */
export const BSY = 0x10;

const FIFO_WORDS = 8;
const SPO = 0x40;
const SPH = 0x80;
/** Words that may leave the wire before anyone works out that they have. */
const BATCH_WORDS = 32;

/** What hangs on the wire. */
export interface SpiDevice {
  setFormat(hertz: number, mode: number): void;
  takeWord(word: number, bits: number): void;
}

/** A DMA channel that this SPI paces. */
export interface SpiFeeder {
  /** Words that it is ready to send. */
  readonly wordsReady: number;
  /** How long the last `take` waited for flash. */
  readonly stallCycles: number;
  take(): number;
}

/**
 * An SPI controller as a sender, with the time that each word takes. It runs in batches, and
 * `catchUp` brings it to the present before anything can look at it.
 */
export class Spi implements Registers {
  device?: SpiDevice;
  private feeder?: SpiFeeder;
  private inReset = false;
  private control0 = 0;
  private control1 = 0;
  private prescale = 0;
  private dmaControl = 0;
  private wordBits = 1;
  private wordCycles = 0;

  /** A ring of the word on the wire and those behind it, with the cycle at which each will be through. */
  private readonly words = new Int32Array(16);
  private readonly endCycles = new Float64Array(16);
  private first = 0;
  private count = 0;
  private receivedWords = 0;
  private feederFreeCycle = 0;
  private feeding = false;
  private readonly alarm: Alarm;

  constructor(
    private readonly name: string,
    private readonly clock: Clock,
  ) {
    this.alarm = clock.createAlarm(() => {
      this.catchUp();
      this.setAlarm();
    });
  }

  /** Whether a word is on the wire or queued. */
  get busy(): boolean {
    return this.count > 0;
  }

  /** Holds it in reset, or lets it go. A channel that was feeding it stays stalled. */
  setReset(inReset: boolean): void {
    this.inReset = inReset;
    if (inReset)
      this.control0 = this.control1 = this.prescale = this.dmaControl = this.count = this.receivedWords = 0;
  }

  /** Starts to take words from a channel that has just been triggered. */
  startFeeding(feeder: SpiFeeder): void {
    this.checkEnabled();
    if (!(this.dmaControl & TXDMAE)) fault(`DMA was started to ${this.name} without its DMA enable bit`);
    if (this.feeder && this.feeder !== feeder) fault(`two DMA channels feed ${this.name} at once`);
    this.feeder = feeder;
    this.resume();
  }

  /** Forgets a channel that has finished or been aborted. */
  stopFeeding(feeder: SpiFeeder): void {
    if (this.feeder === feeder) this.feeder = undefined;
  }

  /** Carries on after the channel or the controller has been enabled. */
  resume(): void {
    this.refill(this.clock.cycles);
    this.setAlarm();
  }

  /** Delivers every word that has left the wire by now. */
  catchUp(): void {
    if (!this.count || !(this.control1 & SSE)) return;
    const now = this.clock.cycles;
    while (this.count && this.endCycles[this.first] <= now) {
      const { first } = this;
      this.first = (first + 1) & 15;
      this.count--;
      if (this.receivedWords < FIFO_WORDS) this.receivedWords++;
      this.device?.takeWord(this.words[first], this.wordBits);
      this.refill(this.endCycles[first]);
    }
  }

  read(offset: number): number {
    const { count, receivedWords } = this;
    switch (offset) {
      case Ssp.CR0:
        return this.control0;
      case Ssp.CR1:
        return this.control1;
      case Ssp.CPSR:
        return this.prescale;
      case Ssp.DMACR:
        return this.dmaControl;
      case Ssp.DR:
        if (receivedWords) this.receivedWords--;
        return 0;
      case Ssp.SR: {
        const transmit = (count <= 1 ? 1 : 0) | (count <= FIFO_WORDS ? 2 : 0);
        const receive = (receivedWords ? 4 : 0) | (receivedWords === FIFO_WORDS ? 8 : 0);
        return transmit | receive | (count ? BSY : 0);
      }
      default:
        return 0;
    }
  }

  write(offset: number, value: number): void {
    if (offset === Ssp.DR) {
      this.checkEnabled();
      if (this.count > FIFO_WORDS) fault(`a word was lost: ${this.name}'s FIFO was full`);
      this.queue(value, this.clock.cycles);
      return this.setAlarm();
    }
    if (this.inReset) return;
    if (offset === Ssp.CR0) this.setControl0(value & 0xffff);
    if (offset === Ssp.CR1) this.setControl1(value & 15);
    if (offset === Ssp.CPSR) this.setPrescale(value & 0xfe);
    if (offset === Ssp.DMACR) this.dmaControl = value & 3;
    this.resume();
  }

  private checkEnabled(): void {
    if (this.inReset) fault(`${this.name} was told to send while in reset`);
    if (!(this.control1 & SSE)) fault(`${this.name} was told to send while disabled`);
  }

  private checkFormatMayChange(): void {
    if (this.busy) fault(`${this.name}'s word size or format was changed while it was busy`);
    if (this.control1 & SSE) fault(`${this.name}'s format was changed while it was enabled`);
  }

  private setControl0(value: number): void {
    if (value !== this.control0) this.checkFormatMayChange();
    this.control0 = value;
  }

  private setPrescale(value: number): void {
    if (value !== this.prescale) this.checkFormatMayChange();
    this.prescale = value;
  }

  private setControl1(value: number): void {
    const enabling = value & ~this.control1 & SSE;
    this.control1 = value;
    if (!enabling) return;
    if (this.busy) fault(`${this.name} was disabled while it was busy, which cut a word short`);
    const { control0 } = this;
    const bitCycles = this.prescale * ((control0 >> 8) + 1);
    this.wordBits = (control0 & 15) + 1;
    // With SPH clear the controller pulses its own chip select between words, which takes longer.
    this.wordCycles = bitCycles * (this.wordBits + (control0 & SPH ? 0.5 : 1.5));
    this.device?.setFormat(CLOCK_HERTZ / bitCycles, (control0 & SPO ? 2 : 0) | (control0 & SPH ? 1 : 0));
  }

  private queue(word: number, readyCycle: number): void {
    if (!this.wordCycles || this.wordBits < 4)
      fault(`${this.name} was told to send with no clock or word size set`);
    const index = (this.first + this.count) & 15;
    const startCycle = this.count++ ? Math.max(readyCycle, this.endCycles[(index - 1) & 15]) : readyCycle;
    this.words[index] = word & ((1 << this.wordBits) - 1);
    this.endCycles[index] = startCycle + this.wordCycles;
  }

  private refill(cycle: number): void {
    // The last word of one channel may chain to another, which asks to start while this loop runs.
    if (this.feeding || !(this.control1 & SSE) || !(this.dmaControl & TXDMAE)) return;
    this.feeding = true;
    while (this.count <= FIFO_WORDS && this.feeder?.wordsReady) {
      const { feeder } = this;
      const word = feeder.take();
      this.feederFreeCycle = Math.max(this.feederFreeCycle, cycle) + feeder.stallCycles;
      this.queue(word, this.feederFreeCycle);
    }
    this.feeding = false;
  }

  /** Wakes up when the channel's last word enters the FIFO, since that raises its interrupt. */
  private setAlarm(): void {
    if (this.feeding || !this.count || !(this.control1 & SSE)) return;
    const wordsReady = this.dmaControl & TXDMAE ? (this.feeder?.wordsReady ?? 0) : 0;
    const words = Math.min(wordsReady || this.count, BATCH_WORDS);
    this.alarm.setAt(this.endCycles[this.first] + (words - 1) * this.wordCycles);
  }
}
