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

testOn('emu', test)('collections and private members cost what they should', async (t) => {
  const game = await boot(join(FIXTURES, 'engine/objects'), { on: 'emu' });
  const call = (name: string, ...values: unknown[]) =>
    game.evaluate<number>(`COSTS.${name}(...${JSON.stringify(values)})`);
  const usedBytes = async () => (await game.memory()).heap!.usedBytes;
  const bytesOf = async (name: string, ...values: unknown[]) => {
    await call('forget');
    const before = await usedBytes();
    await call(name, ...values);
    return (await usedBytes()) - before;
  };

  for (const kind of ['number', 'string', 'object']) {
    const [few, many] = [await call('lookUpUs', kind, 10), await call('lookUpUs', kind, 500)];
    t.true(many < few * 1.3, `look-ups by ${kind}: ${few} and ${many} µs`);
  }
  const [early, late] = [await call('turnOverUs', 0), await call('turnOverUs', 1000)];
  t.true(late < early * 1.3, `entries that come and go: ${early} and ${late} µs`);
  const [small, large] = [await call('weakTurnOverUs', 0), await call('weakTurnOverUs', 300)];
  t.true(large < small * 1.5, `weak keys that die: ${small} and ${large} µs`);

  for (const name of ['cleared', 'drained', 'deadWeakKeys']) {
    await bytesOf(name, 1);
    const bytes = await bytesOf(name, 300);
    t.true(bytes < (name === 'deadWeakKeys' ? 5000 : 400), `${name}: ${bytes} bytes`);
  }
  await call('chainWeakly', 50);
  await usedBytes();
  t.is(await call('weakChainLength'), 50);

  await bytesOf('sparksUs', false);
  await bytesOf('sparksUs', true);
  t.is(await bytesOf('sparksUs', true), await bytesOf('sparksUs', false));
  const [hashed, plain] = [await call('sparksUs', true), await call('sparksUs', false)];
  t.true(hashed < plain * 1.1, `#private takes ${hashed} µs, and private ${plain}`);
});
