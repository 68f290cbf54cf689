// What can be seen of JerryScript from outside.
import { COLLECTOR_RANGES, DATA } from '../../firmware/kaluma/addresses.ts';
import type { Chip } from '../../host-sim/emulator/chip.ts';
import { SRAM_BASE, SRAM_BYTES } from '../../host-sim/emulator/memory-map.ts';
import { readNativeCode } from '../uf2/flash-image.ts';

/** Byte offsets in a `vm_frame_ctx_t`. */
const enum FrameField {
  Caller = 24,
  Line = 36,
}

/** A frame that is half made may lead in a circle. The order of addresses cannot tell, since a generator's is in the heap. */
const MAX_FRAMES = 1000;

/** Whether words can be read at an address. A sample may find a pointer that has yet to be written. */
export const isInRam = (address: number, sizeBytes: number): boolean =>
  address % 4 === 0 && address >= SRAM_BASE && address + sizeBytes <= SRAM_BASE + SRAM_BYTES;

/** A call of a function in bytecode. */
export interface BytecodeFrame {
  address: number;
  /** The blob's line that it is on. */
  line: number;
}

/** The functions that the interpreter is running, the innermost first. */
export function bytecodeFrames(chip: Chip): BytecodeFrame[] {
  const frames: BytecodeFrame[] = [];
  let address = chip.read(DATA.vm_top_context_p);
  while (isInRam(address, FrameField.Line + 4) && frames.length < MAX_FRAMES) {
    frames.push({ address, line: chip.read(address + FrameField.Line) });
    address = chip.read(address + FrameField.Caller);
  }
  return frames;
}

/** Gives a test of whether an address is in the garbage collector: ours, or the engine's for the rare kinds. */
export function collectorTest(): (address: number) => boolean {
  const { collectorStart, collectorEnd } = readNativeCode().symbols;
  const ranges = [...COLLECTOR_RANGES, [collectorStart, collectorEnd]];
  return (address) => ranges.some(([start, end]) => address >= start && address < end);
}
