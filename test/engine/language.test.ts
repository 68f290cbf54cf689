import { join } from 'node:path';
import test from 'ava';
import { BACK_ENDS, boot, testOn } from '../../tools/testing/index.ts';
import { CASES } from '../fixtures/engine/language/cases.ts';
import { FIXTURES } from '../support/setup.ts';

for (const on of BACK_ENDS) {
  testOn(on, test)('patterns, generators, typed arrays and functions give what Node gives', async (t) => {
    const game = await boot(join(FIXTURES, 'engine/language'), { on });
    for (const [name, work] of Object.entries(CASES))
      t.deepEqual(await game.evaluate(`CASES.${name}()`), JSON.parse(JSON.stringify(work())), name);
    if (on === 'emu') t.deepEqual(await game.evaluate('otherSpecies()'), ['TypeError', 'TypeError']);
  });
}
