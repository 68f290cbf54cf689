import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { enumDefines, layoutHeader, tablesSource } from '../../../tools/kernel/generated.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import * as script from './script.ts';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const KERNEL = join(PACKAGE_ROOT, 'firmware');
/** The folders whose code calls into Kaluma's image. */
const ONLY_ON_CHIP = ['engine', 'compiled'];

const FLAGS = [
  ...['-std=c11', '-O1', '-g', '-fno-omit-frame-pointer', '-fwrapv', '-fno-strict-aliasing'],
  // The chip aligns nothing to more than a word, and commands lie in their list on that footing.
  '-fpack-struct=4',
  ...['-Wno-unknown-attributes', '-Wno-int-to-pointer-cast'],
  ...['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all'],
  // GCC, which builds the real kernel, defines a left shift of any signed number.
  '-fno-sanitize=shift-base',
  '-Wl,--wrap=readBitmap,--wrap=readTilemap',
  ...['-fprofile-instr-generate', '-fcoverage-mapping'],
];
/** The search for a signature reads all of SRAM, and the harness's own branches would only mislead. */
const UNWATCHED = 'fun:takeSignature\n';
const UNGUIDED = `${UNWATCHED}src:${HERE}*\n`;

const cFiles = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.c') && !ONLY_ON_CHIP.includes(dirname(name)))
    .map((name) => join(folder, name));

/** The kernel's sources that the fuzzer runs. */
export const kernelSources = (): string[] => cFiles(KERNEL);

/** Whether clang is here, and can link a program with libFuzzer. */
export function hasLibFuzzer(folder: string): boolean {
  const args = ['-fsanitize=fuzzer,address', '-x', 'c', '-', '-o', join(folder, 'probe')];
  return spawnSync('clang', args, { input: 'int LLVMFuzzerTestOneInput(void) { return 0; }' }).status === 0;
}

/** Builds the kernel and the harness for this computer, in `folder`, and gives the program's path. */
export function buildFuzzer(folder: string): string {
  const files = {
    'layout.h': layoutHeader() + enumDefines(script),
    'tables.c': tablesSource(),
    'unwatched.txt': UNWATCHED,
    'unguided.txt': UNGUIDED,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const lists = ['-fsanitize-ignorelist=unwatched.txt', '-fsanitize-coverage-ignorelist=unguided.txt'];
  const includes = [folder, HERE, KERNEL].map((path) => `-I${path}`);
  const sources = [...kernelSources(), ...cFiles(HERE), 'tables.c'];
  execFileSync('clang', [...FLAGS, ...lists, ...includes, ...sources, '-o', 'fuzzer'], {
    cwd: folder,
    stdio: 'inherit',
  });
  return join(folder, 'fuzzer');
}
