import test from 'ava';
import { loadTarget, TARGET_NAMES } from './target-list.ts';

/** No parser takes this. */
const JUNK = Buffer.from('{if \xff\0', 'latin1');

for (const name of TARGET_NAMES) {
  test.serial(`the fuzzing target ${name} accepts its corpus, and refuses junk`, async (t) => {
    const target = await loadTarget(name);
    const corpus = target.corpus();
    t.not(corpus.length, 0);
    for (const input of corpus) t.true(await target.run(input), input.toString('utf8', 0, 80));
    t.false(await target.run(JUNK));
  });
}
