import { CODE_END, FUNCTIONS } from '../../firmware/kaluma/addresses.ts';
import { type Patch, PATCHES } from '../../firmware/kaluma/patches.ts';
import { FLASH_ADDRESS } from './uf2.ts';

/** The address of each symbol of our C code that a patch leads to. That of a function has the Thumb bit. */
export type Symbols = Record<string, number>;

/** Halfwords that the image must have at an address, and those that take their place. */
interface Change {
  at: number;
  expects: number[];
  writes: number[];
}

const halvesOf = (word: number): number[] => [word & 0xffff, word >>> 16];

/** The `bl` at `from` that calls `to`, less than 4 MB away. */
function callInstruction(from: number, to: number): number[] {
  const distance = (to & ~1) - (from + 4);
  return [0xf000 | ((distance >> 12) & 0x7ff), 0xf800 | ((distance >> 1) & 0x7ff)];
}

/** The address of each `bl` in the image's code, by the address that it calls. */
function callsIn(image: Uint16Array): Map<number, number[]> {
  const calls = new Map<number, number[]>();
  for (let index = 0; index < (CODE_END - FLASH_ADDRESS) / 2; index++) {
    if (image[index] >> 11 !== 0x1e || image[index + 1] >> 11 !== 0x1f) continue;
    const from = FLASH_ADDRESS + 2 * index;
    const to = from + 4 + (((image[index] << 21) >> 9) | ((image[index + 1] & 0x7ff) << 1));
    if (!calls.get(to)?.push(from)) calls.set(to, [from]);
  }
  return calls;
}

function changesOf(patch: Patch, calls: Map<number, number[]>, symbols: Symbols): Change[] {
  if ('writes' in patch) return [patch];
  const to = symbols[patch.to];
  if ('at' in patch) return [{ at: patch.at, expects: halvesOf(patch.expects), writes: halvesOf(to) }];
  const original = FUNCTIONS[patch.calls];
  const sites = typeof patch.from === 'number' ? (calls.get(original) ?? []) : patch.from;
  if (typeof patch.from === 'number' && sites.length !== patch.from)
    throw Error(`the image calls ${patch.calls} ${sites.length} times, and a patch expects ${patch.from}`);
  return sites.map((at) => ({ at, expects: callInstruction(at, original), writes: callInstruction(at, to) }));
}

/** Applies the patches to the official image, which starts `flash`. One that does not find what it expects throws. */
export function patchImage(flash: Uint8Array, symbols: Symbols, patches = PATCHES): void {
  const image = new Uint16Array(flash.buffer, flash.byteOffset, flash.length / 2);
  const calls = callsIn(image);
  for (const { at, expects, writes } of patches.flatMap((patch) => changesOf(patch, calls, symbols))) {
    const index = (at - FLASH_ADDRESS) / 2;
    if (writes.length !== expects.length || expects.some((half, n) => image[index + n] !== half))
      throw Error(`a patch expects other bytes at 0x${at.toString(16)}`);
    image.set(writes, index);
  }
}
