import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import test from 'ava';
import { boot, type RunningGame, testOn } from '../../../tools/testing/index.ts';
import type { ReadResult, SaveFailure } from '../../../runtime/save/result.ts';
import { buildWith, playground, testOnBoth } from '../../support/playground.ts';
import { fillDisk, FOLDER, nextDescriptor, plant, sealed, stored } from '../../support/save-disk.ts';

const FIXTURE = readFileSync(new URL('../../fixtures/stored/slot-v1.bin', import.meta.url));
const FIXTURE_DATA = { best: [61, 140], name: 'Žofie' };

const problemOf = (game: RunningGame, call: string) => game.evaluate(`${call}.problem || 'none'`);

testOnBoth('a slot outlasts a reset, and can be listed and removed', async (t, on) => {
  const game = await playground({}, { on });
  t.deepEqual(await game.evaluate(`[hasSave('b'), listSaves(), readSave('b'), removeSave('b')]`), [
    false,
    [],
    { ok: false, problem: 'missing', message: 'There is no save.' },
    { ok: true },
  ]);
  const data = { text: 'žluť "😀"\n\ud800', numbers: [0, -1, 0.1, 2 ** 40], nothing: null };
  await game.evaluate(`writeSave('save.txt', ${JSON.stringify(data)}); writeSave('b', 1); writeSave('b', 2)`);
  await game.reset();
  t.deepEqual(await game.evaluate(`readSave('save.txt')`), { ok: true, data, version: 1 });
  t.deepEqual(await game.evaluate(`[hasSave('b'), readSave('b').data, listSaves()]`), [
    true,
    2,
    ['b', 'save.txt'],
  ]);
  t.deepEqual(await game.evaluate(`[removeSave('b').ok, hasSave('b'), listSaves()]`), [
    true,
    false,
    ['save.txt'],
  ]);
});

testOnBoth('the committed version 1 slot is read, and written again byte for byte', async (t, on) => {
  const game = await playground({}, { on });
  await plant(game, 'old', FIXTURE);
  t.deepEqual(await game.evaluate(`readSave('old', { version: 3 })`), {
    ok: true,
    data: FIXTURE_DATA,
    version: 2,
  });
  await game.evaluate(`writeSave('new', ${JSON.stringify(FIXTURE_DATA)}, { version: 2 })`);
  t.deepEqual(await stored(game, 'new'), FIXTURE);
  await game.evaluate(`writeSave('long', '\\u00ff'.repeat(500))`);
  t.deepEqual(await stored(game, 'long'), sealed(`"version":1,"data":"${'ÿ'.repeat(500)}"}`));
});

testOnBoth('a save holds the text that JSON.stringify gives', async (t, on) => {
  const game = await playground({}, { on });
  for (const data of [
    `new (class extends Array { constructor(w, h) { super(w * h); this.fill(7); } })(10, 6)`,
    `new (class extends Array { constructor(cards) { super(...cards); } })([{ a: 1 }, 'b'])`,
    `{ a: undefined, get b() { return [{ toJSON: (key) => key }]; }, c: { toJSON() {} }, d: { toJSON: 1 } }`,
    `[new (class { constructor() { this.hp = 3; } hit() {} })(), Object.create(null), 's'.repeat(60), true, false, null, '']`,
    `'x'.repeat(511) + '\\ud83d\\ude00"\\n'`,
  ]) {
    t.is(await problemOf(game, `writeSave('a', ${data})`), 'none', data);
    const json = JSON.stringify(runInNewContext(`(${data})`)).replace('😀', '\\ud83d\\ude00');
    t.is(`${await stored(game, 'a')}`, `${sealed(`"version":1,"data":${json}}`)}`, data);
  }
});

testOnBoth('what JSON lacks comes back as it was', async (t, on) => {
  const game = await playground({}, { on });
  await game.evaluate(`var show = (value) => typeof value !== 'object' || !value ? typeof value + value :
    [Object.prototype.toString.call(value), value instanceof Date ? show(+value) :
      Array.from(value[Symbol.iterator] ? value : Object.entries(value), show)]; 0`);
  for (const data of [
    `{ flags: new Set(['key']), bag: new Map([['gold', 5]]), best: Infinity, kinds: [['NaN', [], 'data']] }`,
    `-Infinity`,
    `[new Set(), new Set([new Set([NaN]), undefined]), new Map([[{ at: new Date(5) }, new Map([[NaN, null]])]])]`,
    `[[1, , 2], undefined, null, new Date(NaN), Array(120).fill(Infinity), { 'a"ž': NaN }]`,
    `[Uint8Array.from(Array(50).keys()).subarray(1), new Int16Array(0), Float32Array.of(0.1, NaN)]`,
  ]) {
    const [given, read] = await game.evaluate<unknown[]>(
      `{ const data = ${data}; writeSave('a', data); [show(data), show(readSave('a').data)] }`,
    );
    t.deepEqual(read, given, data);
  }
  await game.evaluate(`writeSave('a', { bag: new Map([['gold', NaN]]), best: [Infinity, 4, Infinity] })`);
  const kinds = '[["NaN",["data","bag",0],1],["Map",["data"],"bag"],["Infinity",["data","best"],0,2]]';
  t.is(
    `${await stored(game, 'a')}`,
    `${sealed(`"version":1,"data":{"bag":[["gold",null]],"best":[null,4,null]},"kinds":${kinds}}`)}`,
  );
  await plant(game, 'a', sealed('"version":1,"data":"1","kinds":[["Function",[],"data"]]}'));
  t.is(await problemOf(game, `readSave('a')`), 'damaged');
});

testOnBoth('a member that cannot come back is named, and the old save stays', async (t, on) => {
  const game = await playground({}, { on });
  await game.evaluate(`writeSave('a', 1)`);
  for (const [value, kind] of [
    ['() => 1', 'Function'],
    ['Symbol()', 'Symbol'],
    ['/a/', 'RegExp'],
    ['new WeakMap()', 'WeakMap'],
    ['new ArrayBuffer(4)', 'ArrayBuffer'],
    ['new DataView(new ArrayBuffer(4))', 'DataView'],
    ['Error()', 'Error'],
  ]) {
    t.deepEqual(await game.evaluate(`writeSave('a', { deep: [[[0]]], foes: [0, { act: ${value} }] })`), {
      ok: false,
      problem: 'failed',
      message: `The save failed: data.foes.1.act is of type ${kind}, which cannot be saved.`,
    });
  }
  t.is(
    await game.evaluate(`writeSave('a', { bag: Object.assign(new Map(), { owner: 1 }) }).message`),
    'The save failed: data.bag.owner is a field of a Map, which cannot be saved.',
  );
  t.is(await game.evaluate(`readSave('a').data`), 1);
});

test('two games do not share slots', async (t) => {
  const build = await buildWith({});
  const blob = build.blob.replace('"playground"', '"other_game"');
  const game = await boot({ ...build, blob });
  await plant(game, 'a', FIXTURE);
  t.deepEqual(await game.evaluate(`[hasSave('a'), listSaves(), writeSave('a', 1).ok]`), [false, [], true]);
  t.deepEqual(await stored(game, 'a'), FIXTURE);
  t.deepEqual(await game.evaluate(`require('fs').readdir('/saves')`), ['other_game', 'playground']);
});

test('a name that could be a path, and a version that is not whole, are refused', async (t) => {
  const game = await playground();
  for (const slot of ['', '..', '.new', '../other/a', 'a/b', '=a', 'a\n', 'ž', 'a'.repeat(33)]) {
    for (const call of ['hasSave', 'readSave', 'writeSave', 'removeSave']) {
      await t.throwsAsync(game.evaluate(`${call}(${JSON.stringify(slot)})`), { message: /is not a slot/ });
    }
  }
  await t.throwsAsync(game.evaluate(`writeSave('a', 1, { version: 1.5 })`), { message: /whole number/ });
  t.false(await game.evaluate(`require('fs').exists('/saves')`));
});

test('no flipped bit and no lost tail passes for a save', async (t) => {
  const game = await playground();
  await plant(game, 'good', FIXTURE);
  const problems = await game.evaluate<string[]>(`{
    const fs = require('fs'), good = fs.readFile('${FOLDER}/good'), found = [];
    const attempt = (bytes) => { fs.writeFile('${FOLDER}/a', bytes); found.push(readSave('a', { version: 9 }).problem); };
    for (let at = 0; at < good.length; at++) {
      attempt(good.slice(0, at));
      for (let bit = 1; bit < 256; bit *= 2) { const bad = good.slice(); bad[at] ^= bit; attempt(bad); }
    }
    found }`);
  t.is(problems.length, FIXTURE.length * 9);
  // Three flips turn the format's 1 into a higher digit.
  t.deepEqual(
    problems.filter((problem) => problem !== 'damaged'),
    ['newer', 'newer', 'newer'],
  );
});

testOnBoth('a damaged save says so, stays as it is, and gives way to the next', async (t, on) => {
  const game = await playground({}, { on });
  const before = [await nextDescriptor(game), (await game.memory()).usedArenaBytes];
  const notUtf8 = sealed(Buffer.from('"version":1,"data":"\xf0"}', 'latin1'));
  for (const content of [
    '',
    Buffer.alloc(300, 0xff),
    FIXTURE.subarray(0, 70),
    sealed('"version":1,"data":['),
    sealed('"version":1,"date":[]}'),
    sealed(`"version":1,"data":${'['.repeat(300)}${']'.repeat(300)}}`),
    notUtf8,
  ]) {
    await plant(game, 'a', content);
    t.deepEqual(await game.evaluate(`readSave('a', { version: 2 })`), {
      ok: false,
      problem: 'damaged',
      message: 'The save is damaged.',
    });
    t.is(await game.evaluate(`require('fs').stat('${FOLDER}/a').size`), content.length);
    t.is(await game.evaluate(`writeSave('a', 5); readSave('a').data`), 5);
  }
  t.deepEqual([await nextDescriptor(game), (await game.memory()).usedArenaBytes], before);
});

test('a newer save is neither read nor replaced, until the game says to', async (t) => {
  const game = await playground();
  for (const content of [FIXTURE, '{"picogame":2,"anything":0}']) {
    await plant(game, 'a', content);
    const refusal = { ok: false, problem: 'newer', message: 'The save is from a newer version of the game.' };
    t.deepEqual(await game.evaluate(`[readSave('a'), writeSave('a', 1)]`), [refusal, refusal]);
    t.deepEqual(await stored(game, 'a'), Buffer.from(content));
    t.is(await game.evaluate(`writeSave('a', 1, { overwrite: true }); readSave('a').data`), 1);
  }
});

testOnBoth('data that could not be read back does not replace a good save', async (t, on) => {
  const game = await playground({}, { on });
  await game.evaluate(`writeSave('a', 1); var loop = [], deep = 0; loop.push(loop);
    for (let i = 0; i < 31; i++) deep = [deep];`);
  t.is(await problemOf(game, `writeSave('a', loop)`), 'failed');
  t.is(await problemOf(game, `writeSave('a', undefined)`), 'failed');
  t.regex((await game.evaluate<SaveFailure>(`writeSave('a', [deep])`)).message, /JSON, at most 31 levels/);
  t.is(await problemOf(game, `writeSave('a', Array(1500).fill([]))`), 'too-big');
  t.is(await game.evaluate(`readSave('a').data`), 1);
  t.is(await problemOf(game, `writeSave('a', deep)`), 'none');
});

test("a save's weight is what the manual adds up, whatever its strings hold", async (t) => {
  const game = await playground();
  const save = (padding: number) => ({
    list: [1.5, [], {}, null],
    text: '[{,"\\'.repeat(9) + 'x'.repeat(padding),
  });
  const file = `${sealed(`"version":1,"data":${JSON.stringify(save(0))}}`)}`;
  const count = (character: string) => file.split(character).length - 1;
  const [scalars, objects, lists] = [6, 3, 2];
  const bracketsInText = 9;
  const weight =
    2 * file.length + 8 * (scalars + count('"') + count('.')) + 24 * (objects + bracketsInText) + 48 * lists;
  const most = (36 * 1024 - weight) / 2;
  t.is(await problemOf(game, `writeSave('a', ${JSON.stringify(save(most))})`), 'none');
  t.deepEqual(await game.evaluate(`readSave('a').data`), save(most));
  t.is(await problemOf(game, `writeSave('a', ${JSON.stringify(save(most + 1))})`), 'too-big');
});

testOnBoth('a huge file is refused unread', async (t, on) => {
  const game = await playground({}, { on });
  await plant(game, 'a', FIXTURE);
  await game.evaluate(`{ const fs = require('fs'), head = fs.readFile('${FOLDER}/a'), file = fs.open('${FOLDER}/a', 'w');
    fs.write(file, head);
    for (let i = 0, chunk = new Uint8Array(4000); i < 15; i++) fs.write(file, chunk);
    fs.close(file); }`);
  t.is(await problemOf(game, `readSave('a', { version: 2 })`), 'too-big');
});

test('a save works beside scenes that leave little more than its weight', async (t) => {
  const game = await playground();
  const { freeArenaBytes } = await game.memory();
  await game.evaluate(
    `new Tilemap(new Scene(), rectBitmap(1, 1, 0), 200, ${Math.floor((freeArenaBytes - 14_000) / 200)}); 0`,
  );
  t.true((await game.memory()).freeArenaBytes < 14_000);
  t.true(await game.evaluate(`writeSave('a', 'xyz'.repeat(1800)).ok`));
  t.is(await game.evaluate(`readSave('a').data`), 'xyz'.repeat(1800));
  t.is(await problemOf(game, `writeSave('a', 'xyz'.repeat(5000))`), 'too-big');
});

for (const element of ['1', '0.5', '134217728', '[1]', '{"a":"b"}', `"${'x'.repeat(200)}"`]) {
  testOn('emu', test)(
    `the longest list of ${element.slice(0, 9)} that is allowed fits the heap`,
    async (t) => {
      const search = `var count = 0, list = (n) => Array(n).fill(${element});
      for (let step = 4096; step; step >>= 1) if (writeSave('a', list(count + step)).ok) count += step; count`;
      const count = await (await playground()).evaluate<number>(search);
      const game = await playground({}, { on: 'emu' });
      t.true(await game.evaluate(`writeSave('a', Array(${count}).fill(${element})).ok`));
      t.is(await game.evaluate(`readSave('a').data.length`), count);
      t.true(count * (element.length + 1) > 2000);
    },
  );
}

testOnBoth(
  'a full disk keeps the old save, leaks nothing, and saves again once there is room',
  async (t, on) => {
    const game = await playground({}, { on, limitMs: 60_000 });
    await game.evaluate(`writeSave('a', 'old'.repeat(200))`);
    const descriptor = await nextDescriptor(game);
    await fillDisk(game);
    const { usedArenaBytes } = await game.memory();
    for (const slot of ['a', 'a', 'b']) {
      t.deepEqual(await game.evaluate(`writeSave('${slot}', 'new'.repeat(200))`), {
        ok: false,
        problem: 'disk-full',
        message: 'There is no room to save: the disk is full.',
      });
    }
    t.deepEqual(await game.evaluate(`require('fs').readdir('${FOLDER}')`), ['a']);
    t.like(await game.evaluate<ReadResult<string>>(`readSave('a')`), { data: 'old'.repeat(200) });
    t.deepEqual(
      [await nextDescriptor(game), (await game.memory()).usedArenaBytes],
      [descriptor, usedArenaBytes],
    );
    await game.evaluate(`require('fs').unlink('/fill0')`);
    t.true(await game.evaluate(`writeSave('a', 'new'.repeat(200)).ok`));
    await game.step();
  },
);

test('a disk too full for the folder is reported too', async (t) => {
  const game = await playground();
  await fillDisk(game);
  t.is(await problemOf(game, `writeSave('a', 1)`), 'disk-full');
});

test('after an open that fails for want of room, none is tried until a save is removed', async (t) => {
  const game = await playground();
  // The simulator's folders never fill up, so this stands in for one that has.
  await game.evaluate(`writeSave('a', 1); var fs = require('fs'), open = fs.open, failedOpens = 0;
    fs.open = (path, mode) => { if (!mode) return open(path); failedOpens++; throw { errno: -28 }; };`);
  for (let attempt = 0; attempt < 3; attempt++) t.is(await problemOf(game, `writeSave('b', 1)`), 'disk-full');
  t.is(await game.evaluate('fs.open = open; failedOpens'), 1);
  t.is(await problemOf(game, `removeSave('a'); writeSave('b', 1)`), 'none');
});

testOnBoth("an error of the engine's in the middle of a write keeps the old save", async (t, on) => {
  const game = await playground({}, { on });
  await game.evaluate(`writeSave('a', 'old'); var fs = require('fs'), write = fs.write;
    fs.write = () => { throw RangeError('Maximum call stack size exceeded'); }; 0`);
  t.is(await problemOf(game, `writeSave('a', 'new')`), 'failed');
  t.is(await game.evaluate(`fs.write = write; readSave('a').data`), 'old');
  t.is(await game.evaluate(`writeSave('a', 'new'); readSave('a').data`), 'new');
});

test('the first write after a reset removes a draft that was left behind', async (t) => {
  const game = await playground();
  await game.evaluate(`writeSave('a', 1)`);
  await plant(game, '.new', 'half');
  await game.reset();
  t.deepEqual(await game.evaluate(`writeSave('a', 2); require('fs').readdir('${FOLDER}')`), ['a']);
});

testOn('emu', test)('saving and reading again and again leaves the heap flat', async (t) => {
  const game = await playground({}, { on: 'emu' });
  const round = async () => {
    await game.evaluate(
      `for (let i = 0; i < 5; i++) writeSave('a', [i]), readSave('a'), readSave('b'), listSaves(); 0`,
    );
    const { heap, usedArenaBytes } = await game.memory();
    return [heap!.usedBytes, usedArenaBytes];
  };
  await round();
  await round();
  t.deepEqual(await round(), await round());
});
