import { type Core, LR, PC } from './core.ts';
import { fault } from './fault.ts';
import { Block, SRAM_BASE, SRAM_BYTES } from './memory-map.ts';
import { BLOCK_BYTES, type NorFlash, PAGE_BYTES, SECTOR_BYTES } from './nor-flash.ts';
import { Ssi, TMOD_EEPROM_READ } from './qspi.ts';
import { DOUBLE_FUNCTIONS, FLOAT_FUNCTIONS, type RomFunction } from './rom-float.ts';

/** Where the ROM's header keeps its 16-bit pointers (datasheet section 2.8.3). */
export const RomHeader = { MAGIC: 0x10, FUNCTIONS: 0x14, DATA: 0x16, LOOKUP: 0x18 } as const;

/** 'M', 'u', 1, then version 3. */
const MAGIC_AND_VERSION = 0x0301754d;
const FIRST_FREE_ADDRESS = 0x100;
const UDF = 0xde00;
const BX_LR = 0x4770;
/** Two traps and the return. */
const STUB_CYCLES = 4;
/** Free for a callee to change, and saved by an interrupt: it holds the cycles that a function still owes. */
const OWED = 12;
const BOOT2_BYTES = 256;
const XIP_FLUSH = 0x04;

/** The checksum that guards the second-stage boot loader (datasheet section 2.8.1.3.1). */
export function boot2Checksum(bytes: Uint8Array): number {
  let checksum = -1;
  for (const byte of bytes) {
    checksum ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) checksum = (checksum << 1) ^ (checksum < 0 ? 0x04c11db7 : 0);
  }
  return checksum;
}

/** Lays out a ROM whose functions are TypeScript, trapped by address. */
class RomBuilder {
  private address = FIRST_FREE_ADDRESS;

  constructor(private readonly core: Core) {}

  /** Adds 16-bit values on a word boundary, and returns their address. */
  addHalves(halves: number[]): number {
    const { address } = this;
    this.core.bus.rom.halves.set(halves, address >> 1);
    this.address = (address + 2 * halves.length + 3) & ~3;
    return address;
  }

  /** Adds a trap that is run again and again until it returns true. Returns a pointer to the function. */
  addLoop(step: () => boolean): number {
    const { registers, traps } = this.core;
    const address = this.addHalves([UDF, BX_LR]);
    traps.set(address, () => step() && (registers[PC] += 2));
    return address | 1;
  }

  /**
   * Adds a function that does its work at once and then spends its cycles, during which it can be
   * interrupted. `run` may add to `OWED`. Returns a pointer to the function.
   */
  addFunction({ cycles, run }: RomFunction): number {
    const { core } = this;
    const { registers, traps, clock } = core;
    const address = this.addHalves([UDF, UDF, BX_LR]);
    traps.set(address, () => {
      registers[OWED] = Math.max(0, cycles - STUB_CYCLES);
      run(core);
      registers[PC] += 2;
    });
    traps.set(address + 2, () => {
      // The trap's own cycle counts toward the debt, except the last time, so that slices do not matter.
      const available = clock.cyclesLeft + 1;
      const owed = registers[OWED];
      if (owed < available) {
        clock.cyclesLeft -= owed;
        registers[PC] += 2;
      } else {
        registers[OWED] = owed - available;
        clock.cyclesLeft = 0;
      }
    });
    return address | 1;
  }

  /** Adds a list of two-letter codes and 16-bit pointers. */
  addLookupTable(entries: Record<string, number>): number {
    const pairs = Object.entries(entries).map(([code, pointer]) => [
      code.charCodeAt(0) | (code.charCodeAt(1) << 8),
      pointer,
    ]);
    return this.addHalves([...pairs.flat(), 0]);
  }

  /** Adds a table of 32-bit pointers to functions. Its length in words lies just before it. */
  addFunctionTable(functions: RomFunction[]): number {
    const pointers = functions.flatMap((romFunction) => [this.addFunction(romFunction), 0]);
    return this.addHalves([0, functions.length, ...pointers]) + 4;
  }
}

function bitFunctions(): Record<string, RomFunction> {
  const unary = (cycles: number, operation: (value: number) => number): RomFunction => ({
    cycles,
    run: ({ registers }) => (registers[0] = operation(registers[0])),
  });
  const digits = (value: number) => [...(value >>> 0).toString(2).padStart(32, '0')];
  return {
    P3: unary(20, (value) => digits(value).filter((digit) => digit === '1').length),
    R3: unary(22, (value) => parseInt(digits(value).reverse().join(''), 2)),
    L3: unary(10, Math.clz32),
    T3: unary(11, (value) => (value ? 31 - Math.clz32(value & -value) : 32)),
  };
}

/** The datasheet gives these no cycles, so they cost about what the real ROM's take on this core. */
function memoryFunctions(): Record<string, RomFunction> {
  const fill = ({ registers, bus }: Core) => {
    const [destination, value, count] = registers;
    for (let index = 0; index < count >>> 0; index++) bus.store(destination + index, value, 1);
    registers[OWED] += count >> 1;
  };
  const copy = ({ registers, bus }: Core) => {
    const [destination, source, count] = registers;
    const byWords = count >= 8 && !((destination ^ source) & 3);
    let owed = byWords ? 20 + ((count * 13) >> 4) : 7 * count;
    for (let index = 0; index < count >>> 0; index++) {
      const byte = bus.load(source + index, 1);
      owed += bus.stallCycles;
      bus.store(destination + index, byte, 1);
    }
    registers[OWED] += owed;
  };
  return {
    MS: { cycles: 36, run: fill },
    S4: { cycles: 28, run: fill },
    MC: { cycles: 13, run: copy },
    C4: { cycles: 6, run: copy },
  };
}

function addFlashFunctions(builder: RomBuilder, core: Core, flash: NorFlash): Record<string, number> {
  const { registers, bus, clock } = core;
  const setMode = (control: number) => () => {
    bus.store(Block.XIP_SSI + Ssi.SSIENR, 0, 4);
    bus.store(Block.XIP_SSI + Ssi.CTRLR0, control, 4);
    bus.store(Block.XIP_SSI + Ssi.SSIENR, 1, 4);
  };
  /** Works through the range at r0 whose length is in `countRegister`; `start` begins a piece and gives its size. */
  const addRangeLoop = (countRegister: number, unitBytes: number, start: (offset: number) => number) =>
    builder.addLoop(() => {
      if (flash.busy) {
        clock.cyclesLeft = Math.min(clock.cyclesLeft, 0);
        return false;
      }
      if (registers[countRegister] === 0) return true;
      if ((registers[0] | registers[countRegister]) & (unitBytes - 1)) {
        fault(`the boot ROM erases and programs in aligned units, here of ${unitBytes} bytes`);
      }
      if (bus.load(Block.XIP_SSI + Ssi.CTRLR0, 4) & TMOD_EEPROM_READ) {
        fault('flash was told to erase or program while it was still mapped');
      }
      const sizeBytes = start(registers[0] >>> 0);
      registers[0] += sizeBytes;
      registers[countRegister] -= sizeBytes;
      return false;
    });
  return {
    IF: builder.addFunction({ cycles: 50, run: () => {} }),
    EX: builder.addFunction({ cycles: 13_000, run: setMode(0) }),
    CX: builder.addFunction({ cycles: 40, run: setMode(TMOD_EEPROM_READ) }),
    // A flush visits each of the cache's sets in turn.
    FC: builder.addFunction({ cycles: 1050, run: () => bus.store(Block.XIP_CTRL + XIP_FLUSH, 1, 4) }),
    RE: addRangeLoop(1, SECTOR_BYTES, (offset) => {
      const wholeBlock =
        registers[2] === BLOCK_BYTES && offset % BLOCK_BYTES === 0 && registers[1] >= BLOCK_BYTES;
      const sizeBytes = wholeBlock ? BLOCK_BYTES : SECTOR_BYTES;
      flash.erase(offset, sizeBytes);
      return sizeBytes;
    }),
    RP: addRangeLoop(2, PAGE_BYTES, (offset) => {
      flash.program(
        offset,
        Array.from({ length: PAGE_BYTES }, (_, index) => bus.load(registers[1] + index, 1)),
      );
      registers[1] += PAGE_BYTES;
      return PAGE_BYTES;
    }),
  };
}

/** Checks the second-stage boot loader and runs it from the top of SRAM. */
function startBoot2({ registers, bus }: Core): boolean {
  const boot2 = bus.flash.bytes.subarray(0, BOOT2_BYTES);
  if (boot2Checksum(boot2.subarray(0, BOOT2_BYTES - 4)) !== bus.flash.load(BOOT2_BYTES - 4, 4)) {
    fault('flash holds no valid second-stage boot loader, so a board would start in BOOTSEL mode');
  }
  bus.sram.bytes.set(boot2, SRAM_BYTES - BOOT2_BYTES);
  registers[LR] = 0;
  registers[PC] = SRAM_BASE + SRAM_BYTES - BOOT2_BYTES;
  return false;
}

function lookUp({ registers, bus }: Core): void {
  let entry = registers[0];
  for (; bus.load(entry, 2) && bus.load(entry, 2) !== registers[1]; entry += 4) registers[OWED] += 10;
  registers[0] = bus.load(entry, 2) && bus.load(entry + 2, 2);
}

/** Fills the core's ROM with a stand-in for Raspberry Pi's, written from section 2.8 of the datasheet. */
export function installStandInRom(core: Core, flash: NorFlash): void {
  const builder = new RomBuilder(core);
  const { rom } = core.bus;
  const plainFunctions = Object.entries({ ...bitFunctions(), ...memoryFunctions() });
  const functions = builder.addLookupTable({
    ...Object.fromEntries(
      plainFunctions.map(([code, romFunction]) => [code, builder.addFunction(romFunction)]),
    ),
    ...addFlashFunctions(builder, core, flash),
    UB: builder.addLoop(() => fault('the program rebooted into BOOTSEL mode')),
  });
  const floats = builder.addFunctionTable(FLOAT_FUNCTIONS);
  const data = builder.addLookupTable({
    SF: floats,
    FZ: floats - 2,
    SD: builder.addFunctionTable(DOUBLE_FUNCTIONS),
  });
  rom.store(0, SRAM_BASE + SRAM_BYTES - BOOT2_BYTES, 4);
  rom.store(
    4,
    builder.addLoop(() => startBoot2(core)),
    4,
  );
  rom.store(RomHeader.MAGIC, MAGIC_AND_VERSION, 4);
  rom.store(RomHeader.FUNCTIONS, functions, 2);
  rom.store(RomHeader.DATA, data, 2);
  rom.store(RomHeader.LOOKUP, builder.addFunction({ cycles: 12, run: lookUp }), 2);
}
