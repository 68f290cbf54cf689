import test from 'ava';
import ts from '../../tools/base/typescript.cjs';
import { Coverage } from './engine/coverage.ts';
import { instrument } from './engine/instrument.ts';
import { type Finding, search } from './engine/search.ts';

const RUNS = 150_000;
/** Its bug lies behind four bytes, each tested in another kind of branch. */
const PARSER = `(input: Buffer): boolean => {
  if (input[0] !== 1) return false;
  else if (input[1] === 2 && (input[2] === 127 ? true : false))
    for (const byte of input.subarray(3, 4))
      switch (byte) {
        case 255:
          throw Error('the planted bug');
      }
  return true;
}`;

async function findingsIn(source: string): Promise<Finding[]> {
  const findings: Finding[] = [];
  const run = (0, eval)(ts.transpile(source, { target: ts.ScriptTarget.ES2022 }));
  await search({ maxBytes: 16, corpus: () => [Buffer.from('a sound one')], run }, new Coverage(), {
    seed: 1,
    words: [],
    kept: [],
    isOver: (runs) => runs >= RUNS || findings.length > 0,
    onFinding: (finding) => findings.push(finding),
  });
  return findings;
}

test.serial('coverage leads the fuzzer to a planted bug, whose input it shrinks', async (t) => {
  const [{ input, report }] = await findingsIn(instrument('parser.ts', PARSER));
  t.deepEqual([...input], [1, 2, 127, 255]);
  t.regex(report, /the planted bug/);
});

test.serial('without coverage it does not find that bug', async (t) => {
  t.deepEqual(await findingsIn(PARSER), []);
});
