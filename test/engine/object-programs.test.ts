import { join } from 'node:path';
import test from 'ava';
import { BACK_ENDS, boot, testOn } from '../../tools/testing/index.ts';
import { FIXTURES } from '../support/setup.ts';

const programAt = (name: string) => join(FIXTURES, 'programs', name);

const PRINTS = {
  'typed-array-edge': ['marked 1'],
  'spread-undefined': ['target undefined'],
  'super-setter': ['x 100', 'after moveTo 7', 'hp 1'],
  'super-compound': ['x 2'],
};

for (const on of BACK_ENDS) {
  for (const [name, lines] of Object.entries(PRINTS)) {
    testOn(on, test)(`${name} prints what JavaScript says`, async (t) => {
      const game = await boot(programAt(name), { on });
      await game.step(2);
      t.deepEqual(game.console, lines);
    });
  }

  for (const name of ['set-clear-leak', 'set-map-leak', 'private-fields']) {
    testOn(on, test)(`${name} takes no more heap as it runs`, async (t) => {
      const game = await boot(programAt(name), { on });
      const heapAfter = async (ticks: number) => {
        await game.step(ticks);
        return (await game.memory()).heap?.usedBytes ?? 0;
      };
      const early = await heapAfter(20);
      t.true((await heapAfter(60)) - early < 64);
    });
  }
}
