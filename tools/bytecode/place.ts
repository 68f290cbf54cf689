import { Program, ProgramField } from '../../firmware/program-format.ts';
import { readNativeCode } from '../uf2/flash-image.ts';
import { type Unplaced, writeCall } from './layout.ts';
import type { Stamp } from './stamp.ts';

/** What Kaluma runs in place of a program whose checksum is wrong. */
export const DAMAGED_TEXT = 'throw Error("the program in flash is damaged; push or flash it again")';

/** A program as it is to lie at an address in flash. */
export function place(
  { bytes, pointers, helperCalls }: Unplaced,
  address: number,
  stamp?: Stamp,
): Uint8Array {
  const { symbols } = readNativeCode();
  const placed = new Uint8Array(bytes);
  const [buffer, words] = [Buffer.from(placed.buffer), new Uint32Array(placed.buffer)];
  buffer.write(DAMAGED_TEXT, ProgramField.Text);
  if (stamp) buffer.write(JSON.stringify(stamp), ProgramField.Stamp);
  for (const offset of pointers) words[offset / 4] += address;
  for (const [offset, name] of helperCalls) {
    if (!(name in symbols)) throw new Error(`the firmware has no helper ${name}`);
    writeCall(buffer, offset, (symbols[name] & ~1) - (address + offset));
  }
  words[ProgramField.Checksum / 4] = words
    .filter((_, index) => index !== ProgramField.Checksum / 4)
    .reduce((sum, word) => (Math.imul(sum, Program.ChecksumFactor) + word) | 0, 0);
  return placed;
}
