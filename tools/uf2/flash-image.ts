import { join } from 'node:path';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { Fault } from '../base/fault.ts';
import { PACKAGE_ROOT, readBytes } from '../base/files.ts';
import { isRelease } from './firmware.ts';
import { mendLittlefs } from './littlefs-mend.ts';
import { erasedFlash, FLASH_ADDRESS, flashToUf2, uf2ToFlash, type FlashRange } from './uf2.ts';

/** The parts of a build that go into flash. */
export interface Flashable {
  blob: string;
  pack: Uint8Array;
  /** What follows the program's NUL. */
  morePacks?: Uint8Array;
}

/** One area of flash, and what a build puts at its start. */
export interface FlashPart extends FlashRange {
  name: 'kernel' | 'pack' | 'program';
  content: Uint8Array;
}

/** An entry of Kaluma's table of built-in modules: name, bytecode, bytecode size, native function. */
const MODULE_ENTRY_BYTES = 16;
const NATIVE_FUNCTION_OFFSET = 12;
const THUMB_BIT = 1;
/** In the vector table, which follows the second-stage boot loader. */
const HARD_FAULT_VECTOR = 0x10c;

/** The committed kernel: flat code linked for `FlashMap.Kernel`, with its entry point first. */
export function readKernel(): Uint8Array {
  return readBytes(join(PACKAGE_ROOT, 'firmware/kernel.bin'));
}

/** What a build puts where. Content too big for its area is a Fault. */
export function flashParts(
  { blob, pack, morePacks = new Uint8Array() }: Flashable,
  kernel = readKernel(),
): FlashPart[] {
  const program = Buffer.concat([Buffer.from(`${blob}\0`), morePacks]);
  const parts: FlashPart[] = [
    { name: 'kernel', start: FlashMap.Kernel, end: FlashMap.Pack, content: kernel },
    { name: 'pack', start: FlashMap.Pack, end: FlashMap.PackEnd, content: pack },
    { name: 'program', start: FlashMap.Program, end: FlashMap.Littlefs, content: program },
  ];
  for (const { name, start, end, content } of parts) {
    if (content.length <= end - start) continue;
    throw new Fault(
      `the ${name} takes ${content.length} bytes, and flash has room for ${end - start}; shrink it`,
    );
  }
  return parts;
}

/**
 * All 2 MB of a freshly flashed board: the kernel, the pack and the program and, given Kaluma's UF2,
 * Kaluma with the kernel linked in. The rest is erased.
 */
export function flashImage(build: Flashable, firmwareUf2?: Uint8Array, kernel = readKernel()): Uint8Array {
  const flash = firmwareUf2 ? uf2ToFlash(firmwareUf2) : erasedFlash();
  if (firmwareUf2) {
    if (usedBytes(flash) > FlashMap.Kernel) {
      throw new Fault("the firmware reaches into the kernel's place in flash; use the official Kaluma image");
    }
    linkKernel(flash);
    if (isRelease(firmwareUf2)) mendLittlefs(flash);
    // The kernel's last word is the address of its handler.
    flash.set(kernel.subarray(-4), HARD_FAULT_VECTOR);
  }
  for (const { start, content } of flashParts(build, kernel)) flash.set(content, start);
  return flash;
}

/** The UF2 that puts a build on a board. It leaves littlefs and Kaluma's key-value storage as they are. */
export function buildUf2(build: Flashable, firmwareUf2: Uint8Array, kernel = readKernel()): Uint8Array {
  const flash = flashImage(build, firmwareUf2, kernel);
  const firmware = { start: 0, end: usedBytes(flash.subarray(0, FlashMap.Kernel)) };
  const parts = flashParts(build, kernel).map(({ start, content }) => ({
    start,
    end: start + content.length,
  }));
  return flashToUf2(flash, [firmware, ...parts]);
}

function usedBytes(flash: Uint8Array): number {
  return flash.findLastIndex((byte) => byte !== 0xff) + 1;
}

/**
 * Makes `process.binding('events')` call the kernel. That module has no native function, and
 * `require('events')` never asks for one. The table is known by its first two names.
 */
function linkKernel(flash: Uint8Array): void {
  const view = new DataView(flash.buffer, flash.byteOffset);
  const isEntryFor = (entry: number, name: string) => {
    const nameAt = view.getUint32(entry, true) - FLASH_ADDRESS;
    return [...`${name}\0`].every((letter, index) => flash[nameAt + index] === letter.charCodeAt(0));
  };
  const slots: number[] = [];
  for (let entry = 0; entry < FlashMap.Kernel; entry += 4) {
    const nameAt = view.getUint32(entry, true) - FLASH_ADDRESS;
    if (nameAt < 0 || nameAt >= FlashMap.Kernel) continue;
    const slot = entry + NATIVE_FUNCTION_OFFSET;
    const isTable = isEntryFor(entry, 'events') && isEntryFor(entry + MODULE_ENTRY_BYTES, 'gpio');
    if (isTable && view.getUint32(slot, true) === 0) slots.push(slot);
  }
  if (slots.length !== 1) {
    throw new Fault('the firmware has no place to link the kernel into; use the official Kaluma image');
  }
  view.setUint32(slots[0], FLASH_ADDRESS + FlashMap.Kernel + THUMB_BIT, true);
}
