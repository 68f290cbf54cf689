import { fault, hex } from './fault.ts';
import type { Registers } from './memory-map.ts';

/** What a line costs to fetch: an estimate from the QSPI timing. */
const MISS_CYCLES = 56;
/** 16 kB in two ways of 8-byte lines. */
const CACHE_SETS = 1024;

const FLUSH = 0x04;
const STAT = 0x08;
const STAT_FLUSHED_AND_EMPTY = 3;

/** The execute-in-place cache, and its XIP_CTRL registers. It models time only: data always comes from flash. */
export class FlashCache implements Registers {
  /** The line (an address over 8) in each way of each set, the more recently used first. */
  readonly lines = new Int32Array(2 * CACHE_SETS).fill(-1);
  misses = 0;
  private readable = true;

  /** Reads through the cache, and returns the cycles that the reader waits. */
  touch(address: number): number {
    const { lines } = this;
    const line = address >> 3;
    const recent = (line & (CACHE_SETS - 1)) << 1;
    if (lines[recent] === line) return 0;
    const stallCycles = lines[recent + 1] === line ? 0 : this.miss(address);
    lines[recent + 1] = lines[recent];
    lines[recent] = line;
    return stallCycles;
  }

  /** Reads the flash chip itself, and returns the cycles that the reader waits. */
  miss(address: number): number {
    if (!this.readable)
      fault(`flash was read at ${hex(address)} during an erase, a program or another command`);
    this.misses++;
    return MISS_CYCLES;
  }

  /** Unreadable flash empties the cache, so that a read faults even where a hit would have hidden it. */
  setReadable(readable: boolean): void {
    if (this.readable && !readable) this.lines.fill(-1);
    this.readable = readable;
  }

  read(offset: number): number {
    return offset === STAT ? STAT_FLUSHED_AND_EMPTY : 0;
  }

  write(offset: number): void {
    if (offset === FLUSH) this.lines.fill(-1);
  }
}
