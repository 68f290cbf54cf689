import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../base/files.ts';
import { layoutHeader, tablesSource } from './generated.ts';
import { relocationFaults } from './relocations.ts';

const FIRMWARE = join(PACKAGE_ROOT, 'firmware');

const FLAGS = [
  ...['-mcpu=cortex-m0plus', '-mthumb', '-std=c11', '-ffreestanding', '-Wall', '-Wextra', '-Werror'],
  // Records may hold any numbers and may overlap one another.
  ...['-fwrapv', '-fno-strict-aliasing'],
  // Each of these would call a library, and none is linked.
  ...['-fno-jump-tables', '-fno-tree-loop-distribute-patterns'],
  ...['-Os', '-ffunction-sections'],
];

function tool(name: string, args: string[], folder: string): string {
  return execFileSync(`arm-none-eabi-${name}`, args, {
    cwd: folder,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

/** `kernel.ld` knows the code that runs from RAM by this name. Objects are linked in its order, whatever their folders. */
const objectName = (path: string): string =>
  `${basename(dirname(path)) === 'ram' ? 'ram-' : ''}${basename(path)}.o`;

/** Builds the kernel in an empty folder, where it leaves `kernel.elf`, and gives the flat image. */
export function compileKernel(folder: string): Buffer {
  writeFileSync(join(folder, 'layout.h'), layoutHeader());
  writeFileSync(join(folder, 'tables.c'), tablesSource());
  const compile = (path: string): string => {
    const object = objectName(path);
    tool('gcc', [...FLAGS, '-I.', `-I${FIRMWARE}`, '-c', path, '-o', object], folder);
    return object;
  };
  const objects = readdirSync(FIRMWARE, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.[cS]$/.test(name))
    .sort((a, b) => (objectName(a) < objectName(b) ? -1 : 1))
    .map((name) => compile(join(FIRMWARE, name)));
  objects.push(compile('tables.c'));

  const script = join(FIRMWARE, 'kernel.ld');
  tool('ld', ['-T', script, '--gc-sections', '--emit-relocs', '-o', 'kernel.elf', ...objects], folder);
  const faults = relocationFaults(tool('readelf', ['--wide', '--relocs', '--syms', 'kernel.elf'], folder));
  if (faults.length) throw new Error(faults.join('\n'));
  tool('objcopy', ['-O', 'binary', 'kernel.elf', 'kernel.bin'], folder);
  return readFileSync(join(folder, 'kernel.bin'));
}
