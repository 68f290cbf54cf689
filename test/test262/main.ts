// `npm run test262 -- FOLDER [FILTER]` runs tc39/test262 on the emulated chip, and prints each failure and the totals.
// FOLDER holds the suite's `harness` and `test`. FILTER is a regular expression for the tests' paths.
// With `--compiled` each test runs a second time, compiled, and only the failures that this adds are printed.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { builtInsScript, compilerRefuses, lowered } from './as-built.ts';
import { batchesOf, type Candidate, CompiledRunner, wrapped } from './compiled.ts';
import { ChipRunner } from './on-chip.ts';
import { nodeRunner } from './on-node.ts';
import { type Case, selectCases } from './selection.ts';
import { failureOf, OUT_OF_TIME } from './verdict.ts';

const GOAL_PERCENT = 99;
const USAGE = 'usage: npm run test262 -- FOLDER [FILTER] [--compiled] [--every N] [--limit-ms MS]';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    compiled: { type: 'boolean' },
    every: { type: 'string', default: '1' },
    'limit-ms': { type: 'string', default: '1000' },
  },
});
const [suite, filter = ''] = positionals;
const [every, limitMs] = [Number(values.every), Number(values['limit-ms'])];
if (!suite || !existsSync(join(suite, 'harness/assert.js')) || !(every >= 1 && limitMs > 0)) {
  console.error(`${USAGE}\nFOLDER is a checkout of tc39/test262.`);
  process.exit(2);
}

/** The results of running tests in one way. */
class Tally {
  passed = 0;
  failed = 0;
  unfinished = 0;

  get percent(): number {
    return (100 * this.passed) / (this.passed + this.failed + this.unfinished);
  }

  add(failure: string | undefined): void {
    this[failure === undefined ? 'passed' : failure === OUT_OF_TIME ? 'unfinished' : 'failed']++;
  }

  print(how: string): void {
    const total = this.passed + this.failed + this.unfinished;
    console.log(
      `\n${this.passed} of ${total} pass on the emulated chip ${how} (${this.percent.toFixed(2)}%).`,
    );
    console.log(`${this.failed} fail, and ${this.unfinished} are still running after ${limitMs} ms.`);
  }
}

const report = ({ path }: Case, failure: string) => console.log(`${path}\t${failure.replace(/\s+/g, ' ')}`);
const readHarness = (name: string) => readFileSync(join(suite, 'harness', name), 'utf8');
const harnesses = new Map<string, string>();
function loweredHarness(name: string): string {
  if (!harnesses.has(name)) harnesses.set(name, lowered(`"use strict";${readHarness(name)}`));
  return harnesses.get(name)!;
}

const onNode = nodeRunner(readHarness);
const builtIns = await builtInsScript();
const chip = new ChipRunner(builtIns, loweredHarness, limitMs);
const [bytecode, compiled] = [new Tally(), new Tally()];
const uncounted = { failedOnNode: 0, refused: 0 };
const candidates: (Candidate & { passesAsBytecode: boolean })[] = [];

for (const test of selectCases(suite, RegExp(filter)).filter((_, index) => index % every === 0)) {
  // Node frees a realm, and reports a rejection, only between tasks.
  await new Promise(setImmediate);
  const isEarly = test.negative?.isEarly;
  if (failureOf(test, onNode(test)) !== undefined) uncounted.failedOnNode++;
  else if (isEarly && compilerRefuses(test.code)) uncounted.refused++;
  else {
    const built = { ...test, code: isEarly ? test.code : lowered(test.code) };
    const failure = failureOf(test, chip.run(built));
    bytecode.add(failure);
    if (values.compiled) {
      const canWrap = !isEarly && failureOf(test, onNode(wrapped(test))) === undefined;
      candidates.push({ ...built, canWrap, passesAsBytecode: failure === undefined });
    } else if (failure !== undefined) report(test, failure);
  }
}

const runner = new CompiledRunner(builtIns, loweredHarness, limitMs);
const reaches = { body: 0, functions: 0, harness: 0 };
for (const batch of batchesOf(candidates)) {
  (await runner.run(batch)).forEach((outcome, index) => {
    const failure = failureOf(batch[index], outcome);
    compiled.add(failure);
    reaches[outcome.reach]++;
    if (failure !== undefined && batch[index].passesAsBytecode) report(batch[index], failure);
  });
}

bytecode.print('as bytecode');
console.log(
  `Not counted: ${uncounted.refused} of bad syntax that TypeScript refuses, and ${uncounted.failedOnNode} that Node fails.`,
);
if (values.compiled) {
  compiled.print('compiled');
  console.log(
    `Compiled: the body of ${reaches.body}, only functions within ${reaches.functions}, and only the harness of ${reaches.harness}.`,
  );
}
process.exitCode = Number(
  values.compiled ? compiled.passed < bytecode.passed : !(bytecode.percent >= GOAL_PERCENT),
);
