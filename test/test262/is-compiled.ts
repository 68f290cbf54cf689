import { Stub } from '../../firmware/compiled-format.ts';
import type { Chip } from '../../host-sim/emulator/chip.ts';

const OBJECT_TAG = 3;
/** In a function object, and then in the header that it points at. */
const [HEADER_OFFSET, FLAGS_OFFSET] = [20, 4];

/** Whether the engine's value is a function of the program's that runs as machine code. */
export function isCompiledFunction(chip: Chip, value: number): boolean {
  if ((value & 7) !== OBJECT_TAG) return false;
  const header = chip.read((value & ~7) + HEADER_OFFSET);
  return (chip.read(header + FLAGS_OFFSET) & Stub.IsCompiled) !== 0;
}
