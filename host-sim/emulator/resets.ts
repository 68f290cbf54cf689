import type { Registers } from './memory-map.ts';

/** Bits of the RESET register, from section 2.14.3 of the datasheet. */
export const ResetBit = {
  DMA: 1 << 2,
  PWM: 1 << 14,
  SPI0: 1 << 16,
  SPI1: 1 << 17,
  UART0: 1 << 22,
  UART1: 1 << 23,
} as const;

const RESET = 0x0;
const RESET_DONE = 0x8;
const EVERY_BLOCK = 0x1ffffff;

/** The reset controller. Everything starts out of reset. */
export class Resets implements Registers {
  private held = 0;

  /** `onChange` is told of each bit of `ResetBit` that changes. */
  constructor(private readonly onChange: (bit: number, held: boolean) => void) {}

  read(offset: number): number {
    return offset === RESET ? this.held : offset === RESET_DONE ? ~this.held & EVERY_BLOCK : 0;
  }

  write(offset: number, value: number): void {
    if (offset !== RESET) return;
    const changed = this.held ^ value;
    this.held = value & EVERY_BLOCK;
    for (const bit of Object.values(ResetBit)) if (changed & bit) this.onChange(bit, (value & bit) !== 0);
  }
}
