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

/** The blob's line that each running function is on, the innermost first. */
export function runningLines(chip: Chip): number[] {
  const lines: number[] = [];
  // A caller's frame is higher on the stack, so a frame that is half made ends the walk.
  let below = SRAM_BASE;
  let frame = chip.read(DATA.vm_top_context_p);
  while (frame > below && frame + FrameField.Line < SRAM_BASE + SRAM_BYTES && frame % 4 === 0) {
    lines.push(chip.read(frame + FrameField.Line));
    below = frame;
    frame = chip.read(frame + FrameField.Caller);
  }
  return lines;
}

/** Gives a test of whether an address is in the garbage collector: ours, or the engine's for the rare kinds. */
export function collectorTest(): (address: number) => boolean {
  const { collectorStart, collectorEnd } = readNativeCode().symbols;
  const ranges = [...COLLECTOR_RANGES, [collectorStart, collectorEnd]];
  return (address) => ranges.some(([start, end]) => address >= start && address < end);
}
