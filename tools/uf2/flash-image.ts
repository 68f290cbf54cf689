import { join } from 'node:path';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { attempt, Fault } from '../base/fault.ts';
import { PACKAGE_ROOT, readBytes, readText } from '../base/files.ts';
import { PACK_MAGIC } from './pack.ts';
import { patchImage, type Symbols } from './patch-image.ts';
import { erasedFlash, flashToUf2, uf2ToFlash, type FlashRange } from './uf2.ts';

/** The parts of a build that go into flash. */
export interface Flashable {
  /** Kaluma's program: a script, or bytecode. */
  blob: string | Uint8Array;
  pack: Uint8Array;
}

/** Our C code, as `npm run kernel` builds it. */
export interface NativeCode {
  /** Flat code linked for `FlashMap.Kernel`, with its entry point first. */
  kernel: Uint8Array;
  /** The same for `FlashMap.Engine`. */
  engine: Uint8Array;
  symbols: Symbols;
}

/** One area of flash, and what a build puts at its start. */
export interface FlashPart extends FlashRange {
  name: 'kernel' | 'pack' | 'program' | 'engine';
  content: Uint8Array;
}

/** The committed C code. */
export function readNativeCode(): NativeCode {
  const pathOf = (name: string) => join(PACKAGE_ROOT, 'firmware', name);
  return {
    kernel: readBytes(pathOf('kernel.bin')),
    engine: readBytes(pathOf('engine.bin')),
    symbols: JSON.parse(readText(pathOf('symbols.json'))),
  };
}

/** What a build puts where. Content too big for its area is a Fault. */
export function flashParts({ blob, pack }: Flashable, { kernel, engine } = readNativeCode()): FlashPart[] {
  const program = typeof blob === 'string' ? Buffer.from(`${blob}\0`) : blob;
  const parts: FlashPart[] = [
    { name: 'kernel', start: FlashMap.Kernel, end: FlashMap.Pack, content: kernel },
    { name: 'pack', start: FlashMap.Pack, end: FlashMap.PackEnd, content: pack },
    { name: 'program', start: FlashMap.Program, end: FlashMap.Engine, content: program },
    { name: 'engine', start: FlashMap.Engine, end: FlashMap.Littlefs, content: engine },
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
 * All 2 MB of a freshly flashed board: our C code, the pack and the program and, given Kaluma's official UF2, Kaluma
 * with its patches. The rest is erased.
 */
export function flashImage(
  build: Flashable,
  firmwareUf2?: Uint8Array,
  native = readNativeCode(),
): Uint8Array {
  const flash = firmwareUf2 ? uf2ToFlash(firmwareUf2) : erasedFlash();
  if (firmwareUf2) patchImage(flash, native.symbols);
  for (const { start, content } of flashParts(build, native)) flash.set(content, start);
  return flash;
}

/** The UF2 that puts a build on a board. It leaves littlefs and Kaluma's key-value storage as they are. */
export function buildUf2(build: Flashable, firmwareUf2: Uint8Array, native = readNativeCode()): Uint8Array {
  const flash = flashImage(build, firmwareUf2, native);
  const firmware = {
    start: 0,
    end: flash.subarray(0, FlashMap.Kernel).findLastIndex((byte) => byte !== 0xff) + 1,
  };
  const parts = flashParts(build, native).map(({ start, content }) => ({
    start,
    end: start + content.length,
  }));
  return flashToUf2(flash, [firmware, ...parts]);
}

/** Whether a file is a UF2 with a pack in it, as `buildUf2` makes them. */
export function isGameUf2(file: Uint8Array): boolean {
  const flash = attempt([], () => uf2ToFlash(file));
  return !!flash && Buffer.from(flash).includes(PACK_MAGIC, FlashMap.Pack);
}
