// What can be seen of JerryScript from outside. The addresses are those of the official Kaluma 1.2.1 image.
import type { Chip } from '../../host-sim/emulator/chip.ts';
import { SRAM_BASE, SRAM_BYTES } from '../../host-sim/emulator/memory-map.ts';

/** Points at the innermost running function's `vm_frame_ctx_t`, which is on the stack. */
const TOP_FRAME = 0x2002_f310;

const enum FrameField {
  Caller = 24,
  Line = 36,
}

/** Marking; then freeing and `ecma_gc_run`. Between them lies the counting of references. */
const COLLECTOR = [
  [0x1002_ab30, 0x1002_b1b8],
  [0x1002_b1dc, 0x1002_b744],
];

/** The blob's line that each running function is on, the innermost first. */
export function runningLines(chip: Chip): number[] {
  const lines: number[] = [];
  // A caller's frame is higher on the stack, so a frame that is half made ends the walk.
  let below = SRAM_BASE;
  let frame = chip.read(TOP_FRAME);
  while (frame > below && frame + FrameField.Line < SRAM_BASE + SRAM_BYTES && frame % 4 === 0) {
    lines.push(chip.read(frame + FrameField.Line));
    below = frame;
    frame = chip.read(frame + FrameField.Caller);
  }
  return lines;
}

/** Whether an address is in the garbage collector. */
export function isCollector(address: number): boolean {
  return COLLECTOR.some(([start, end]) => address >= start && address < end);
}
