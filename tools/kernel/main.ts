// `npm run kernel` rebuilds firmware/kernel.bin. With `--check` it only compares, and with `--elf FILE`
// it also keeps the symbols, for a disassembler or a profile.
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compileKernel } from './compile.ts';

const BINARY = new URL('../../firmware/kernel.bin', import.meta.url);

function main(folder: string): void {
  const { values } = parseArgs({ options: { check: { type: 'boolean' }, elf: { type: 'string' } } });
  const image = compileKernel(folder);
  if (values.elf) copyFileSync(join(folder, 'kernel.elf'), values.elf);
  if (!values.check) {
    writeFileSync(BINARY, image);
  } else if (!existsSync(BINARY) || !image.equals(readFileSync(BINARY))) {
    throw new Error('firmware/kernel.bin differs from what its sources build; run `npm run kernel`');
  }
  console.log(`firmware/kernel.bin: ${image.length} bytes${values.check ? ', up to date' : ''}`);
}

const folder = mkdtempSync(join(tmpdir(), 'picogame-kernel-'));
try {
  main(folder);
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  console.error(code === 'ENOENT' ? `${message}; is gcc-arm-none-eabi installed?` : message);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
