// `npm run test262 -- FOLDER [FILTER]` runs tc39/test262 on the emulated chip, and prints each failure and the totals.
// FOLDER holds the suite's `harness` and `test`. FILTER is a regular expression for the tests' paths.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { builtInsScript, compilerRefuses, lowered } from './as-built.ts';
import { ChipRunner } from './on-chip.ts';
import { nodeRunner } from './on-node.ts';
import { selectCases } from './selection.ts';
import { failureOf, OUT_OF_TIME } from './verdict.ts';

const GOAL_PERCENT = 99;
const USAGE = 'usage: npm run test262 -- FOLDER [FILTER] [--every N] [--limit-ms MS]';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { every: { type: 'string', default: '1' }, 'limit-ms': { type: 'string', default: '1000' } },
});
const [suite, filter = ''] = positionals;
const [every, limitMs] = [Number(values.every), Number(values['limit-ms'])];
if (!suite || !existsSync(join(suite, 'harness/assert.js')) || !(every >= 1 && limitMs > 0)) {
  console.error(`${USAGE}\nFOLDER is a checkout of tc39/test262.`);
  process.exit(2);
}

const readHarness = (name: string) => readFileSync(join(suite, 'harness', name), 'utf8');
const onNode = nodeRunner(readHarness);
const chip = new ChipRunner(
  await builtInsScript(),
  (name) => lowered(`"use strict";${readHarness(name)}`),
  limitMs,
);
const counts = { passed: 0, failed: 0, unfinished: 0, failedOnNode: 0, refused: 0 };

for (const test of selectCases(suite, RegExp(filter)).filter((_, index) => index % every === 0)) {
  // Node frees a realm, and reports a rejection, only between tasks.
  await new Promise(setImmediate);
  if (failureOf(test, onNode(test)) !== undefined) counts.failedOnNode++;
  else if (test.negative?.isEarly && compilerRefuses(test.code)) counts.refused++;
  else {
    const failure = failureOf(
      test,
      chip.run({ ...test, code: test.negative?.isEarly ? test.code : lowered(test.code) }),
    );
    counts[failure === undefined ? 'passed' : failure === OUT_OF_TIME ? 'unfinished' : 'failed']++;
    if (failure !== undefined) console.log(`${test.path}\t${failure.replace(/\s+/g, ' ')}`);
  }
}

const total = counts.passed + counts.failed + counts.unfinished;
const percent = (100 * counts.passed) / total;
console.log(`\n${counts.passed} of ${total} pass on the emulated chip (${percent.toFixed(2)}%).`);
console.log(`${counts.failed} fail, and ${counts.unfinished} are still running after ${limitMs} ms.`);
console.log(
  `Not counted: ${counts.refused} of bad syntax that TypeScript refuses, and ${counts.failedOnNode} that Node fails.`,
);
process.exitCode = percent >= GOAL_PERCENT ? 0 : 1;
