import { Program, ProgramField } from '../../firmware/program-format.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { placeOfLine } from '../../runtime/core/board/line-table.ts';
import { Cache } from '../base/cache.js';
import { Fault } from '../base/fault.ts';
import { displayPath } from '../base/files.ts';
import { sha256 } from '../base/sha256.ts';
import type { Build } from '../bundle/assemble.ts';
import type { Flashable } from '../uf2/flash-image.ts';
import { layOutSlots } from '../uf2/slots.ts';
import { FLASH_ADDRESS } from '../uf2/uf2.ts';
import { extract } from './extract.ts';
import { stampOf } from './stamp.ts';

/** What Kaluma runs in place of bytecode whose checksum is wrong. */
export const DAMAGED_TEXT = 'throw Error("the program in flash is damaged; push or flash it again")';

const CAPACITY_BYTES = FlashMap.Engine - FlashMap.Program;
const PARSER_PLACE = / \[[^\]]*:(\d+):\d+\]$/;

const programs = new Cache<{ base64: string; pointers: number[] }>('bytecode', 200);

function tooLarge({ project }: Build, sizeBytes: number): Fault {
  return new Fault(
    `the game's code takes at least ${sizeBytes} bytes of flash, which has room for ${CAPACITY_BYTES}; move data from code into files`,
    { file: displayPath(project.folder) },
  );
}

function parseFault({ config, project }: Build, error: string): Fault {
  const place = placeOfLine(config.lines, Number(PARSER_PLACE.exec(error)?.[1]));
  const file = displayPath(place ? `${project.folder}/${place.file}` : project.folder);
  const what = error.replace(PARSER_PLACE, '').replace(/^SyntaxError: |\.$/g, '');
  return new Fault(`JerryScript cannot compile this (${what}); write it in smaller or plainer steps`, {
    file,
    line: place?.line,
  });
}

/** A build's blob as bytecode. The result lays it out for an address in flash. */
export async function compileProgram(
  build: Build,
  firmwareUf2: Uint8Array,
): Promise<(address: number) => Uint8Array> {
  const { base64, pointers } = await programs.getOrMake(sha256(build.blob), async () => {
    if (build.blob.length > CAPACITY_BYTES) throw tooLarge(build, build.blob.length);
    // Loaded on demand, since the emulator is slow to load.
    const parsed = (await import('./parser.ts')).parse(build.blob, firmwareUf2);
    if ('error' in parsed) throw parseFault(build, parsed.error);
    const { bytes, pointers } = extract(parsed);
    if (bytes.length > CAPACITY_BYTES) throw tooLarge(build, bytes.length);
    return { base64: bytes.toString('base64'), pointers };
  });
  return (address) => {
    const bytes = new Uint8Array(Buffer.from(base64, 'base64'));
    bytes.set(Buffer.from(DAMAGED_TEXT), ProgramField.Text);
    bytes.set(Buffer.from(JSON.stringify(stampOf(build))), ProgramField.Stamp);
    const words = new Uint32Array(bytes.buffer);
    for (const offset of pointers) words[offset / 4] += address;
    words[ProgramField.Checksum / 4] = words
      .filter((_, index) => index !== ProgramField.Checksum / 4)
      .reduce((sum, word) => (Math.imul(sum, Program.ChecksumFactor) + word) | 0, 0);
    return bytes;
  };
}

/** What a board or the emulator gets of a build: each blob as bytecode. */
export async function forBoard(build: Build, firmwareUf2: Uint8Array): Promise<Flashable> {
  if (!build.launcher) {
    const programAt = await compileProgram(build, firmwareUf2);
    return { blob: programAt(FLASH_ADDRESS + FlashMap.Program), pack: build.pack };
  }
  const slots = [];
  for (const one of [build, ...build.launcher.games])
    slots.push({ ...one, programAt: await compileProgram(one, firmwareUf2) });
  return layOutSlots(build.launcher.selector, slots);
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
