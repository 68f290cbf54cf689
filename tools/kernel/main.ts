// `npm run kernel` rebuilds the binaries in firmware/. With `--check` it only compares, and with `--elf FILE`
// it also keeps the symbols, for a disassembler or a profile.
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compileKernel } from './compile.ts';

function main(folder: string): void {
  const { values } = parseArgs({ options: { check: { type: 'boolean' }, elf: { type: 'string' } } });
  const files = compileKernel(folder);
  if (values.elf) copyFileSync(join(folder, 'kernel.elf'), values.elf);
  for (const [name, content] of Object.entries(files)) {
    const path = new URL(`../../firmware/${name}`, import.meta.url);
    if (!values.check) {
      writeFileSync(path, content);
    } else if (!existsSync(path) || !content.equals(readFileSync(path))) {
      throw new Error(`firmware/${name} differs from what its sources build; run \`npm run kernel\``);
    }
    console.log(`firmware/${name}: ${content.length} bytes${values.check ? ', up to date' : ''}`);
  }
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
