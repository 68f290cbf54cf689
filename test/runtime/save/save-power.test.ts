import test from 'ava';
import { testOn } from '../../../tools/testing/index.ts';
import { Bench, randomCuts } from './save-cuts.ts';

const SEED = 1;

testOn('emu', test)(
  'two power cuts in a row leave the old save or the new, and the next works',
  async (t) => {
    const bench = await Bench.create();
    const scenarios = bench.scenarios();
    const erases = scenarios.map(({ operations }) => operations.filter((kind) => kind === 'erase').length);
    // Two folders are made, nothing is erased, the metadata is compacted on two occasions, and two blocks are taken.
    t.deepEqual(erases, [2, 0, 1, 1, 2]);
    const pick = randomCuts(SEED);
    for (const scenario of scenarios) {
      const cut = pick(scenario.operations.length);
      t.notThrows(
        () => bench.cutTwice(scenario, cut, (count) => [pick(count)]),
        `${scenario.name}, cut at ${JSON.stringify(cut)} with seed ${SEED}`,
      );
    }
    t.is(bench.cuts, 10);
  },
);
