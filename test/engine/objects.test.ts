import { join } from 'node:path';
import test from 'ava';
import { BACK_ENDS, boot, testOn } from '../../tools/testing/index.ts';
import { CASES } from '../fixtures/engine/objects/cases.ts';
import { FIXTURES } from '../support/setup.ts';

for (const on of BACK_ENDS) {
  testOn(on, test)('objects and collections give what Node gives', async (t) => {
    const game = await boot(join(FIXTURES, 'engine/objects'), { on });
    for (const [name, work] of Object.entries(CASES)) {
      const result = await game.evaluate<string>(`JSON.stringify(CASES['${name}']())`);
      t.deepEqual(JSON.parse(result), JSON.parse(JSON.stringify(work())), name);
    }
  });
}
