// `npm run fuzz`: fuzzes the parsers, and exits with 1 if it finds anything. docs/fuzzing.md is its manual.
import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { displayPath, PACKAGE_ROOT } from '../../tools/base/files.ts';
import { fuzz } from './engine/fuzz.ts';
import { loadTarget, sourceOf, TARGET_NAMES } from './target-list.ts';

const HANG_SECONDS = 20;
const REPORT_LINES = 16;

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

const command = new Command('npm run fuzz --')
  .addArgument(new Argument('[TARGET...]', 'what to fuzz; by default, all').choices(TARGET_NAMES))
  .option('--seconds <N>', 'how long to give each target', wholeNumber, 60)
  .option('--seed <N>', 'seeds the mutations', wholeNumber, randomInt(2 ** 31))
  .option('--replay <FILE>', 'runs one target on one input')
  .parse();
const { seconds, seed, replay } = command.opts<{ seconds: number; seed: number; replay?: string }>();

if (replay) {
  if (command.args.length !== 1) command.error('error: --replay needs one TARGET');
  console.log((await (await loadTarget(command.args[0])).run(readFileSync(replay))) ? 'accepted' : 'refused');
} else {
  console.log(`seed ${seed}`);
  for (const name of command.args.length ? command.args : TARGET_NAMES) {
    const tally = await fuzz(sourceOf(name), {
      folder: join(PACKAGE_ROOT, 'dist/fuzz', name),
      seed,
      seconds,
      hangSeconds: HANG_SECONDS,
      onFinding(path, report) {
        console.log(`FAILED: npm run fuzz -- ${name} --replay ${displayPath(path)}`);
        for (const line of report.split('\n').slice(0, REPORT_LINES)) console.log(`  ${line.slice(0, 200)}`);
        process.exitCode = 1;
      },
    });
    if (!tally) continue;
    const { runs, accepted, firstBranches, branches } = tally;
    console.log(
      `${name}: ${runs} inputs, ${accepted} accepted; branches from ${firstBranches} to ${branches}`,
    );
  }
}
