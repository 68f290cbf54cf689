import { fault } from './fault.ts';
import type { FlashCache } from './flash-cache.ts';
import { PlainRegisters, type Registers } from './memory-map.ts';
import { BLOCK_BYTES, type NorFlash, SECTOR_BYTES } from './nor-flash.ts';

/** The SSI's registers, from section 4.10.13 of the datasheet. */
export const Ssi = { CTRLR0: 0x00, SSIENR: 0x08, TXFLR: 0x20, RXFLR: 0x24, SR: 0x28, DR0: 0x60 } as const;
/** The transfer mode in CTRLR0 that execute-in-place needs. */
export const TMOD_EEPROM_READ = 3 << 8;

const SR_TX_NOT_FULL_AND_EMPTY = 0x06;
const SR_RX_NOT_EMPTY = 0x08;
const GPIO_QSPI_SS_CTRL = 0x0c;
const OUTOVER_LOW = 2;
const UNIQUE_ID = [0xe6, 0x60, 0x38, 0xb7, 0x13, 0x5f, 0x2a, 0x21];
const QUAD_ENABLED = 0x02;

const enum FlashCommand {
  PageProgram = 0x02,
  Read = 0x03,
  Status1 = 0x05,
  WriteEnable = 0x06,
  SectorErase = 0x20,
  Status2 = 0x35,
  UniqueId = 0x4b,
  BlockErase = 0xd8,
}

/**
 * The serial interface to flash, and the commands that flash answers on it. The second-stage
 * boot loader, the SDK and the real boot ROM all talk to it.
 */
export class Qspi implements Registers {
  /** IO_QSPI, through which software holds the chip select low. */
  readonly pins: Registers;
  private readonly settings = new PlainRegisters();
  private sent: number[] = [];
  private received: number[] = [];
  private heldSelected = false;
  private writeEnabled = false;

  constructor(
    private readonly flash: NorFlash,
    private readonly cache: FlashCache,
  ) {
    const pinSettings = new PlainRegisters();
    this.pins = {
      read: (offset) => pinSettings.read(offset),
      write: (offset, value) => {
        pinSettings.write(offset, value);
        if (offset !== GPIO_QSPI_SS_CTRL) return;
        this.endCommand();
        this.heldSelected = ((value >> 8) & 3) === OUTOVER_LOW;
      },
    };
    this.write(Ssi.CTRLR0, TMOD_EEPROM_READ);
    this.write(Ssi.SSIENR, 1);
  }

  read(offset: number): number {
    switch (offset) {
      case Ssi.TXFLR:
        return 0;
      case Ssi.RXFLR:
        return this.received.length;
      case Ssi.SR:
        // Left to itself, the chip select rises when the FIFO runs dry, which is what this read waits for.
        if (!this.heldSelected) this.endCommand();
        return SR_TX_NOT_FULL_AND_EMPTY | (this.received.length ? SR_RX_NOT_EMPTY : 0);
      case Ssi.DR0:
        return this.received.shift() ?? 0;
      default:
        return this.settings.read(offset);
    }
  }

  write(offset: number, value: number): void {
    if (offset === Ssi.DR0) {
      if (!this.executesInPlace) this.received.push(this.exchange(value & 0xff));
      return;
    }
    this.settings.write(offset, value);
    if (offset === Ssi.SSIENR && !(value & 1)) this.received = [];
    if (this.executesInPlace && this.flash.busy) fault('flash was mapped again during an erase or a program');
    this.cache.setReadable(this.executesInPlace);
  }

  private get executesInPlace(): boolean {
    const reading = (this.settings.read(Ssi.CTRLR0) & TMOD_EEPROM_READ) === TMOD_EEPROM_READ;
    return reading && (this.settings.read(Ssi.SSIENR) & 1) === 1;
  }

  private get address(): number {
    return (this.sent[1] << 16) | (this.sent[2] << 8) | this.sent[3];
  }

  private exchange(byte: number): number {
    const index = this.sent.push(byte) - 1;
    switch (this.sent[0]) {
      case FlashCommand.Read:
        return index < 4 ? 0 : this.flash.bytes[(this.address + index - 4) % this.flash.bytes.length];
      case FlashCommand.Status1:
        return (this.flash.busy ? 1 : 0) | (this.writeEnabled ? 2 : 0);
      case FlashCommand.Status2:
        return QUAD_ENABLED;
      case FlashCommand.UniqueId:
        return UNIQUE_ID[index - 5] ?? 0;
      default:
        return 0;
    }
  }

  private endCommand(): void {
    const [command] = this.sent;
    if (command === FlashCommand.WriteEnable) this.writeEnabled = true;
    else if (this.writeEnabled && this.sent.length >= 4) {
      if (command === FlashCommand.PageProgram) this.flash.program(this.address, this.sent.slice(4));
      if (command === FlashCommand.SectorErase) this.flash.erase(this.address, SECTOR_BYTES);
      if (command === FlashCommand.BlockErase) this.flash.erase(this.address, BLOCK_BYTES);
      this.writeEnabled = false;
    }
    this.sent = [];
  }
}
