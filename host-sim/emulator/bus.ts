import type { RP2040 } from 'rp2040js';
import type { Clock } from './clock.ts';
import { fault, hex } from './fault.ts';
import { FlashCache } from './flash-cache.ts';
import {
  Block,
  FLASH_BASE,
  FLASH_BYTES,
  Memory,
  type Registers,
  ROM_BYTES,
  SRAM_BASE,
} from './memory-map.ts';

/** What the APB bridge adds to a load's and a store's two cycles. */
const APB_READ_CYCLES = 2;
const APB_WRITE_CYCLES = 3;
const DPRAM_BYTES = 0x1000;
const FLASH_ALIAS_BITS = 0x03000000;

const enum Region {
  Rom = 0x0,
  Flash = 0x1,
  Sram = 0x2,
  Apb = 0x4,
  Sio = 0xd,
  Ppb = 0xe,
}

const enum Alias {
  None,
  Toggle,
  Set,
  Clear,
}

/** The address space. It refuses what the real bus faults on, and stores that would be silently lost. */
export class Bus {
  /** The boot ROM, and one line past it for the core to rest in. */
  readonly rom = new Memory(new Uint8Array(ROM_BYTES + 8));
  readonly sram: Memory;
  readonly flash: Memory;
  readonly cache = new FlashCache();
  /** Called before each store to SRAM, by the core or by DMA. */
  onStore?: (address: number, sizeBytes: number) => void;
  /** Called before each access to a register, so that devices which run in batches can catch up. */
  beforeRegisterAccess: () => void = () => {};
  /** How long the last `load` waited for flash. */
  stallCycles = 0;
  /** Silicon ignores a store to the ROM, and Kaluma's USB driver makes one through a null pointer. */
  ignoresRomStores = false;

  private readonly blocks = new Map<number, Registers>();
  private readonly dpram: Memory;

  /** `stock` serves every register block that is not given to `attach`. */
  constructor(
    flash: Uint8Array,
    private readonly clock: Clock,
    private readonly stock: RP2040,
    private readonly sramBytes: number,
  ) {
    this.sram = new Memory(new Uint8Array(sramBytes));
    this.flash = new Memory(flash);
    this.dpram = new Memory(stock.usbDPRAM);
  }

  /** Puts a block of registers at `base`. */
  attach(base: number, registers: Registers): void {
    this.blocks.set(base >>> 14, registers);
  }

  /** The memory that holds the instruction at `address`, which is indexed by the address's low 21 bits. */
  fetch(address: number): Uint16Array {
    if ((address - FLASH_BASE) >>> 0 < FLASH_BYTES) {
      this.clock.cyclesLeft -= this.cache.touch(address);
      return this.flash.halves;
    }
    if ((address - SRAM_BASE) >>> 0 < this.sramBytes) return this.sram.halves;
    if (address >>> 0 < this.rom.bytes.length) return this.rom.halves;
    return fault(`there is no code at ${hex(address)}`);
  }

  /** A load by the core, charged what it costs beyond the usual two cycles. */
  read(address: number, sizeBytes: number): number {
    const region = address >>> 28;
    if (region === Region.Sio) this.clock.cyclesLeft++;
    else if (region === Region.Apb) this.clock.cyclesLeft -= APB_READ_CYCLES;
    const value = this.load(address, sizeBytes);
    if (region === Region.Flash) this.clock.cyclesLeft -= this.stallCycles;
    return value;
  }

  /** A store by the core, charged what it costs beyond the usual two cycles. */
  write(address: number, value: number, sizeBytes: number): void {
    const region = address >>> 28;
    if (region === Region.Sio) this.clock.cyclesLeft++;
    else if (region === Region.Apb) this.clock.cyclesLeft -= APB_WRITE_CYCLES;
    this.store(address, value, sizeBytes);
  }

  /** Reads 1, 2 or 4 bytes and takes no time. A word comes back signed. */
  load(address: number, sizeBytes: number): number {
    if (address & (sizeBytes - 1)) fault(`unaligned ${sizeBytes}-byte read at ${hex(address)}`);
    this.stallCycles = 0;
    if ((address - SRAM_BASE) >>> 0 < this.sramBytes) return this.sram.load(address - SRAM_BASE, sizeBytes);
    const flashOffset = (address & ~FLASH_ALIAS_BITS) - FLASH_BASE;
    if (flashOffset >>> 0 < FLASH_BYTES) {
      this.stallCycles = address & FLASH_ALIAS_BITS ? this.cache.miss(address) : this.cache.touch(address);
      return this.flash.load(flashOffset, sizeBytes);
    }
    if (address >>> 0 < ROM_BYTES) return this.rom.load(address, sizeBytes);
    if ((address - Block.USB_DPRAM) >>> 0 < DPRAM_BYTES) return this.dpram.load(address & 0xfff, sizeBytes);
    this.beforeRegisterAccess();
    const word = this.readRegister(address & ~3) | 0;
    this.stallCycles = 0;
    return sizeBytes === 4 ? word : (word >>> (8 * (address & 3))) & (sizeBytes === 2 ? 0xffff : 0xff);
  }

  /** Writes 1, 2 or 4 bytes and takes no time. */
  store(address: number, value: number, sizeBytes: number): void {
    if (address & (sizeBytes - 1)) fault(`unaligned ${sizeBytes}-byte write at ${hex(address)}`);
    if ((address - SRAM_BASE) >>> 0 < this.sramBytes) {
      this.onStore?.(address, sizeBytes);
      this.sram.store(address - SRAM_BASE, value, sizeBytes);
    } else if (address >>> 26 === FLASH_BASE >>> 26) {
      fault(`store to flash at ${hex(address)}`);
    } else if (address >>> 28 === Region.Rom) {
      if (!this.ignoresRomStores) fault(`store to the boot ROM at ${hex(address)}; is it a null pointer?`);
    } else if ((address - Block.USB_DPRAM) >>> 0 < DPRAM_BYTES) {
      this.dpram.store(address & 0xfff, value, sizeBytes);
      this.stock.usbCtrl.DPRAMUpdated(address & 0xffc, this.dpram.load(address & 0xffc, 4));
    } else {
      if (sizeBytes < 4 && address >>> 28 === Region.Ppb) fault(`${hex(address)} takes only whole words`);
      this.beforeRegisterAccess();
      // A narrow store to a register is repeated across the word (datasheet section 2.1.4).
      const lanes = sizeBytes === 2 ? (value & 0xffff) * 0x10001 : (value & 0xff) * 0x1010101;
      this.writeRegister(address & ~3, (sizeBytes === 4 ? value : lanes) | 0);
    }
  }

  private readRegister(address: number): number {
    const offset = address & 0xfff;
    return this.blocks.get(address >>> 14)?.read(offset) ?? this.stockBlock(address).readUint32(offset);
  }

  private writeRegister(address: number, written: number): void {
    const offset = address & 0xfff;
    const alias = address >>> 28 < Region.Sio ? (address >> 12) & 3 : Alias.None;
    const block = this.blocks.get(address >>> 14);
    if (!block) return this.stockBlock(address).writeUint32Atomic(offset, written >>> 0, alias);
    let value = written;
    if (alias === Alias.Toggle) value = block.read(offset) ^ written;
    if (alias === Alias.Set) value = block.read(offset) | written;
    if (alias === Alias.Clear) value = block.read(offset) & ~written;
    block.write(offset, value, written);
  }

  private stockBlock(address: number): ReturnType<RP2040['findPeripheral']> {
    return this.stock.findPeripheral(address) ?? fault(`there is nothing at ${hex(address)}`);
  }
}
