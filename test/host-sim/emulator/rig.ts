import { readFileSync } from 'node:fs';
import { Chip } from '../../../host-sim/emulator/chip.ts';
import { Ctrl } from '../../../host-sim/emulator/dma-channel.ts';
import { CHANNEL_BYTES, DmaRegister } from '../../../host-sim/emulator/dma.ts';
import { Block, FLASH_BASE, SRAM_BASE } from '../../../host-sim/emulator/memory-map.ts';
import { Ppb } from '../../../host-sim/emulator/nvic.ts';
import type { Board } from '../../../runtime/core/board/board.ts';

/** The default board. */
export const PICOPAD: Board = JSON.parse(
  readFileSync(new URL('../../../boards/picopad.json', import.meta.url), 'utf8'),
);

/** Free SRAM for a test's code. */
export const CODE = SRAM_BASE + 0x1000;
/** Free SRAM for a test's data. */
export const DATA = SRAM_BASE + 0x8000;

/** Encodings of the few Thumb instructions that the tests are written in. Offsets are in bytes. */
export const op = {
  nop: 0xbf00,
  wfi: 0xbf30,
  cpsid: 0xb672,
  cpsie: 0xb662,
  bkpt: 0xbe00,
  return: 0x4770,
  pushLr: 0xb500,
  popPc: 0xbd00,
  bx: (target: number) => 0x4700 | (target << 3),
  blx: (target: number) => 0x4780 | (target << 3),
  /** `instructions` counts from this one. */
  b: (instructions: number) => 0xe000 | ((instructions - 2) & 0x7ff),
  bne: (instructions: number) => 0xd100 | ((instructions - 2) & 0xff),
  movs: (target: number, value: number) => 0x2000 | (target << 8) | value,
  adds: (target: number, value: number) => 0x3000 | (target << 8) | value,
  subs: (target: number, value: number) => 0x3800 | (target << 8) | value,
  lsls: (target: number, source: number, bits: number) => (bits << 6) | (source << 3) | target,
  ldr: (target: number, base: number, offset = 0) => 0x6800 | (offset << 4) | (base << 3) | target,
  str: (source: number, base: number, offset = 0) => 0x6000 | (offset << 4) | (base << 3) | source,
  ldrh: (target: number, base: number) => 0x8800 | (base << 3) | target,
  strh: (source: number, base: number) => 0x8000 | (base << 3) | source,
  strb: (source: number, base: number) => 0x7000 | (base << 3) | source,
  ldm: (base: number, list: number) => 0xc800 | (base << 8) | list,
  stm: (base: number, list: number) => 0xc000 | (base << 8) | list,
};

/** Instructions that put any constant in a register. */
export function constant(target: number, value: number): number[] {
  const rest = [16, 8, 0].flatMap((shift) => [
    op.lsls(target, target, 8),
    op.adds(target, (value >> shift) & 0xff),
  ]);
  return [op.movs(target, value >>> 24), ...rest];
}

/** Puts 16-bit values in SRAM or flash, and returns their address. */
export function place(chip: Chip, halves: ArrayLike<number>, address = CODE): number {
  if (address >= SRAM_BASE) chip.bus.sram.halves.set(halves, (address - SRAM_BASE) / 2);
  else chip.bus.flash.halves.set(halves, (address - FLASH_BASE) / 2);
  return address;
}

/** Runs instructions, and a return, from SRAM. */
export function run(code: number[], parameters: number[] = [], chip = new Chip()): number {
  return chip.callFunction(place(chip, [...code, op.return]), parameters);
}

/** The cycles that `action` takes. */
export function cyclesOf(chip: Chip, action: () => unknown): number {
  const before = chip.cycles;
  action();
  return chip.cycles - before;
}

/** Enables an interrupt with the given instructions, and a return, as its handler. */
export function setHandler(chip: Chip, irq: number, code: number[], priority = 0x80): void {
  const priorities = Block.PPB + Ppb.IPR + (irq & ~3);
  chip.write(SRAM_BASE + 4 * (16 + irq), place(chip, [...code, op.return], CODE + 0x200 * (irq + 1)) | 1);
  chip.write(priorities, chip.read(priorities) | (priority << (8 * (irq & 3))));
  chip.write(Block.PPB + Ppb.ISER, 1 << irq);
}

/** Instructions that make an interrupt pending. They change r2 and r3. */
export function pend(irq: number): number[] {
  return [...constant(2, Block.PPB + Ppb.ISPR), ...constant(3, 1 << irq), op.str(3, 2)];
}

/** A DMA transfer of 16-bit items. */
export interface Transfer {
  from: number;
  to: number;
  count: number;
  request: number;
  channel?: number;
  chainTo?: number;
  flags?: number;
  /** Sets the channel up without starting it. */
  waiting?: boolean;
}

/** Programs a DMA channel. */
export function startDma(chip: Chip, transfer: Transfer): void {
  const { from, to, count, request, channel = 0, chainTo = channel, flags = 0, waiting } = transfer;
  const base = Block.DMA + channel * CHANNEL_BYTES;
  const routing = (chainTo << Ctrl.CHAIN_TO_SHIFT) | (request << Ctrl.TREQ_SHIFT);
  chip.write(base + DmaRegister.READ_ADDR, from);
  chip.write(base + DmaRegister.WRITE_ADDR, to);
  chip.write(base + DmaRegister.TRANS_COUNT, count);
  chip.write(
    base + (waiting ? DmaRegister.AL1_CTRL : DmaRegister.CTRL_TRIG),
    Ctrl.EN | (1 << Ctrl.DATA_SIZE_SHIFT) | Ctrl.INCR_READ | routing | flags,
  );
}

/** The transfers that a channel has yet to make. */
export function dmaRemaining(chip: Chip, channel = 0): number {
  return chip.read(Block.DMA + channel * CHANNEL_BYTES + DmaRegister.TRANS_COUNT);
}
