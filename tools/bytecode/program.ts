import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { placeOfLine } from '../../runtime/core/board/line-table.ts';
import { Cache } from '../base/cache.js';
import { Fault } from '../base/fault.ts';
import { displayPath } from '../base/files.ts';
import { sha256 } from '../base/sha256.ts';
import type { Build } from '../bundle/assemble.ts';
import type { Uncompiled } from '../compiler/compile.ts';
import type { Flashable } from '../uf2/flash-image.ts';
import { fitsInFlash, layOutSlots, sizeOf, type Slot } from '../uf2/slots.ts';
import { FLASH_ADDRESS } from '../uf2/uf2.ts';
import type { Unplaced } from './layout.ts';
import { place } from './place.ts';
import { stampOf } from './stamp.ts';

const CAPACITY_BYTES = FlashMap.Engine - FlashMap.Program;
/** A launcher's games give up their machine code in steps of this much. */
const STEP_PERCENT = 5;
const PARSER_PLACE = / \[[^\]]*:(\d+):\d+\]$/;

const programs = new Cache<Kept>('bytecode', 200);

function tooLarge({ project }: Build, sizeBytes: number): Fault {
  return new Fault(
    `the game's code takes at least ${sizeBytes} bytes of flash, which has room for ${CAPACITY_BYTES}; move data from code into files`,
    { file: displayPath(project.folder) },
  );
}

function parseFault({ config, project }: Build, error: string): Fault {
  const source = placeOfLine(config.lines, Number(PARSER_PLACE.exec(error)?.[1]));
  const file = displayPath(source ? `${project.folder}/${source.file}` : project.folder);
  const what = error.replace(PARSER_PLACE, '').replace(/^SyntaxError: |\.$/g, '');
  return new Fault(`JerryScript cannot compile this (${what}); write it in smaller or plainer steps`, {
    file,
    line: source?.line,
  });
}

/** A program as the cache holds it. */
interface Kept extends Omit<Unplaced, 'bytes'> {
  base64: string;
  uncompiled: Uncompiled[];
}

function keptProgram(build: Build, firmwareUf2: Uint8Array, capacityBytes = CAPACITY_BYTES): Promise<Kept> {
  return programs.getOrMake(sha256(build.blob, `${build.isCompiled} ${capacityBytes}`), async () => {
    if (build.blob.length > CAPACITY_BYTES) throw tooLarge(build, build.blob.length);
    // Loaded on demand, since the emulator and the compiler are slow to load.
    const { translate } = await import('./translate.ts');
    const made = await translate(build.blob, firmwareUf2, { isCompiled: build.isCompiled, capacityBytes });
    if ('error' in made) throw parseFault(build, made.error);
    const { bytes, ...rest } = made;
    if (bytes.length > CAPACITY_BYTES) throw tooLarge(build, bytes.length);
    return { base64: bytes.toString('base64'), ...rest };
  });
}

/** A build's blob as bytecode and machine code, with less of that if it must fit in less. The result lays it out for an address. */
export async function compileProgram(
  build: Build,
  firmwareUf2: Uint8Array,
  capacityBytes?: number,
): Promise<(address: number) => Uint8Array> {
  const kept = await keptProgram(build, firmwareUf2, capacityBytes);
  return (address) => place({ ...kept, bytes: Buffer.from(kept.base64, 'base64') }, address, stampOf(build));
}

/** The functions of a build that stay bytecode although it is compiled. */
export const uncompiledIn = async (build: Build, firmwareUf2: Uint8Array): Promise<Uncompiled[]> =>
  (await keptProgram(build, firmwareUf2)).uncompiled;

/** A launcher's programs. If they do not fit, each gives up the same share of what compiling has added to it. */
async function slotsOf(builds: Build[], selector: string, firmwareUf2: Uint8Array): Promise<Slot[]> {
  const slotsWithin = async (capacityAt: (index: number) => number | undefined): Promise<Slot[]> => {
    const slots = [];
    for (const [index, one] of builds.entries())
      slots.push({ ...one, programAt: await compileProgram(one, firmwareUf2, capacityAt(index)) });
    return slots;
  };
  const whole = await slotsWithin(() => undefined);
  const most = whole.map(sizeOf);
  if (fitsInFlash(selector, most)) return whole;
  const least = (await slotsWithin(() => 0)).map(sizeOf);
  for (let percent = 100 - STEP_PERCENT; percent > 0; percent -= STEP_PERCENT) {
    const sizes = least.map(({ packBytes, programBytes }, index) => ({
      packBytes,
      programBytes: programBytes + Math.floor(((most[index].programBytes - programBytes) * percent) / 100),
    }));
    if (fitsInFlash(selector, sizes)) return slotsWithin((index) => sizes[index].programBytes);
  }
  return slotsWithin(() => 0);
}

/** What a board or the emulator gets of a build: each blob as bytecode and machine code. */
export async function forBoard(build: Build, firmwareUf2: Uint8Array): Promise<Flashable> {
  if (!build.launcher) {
    const programAt = await compileProgram(build, firmwareUf2);
    return { blob: programAt(FLASH_ADDRESS + FlashMap.Program), pack: build.pack };
  }
  const { selector, games } = build.launcher;
  return layOutSlots(selector, await slotsOf([build, ...games], selector, firmwareUf2));
}

/** What the simulator gets of a build: each blob as it is. */
export function forSimulator(build: Build): Flashable {
  if (!build.launcher) return build;
  const slots = [build, ...build.launcher.games].map((one) => ({
    ...one,
    programAt: () => Buffer.from(one.blob),
  }));
  return layOutSlots(build.launcher.selector, slots);
}
