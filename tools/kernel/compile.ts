import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../base/files.ts';
import { PATCHES } from '../../firmware/kaluma/patches.ts';
import { kalumaSymbols, layoutHeader, tablesSource } from './generated.ts';
import { relocationFaults, symbolValue } from './relocations.ts';

const FIRMWARE = join(PACKAGE_ROOT, 'firmware');

const FLAGS = [
  ...['-mcpu=cortex-m0plus', '-mthumb', '-std=c11', '-ffreestanding', '-Wall', '-Wextra', '-Werror'],
  // Records may hold any numbers and may overlap one another.
  ...['-fwrapv', '-fno-strict-aliasing'],
  // Each of these would call a library, and none is linked.
  ...['-fno-jump-tables', '-fno-tree-loop-distribute-patterns'],
  ...['-Os', '-ffunction-sections'],
];

/** What compiled code spends its time in is built for speed. Its `adopt` sets r11. */
const BUSY_OBJECTS = /^engine-(compiled-|allocate|collector|entries|names|spare-blocks|strings)/;
const BUSY_FLAGS = ['-O2', '-ffixed-r11'];

/** Symbols that no patch leads to, and that the tools or the tests need. */
const WATCHED = [
  'asciiOf',
  'asciiString',
  'characterString',
  'collectorEnd',
  'collectorStart',
  'collectsAlways',
  'compiled',
  'joinStrings',
  'scannedStackEnd',
];

function tool(name: string, args: string[], folder: string): string {
  return execFileSync(`arm-none-eabi-${name}`, args, {
    cwd: folder,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

/** `kernel.ld` places the code of `ram/`, `engine/` and `compiled/` by these names. Objects are linked in their order. */
function objectName(path: string): string {
  const folder = basename(dirname(path));
  return `${{ ram: 'ram-', engine: 'engine-', compiled: 'engine-compiled-' }[folder] ?? ''}${basename(path)}.o`;
}

/** The value of each of these symbols, given `readelf --wide --syms`. */
function symbolValues(listing: string, names: string[]): Record<string, number> {
  return Object.fromEntries(names.map((name) => [name, symbolValue(listing, name)]));
}

/** Builds the C code in an empty folder, where it leaves `kernel.elf`, and gives the files to commit by their names. */
export function compileKernel(folder: string): Record<string, Buffer> {
  const generated = { 'layout.h': layoutHeader(), 'tables.c': tablesSource(), 'kaluma.S': kalumaSymbols() };
  for (const [name, text] of Object.entries(generated)) writeFileSync(join(folder, name), text);
  const compile = (path: string): string => {
    const object = objectName(path);
    tool(
      'gcc',
      [
        ...FLAGS,
        ...(BUSY_OBJECTS.test(object) ? BUSY_FLAGS : []),
        '-I.',
        `-I${FIRMWARE}`,
        '-c',
        path,
        '-o',
        object,
      ],
      folder,
    );
    return object;
  };
  const objects = readdirSync(FIRMWARE, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.[cS]$/.test(name))
    .sort((a, b) => (objectName(a) < objectName(b) ? -1 : 1))
    .map((name) => compile(join(FIRMWARE, name)));
  objects.push(compile('tables.c'), compile('kaluma.S'));

  const patchedIn = [...new Set(PATCHES.flatMap((patch) => ('to' in patch ? patch.to : [])))].sort();
  // What compiled code calls.
  const helpers = tool('nm', ['--defined-only', '--extern-only', ...objects], folder)
    .match(/\bjs[A-Z]\w*/g)!
    .sort();
  const kept = [...patchedIn, ...WATCHED, ...helpers];
  const options = ['--gc-sections', '--emit-relocs', ...kept.map((name) => `--undefined=${name}`)];
  tool('ld', ['-T', join(FIRMWARE, 'kernel.ld'), ...options, '-o', 'kernel.elf', ...objects], folder);
  const listing = tool('readelf', ['--wide', '--relocs', '--syms', 'kernel.elf'], folder);
  const faults = relocationFaults(listing);
  if (faults.length) throw new Error(faults.join('\n'));
  const flatImage = (...sections: string[]): Buffer => {
    const chosen = sections.map((name) => `--only-section=${name}`);
    tool('objcopy', ['-O', 'binary', ...chosen, 'kernel.elf', 'flat.bin'], folder);
    return readFileSync(join(folder, 'flat.bin'));
  };
  return {
    'kernel.bin': flatImage('.entry', '.ram', '.text'),
    'engine.bin': flatImage('.engine'),
    'symbols.json': Buffer.from(`${JSON.stringify(symbolValues(listing, kept), null, 2)}\n`),
  };
}
