import type { RP2040 } from 'rp2040js';
import { Div, type Divider } from './divider.ts';
import type { Registers } from './memory-map.ts';

/** SIO's GPIO registers, from section 2.3.1.7 of the datasheet. */
export const SioRegister = {
  GPIO_IN: 0x04,
  GPIO_HI_IN: 0x08,
  GPIO_OUT_SET: 0x14,
  GPIO_OUT_CLR: 0x18,
  GPIO_OE_SET: 0x24,
} as const;

/** Flash's chip select reads high: BOOTSEL is not pressed. */
const BOOTSEL_RELEASED = 2;

/** The single-cycle I/O block: rp2040js's, but with our divider. */
export class Sio implements Registers {
  /** Called before the pins are read. */
  onGpioRead: () => void = () => {};

  constructor(
    private readonly stock: RP2040['sio'],
    private readonly divider: Divider,
  ) {}

  read(offset: number): number {
    if (offset >= Div.UDIVIDEND && offset <= Div.CSR) return this.divider.read(offset);
    if (offset === SioRegister.GPIO_HI_IN) return BOOTSEL_RELEASED;
    if (offset === SioRegister.GPIO_IN) this.onGpioRead();
    return this.stock.readUint32(offset);
  }

  write(offset: number, value: number): void {
    if (offset >= Div.UDIVIDEND && offset <= Div.CSR) this.divider.write(offset, value);
    else this.stock.writeUint32(offset, value >>> 0);
  }
}
