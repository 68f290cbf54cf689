// `npm run fuzz:compiler`: runs generated programs in Node and compiled, and exits with 1 if any differ.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { displayPath, PACKAGE_ROOT } from '../../tools/base/files.ts';
import { generateProgram } from '../fuzz/programs/generate.ts';
import { disagreement, leakOf } from './disagreement.ts';

const FOLDER = join(PACKAGE_ROOT, 'dist/fuzz/compiler');

const { first, count, stress } = new Command('npm run fuzz:compiler --')
  .option('--first <N>', "the first program's number", Number, 0)
  .option('--count <N>', 'how many programs', Number, 1000)
  .option('--stress', 'collects at every allocation, and looks for leaks')
  .parse()
  .opts<{ first: number; count: number; stress?: boolean }>();

async function faultIn(body: string, isBundle: boolean): Promise<string | undefined> {
  const fault = await disagreement(body, { isBundle, isStressed: stress });
  if (fault || !stress || isBundle) return fault;
  const leak = await leakOf(body, {});
  return leak.some(Boolean) ? `it leaks ${leak} bytes` : undefined;
}

let faults = 0;
for (let number = first; number < first + count; number++) {
  const body = generateProgram(number);
  const fault = await faultIn(body, number % 2 === 1);
  if (!fault) continue;
  const path = join(FOLDER, `${number}.js`);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(path, body);
  console.log(`${displayPath(path)}: ${fault}`);
  faults++;
}
console.log(`${count} programs, ${faults} with a fault`);
process.exitCode = Number(faults > 0);
