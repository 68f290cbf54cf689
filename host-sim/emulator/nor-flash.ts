import { type Alarm, type Clock, CYCLES_PER_MS } from './clock.ts';
import { fault, hex } from './fault.ts';

/** The unit of erasing. */
export const SECTOR_BYTES = 4096;
/** The unit of programming. */
export const PAGE_BYTES = 256;
/** The larger unit of erasing. */
export const BLOCK_BYTES = 0x10000;

/** How long the flash chip takes. */
export interface FlashTimes {
  sectorEraseMs: number;
  blockEraseMs: number;
  pageProgramMs: number;
}

/** A W25Q16's typical times. */
export const TYPICAL_FLASH_TIMES: FlashTimes = { sectorEraseMs: 45, blockEraseMs: 150, pageProgramMs: 0.4 };
/** A W25Q16's longest times. */
export const WORST_FLASH_TIMES: FlashTimes = { sectorEraseMs: 400, blockEraseMs: 2000, pageProgramMs: 3 };

interface Operation {
  offset: number;
  /** What the bytes from `offset` on will be. */
  result: Uint8Array;
  startCycle: number;
}

/** The flash chip: erasing sets bits, programming only clears them, and both take time. */
export class NorFlash {
  /** Called when an erase or a program starts. */
  onStart: () => void = () => {};
  private operation?: Operation;
  private readonly alarm: Alarm;

  constructor(
    readonly bytes: Uint8Array,
    private readonly clock: Clock,
    private readonly times: FlashTimes,
  ) {
    this.alarm = clock.createAlarm(() => {
      if (this.operation) this.bytes.set(this.operation.result, this.operation.offset);
      this.operation = undefined;
    });
  }

  /** Whether an erase or a program is under way. */
  get busy(): boolean {
    return this.operation !== undefined;
  }

  /** Starts to erase the sector or the block that holds `offset`. */
  erase(offset: number, sizeBytes: number): void {
    const durationMs = sizeBytes === SECTOR_BYTES ? this.times.sectorEraseMs : this.times.blockEraseMs;
    this.start(offset - (offset % sizeBytes), new Uint8Array(sizeBytes).fill(0xff), durationMs);
  }

  /** Starts to program a page. Data that runs past its end wraps to its start, as on the real part. */
  program(offset: number, data: ArrayLike<number>): void {
    const pageOffset = offset - (offset % PAGE_BYTES);
    const result = Uint8Array.from(this.bytes.subarray(pageOffset, pageOffset + PAGE_BYTES));
    for (let index = 0; index < data.length; index++) result[(offset + index) % PAGE_BYTES] &= data[index];
    this.start(pageOffset, result, this.times.pageProgramMs);
  }

  /** Abandons the operation. Each bit that it was to change has done so with a chance equal to its progress. */
  losePower(random: () => number): void {
    if (!this.operation) return;
    const { startCycle } = this.operation;
    this.tear(this.bytes, (this.clock.cycles - startCycle) / (this.alarm.dueCycle - startCycle), random);
    this.operation = undefined;
    this.alarm.cancel();
  }

  /** A copy of the flash as `losePower` would leave it at that progress, from 0 to 1. The operation goes on. */
  torn(progress: number, random: () => number): Uint8Array {
    const bytes = this.bytes.slice();
    this.tear(bytes, progress, random);
    return bytes;
  }

  private tear(bytes: Uint8Array, progress: number, random: () => number): void {
    if (!this.operation) return;
    const { offset, result } = this.operation;
    result.forEach((wanted, index) => {
      for (let bit = 1; bit < 0x100; bit <<= 1) {
        if (random() / 2 ** 32 < progress) bytes[offset + index] ^= (bytes[offset + index] ^ wanted) & bit;
      }
    });
  }

  private start(offset: number, result: Uint8Array, durationMs: number): void {
    if (this.busy) fault('flash was told to erase or program while it was busy');
    if (offset + result.length > this.bytes.length)
      fault(`flash has no offset ${hex(offset)} to erase or program`);
    this.operation = { offset, result, startCycle: this.clock.cycles };
    this.alarm.setAt(this.clock.cycles + Math.ceil(durationMs * CYCLES_PER_MS));
    this.onStart();
  }
}
