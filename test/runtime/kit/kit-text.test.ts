import { isUtf8 } from 'node:buffer';
import test from 'ava';
import fc from 'fast-check';
import { playground, testOnBoth } from '../../support/playground.ts';
import { fillDisk, FOLDER, nextDescriptor, plant } from '../../support/save-disk.ts';

testOnBoth('a text loses its BOM, and any line end becomes a line feed', async (t, on) => {
  const files = { 'a.txt': '\ufeff0 1\r\nžluť 😀\r2\n\n', 'empty.txt': '', 'bom.txt': '\ufeff' };
  const game = await playground(files, { on });
  t.deepEqual(await game.evaluate(`['a.txt', 'empty.txt', 'bom.txt'].map((name) => readText(name))`), [
    '0 1\nžluť 😀\n2\n\n',
    '',
    '',
  ]);
});

testOnBoth('a written text comes before a loose one, and that before the packed one', async (t, on) => {
  const game = await playground({ 'map.txt': 'packed' }, { on, files: { 'map.txt': 'loose' } });
  t.is(await game.evaluate(`readText('map.txt')`), 'loose');
  t.true(await game.evaluate(`writeSave('map.txt', 1); writeText('map.txt', 'můj 😀').ok`));
  await game.reset();
  t.deepEqual(await game.evaluate(`[readText('map.txt'), readSave('map.txt').data, listSaves()]`), [
    'můj 😀',
    1,
    ['map.txt'],
  ]);
  t.is(await game.evaluate(`writeText('map.txt', ''); readText('map.txt')`), '');
  t.is(await game.evaluate(`removeText('map.txt'); readText('map.txt')`), 'loose');
});

test("a text's name never leads out of the game's folder", async (t) => {
  const game = await playground();
  t.is(await game.evaluate(`writeText('../b/ž.txt', 'x'); readText('../b/ž.txt')`), 'x');
  t.deepEqual(await game.evaluate(`require('fs').readdir('${FOLDER}')`), ['=..%2Fb%2F%C5%BE.txt']);
});

testOnBoth(
  'a text that is missing, huge or not UTF-8 is an error that names it, and leaks nothing',
  async (t, on) => {
    const files = { huge: Buffer.alloc(200_000, 'a'), utf16: Buffer.from('ab', 'utf16le') };
    const game = await playground(files, { on, files: { cp1250: Buffer.from('one\r\ntwo \x9e', 'latin1') } });
    await t.throwsAsync(game.evaluate(`readText('none')`), { message: /none: the file is missing/ });
    const before = [await nextDescriptor(game), (await game.memory()).usedArenaBytes];
    await t.throwsAsync(game.evaluate(`readText('huge')`), {
      message: /huge: 200000 bytes is over the limit of 12288/,
    });
    await t.throwsAsync(game.evaluate(`readText('utf16')`), { message: /utf16: line 1 is not UTF-8/ });
    await t.throwsAsync(game.evaluate(`readText('cp1250')`), {
      message: /cp1250: line 2 is not UTF-8; save the file as/,
    });
    t.deepEqual([await nextDescriptor(game), (await game.memory()).usedArenaBytes], before);
  },
);

testOnBoth('the longest text that is allowed fits the heap', async (t, on) => {
  const game = await playground({ long: `${'😀'.repeat(15)}ab\r\n`.repeat(192) }, { on });
  t.is(await game.evaluate(`readText('long').length`), 33 * 192);
});

test('a text is accepted exactly when Node finds it UTF-8', async (t) => {
  const game = await playground();
  const byte = fc.constantFrom(
    0x41,
    0x80,
    0x8f,
    0x90,
    0x9f,
    0xa0,
    0xbf,
    0xc1,
    0xc2,
    0xe0,
    0xed,
    0xf0,
    0xf4,
    0xf5,
  );
  const tail = fc.array(fc.constantFrom(0x41, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc2), { maxLength: 3 });
  for (const [spaces, lead, rest] of fc.sample(fc.tuple(fc.nat(5), byte, tail), { seed: 1, numRuns: 1500 })) {
    const content = Buffer.from([...Array(spaces).fill(32), lead, ...rest]);
    await plant(game, '=a', content);
    const read = await game.evaluate(
      `try { readText('a') } catch (error) { /not UTF-8/.test(error.message) }`,
    );
    t.is(read, isUtf8(content) ? content.toString() : true, content.toString('hex'));
  }
});

test('a text that cannot be written, or read back, leaves the old one', async (t) => {
  const game = await playground();
  await game.evaluate(`writeText('a', 'old')`);
  await fillDisk(game);
  t.deepEqual(
    await game.evaluate(
      `['a'.repeat(300), 'ž'.repeat(7000), 'a\\0', '\\ud800'].map((text) => writeText('a', text).problem)`,
    ),
    ['disk-full', 'too-big', 'failed', 'failed'],
  );
  t.is(await game.evaluate(`readText('a')`), 'old');
});
