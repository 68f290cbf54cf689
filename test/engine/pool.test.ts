import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { boot, testOn } from '../../tools/testing/index.ts';
import { testOnBoth } from '../support/playground.ts';
import { FIXTURES, tempFolder } from '../support/setup.ts';

const MAIN = `import { type Bitmap, circleBitmap, readSave, Rectangle, rectBitmap, run, Scene, Sprite, writeSave } from 'picogame-ts';
const dot = rectBitmap(4, 4, 0xff0000);
let scene = new Scene();
let big: Bitmap | undefined;
let kept: { x: number; y: number; hp: number }[] = [];
const pins: ArrayBuffer[] = [];
function replaceScene(): void {
  const old = scene;
  scene = new Scene();
  old.dispose();
}
Object.assign(globalThis, {
  readSave,
  writeSave,
  circleBitmap,
  objects(count: number) {
    kept = [];
    for (let i = 0; i < count; i++) kept.push({ x: i, y: 2 * i, hp: 3 });
  },
  /** Leaves something lasting above the objects. */
  pin: () => pins.push(new ArrayBuffer(600)),
  areWhole: () => kept.every(({ x, y }, i) => x === i && y === 2 * i),
  picture() {
    replaceScene();
    new Sprite(scene, (big = circleBitmap(278, 0x00ff00)));
    for (let i = 0; i < 100; i++) new Sprite(scene, dot, { x: 3 * i, y: 2 });
  },
  dropPicture() {
    replaceScene();
    big?.dispose();
  },
  crowd(count: number) {
    for (let i = 0; i < count; i++) new Sprite(scene, dot, { tag: 'dot' });
    return scene.overlaps('dot', 'dot');
  },
  fill() {
    for (;;) new Rectangle(scene, 1, 1, 0);
  },
});
run(() => scene.invalidate());`;

/** Of 68 bytes each, with its place in the list. */
const OBJECTS_IN_70_KB = 1055;
const [RED, GREEN] = [0xf800, 0x07e0];

const start = (t: ExecutionContext, on: 'sim' | 'emu') => boot(tempFolder(t, { 'main.ts': MAIN }), { on });

testOnBoth('70 kB of objects and a 77 kB bitmap with 100 sprites take turns in one game', async (t, on) => {
  const game = await start(t, on);
  const empty = await game.memory();
  t.true(await game.evaluate(`objects(${OBJECTS_IN_70_KB}); areWhole()`));
  await game.step();
  if (on === 'emu') t.true(empty.freeArenaBytes - (await game.memory()).freeArenaBytes >= 70 * 1024);

  await game.evaluate('objects(0); picture()');
  await game.step();
  const { pixels, width } = await game.screen();
  t.deepEqual([pixels[3 * width + 298], pixels[230 * width + 139]], [RED, GREEN]);
  t.true((await game.memory()).usedArenaBytes > 85_000);

  t.true(await game.evaluate(`dropPicture(); objects(${OBJECTS_IN_70_KB}); areWhole()`));
  t.is((await game.memory()).usedArenaBytes, empty.usedArenaBytes);
});

testOn('emu', test)(
  'objects get the room of a freed bitmap that lies below a record, and give it back',
  async (t) => {
    const game = await start(t, 'emu');
    await game.evaluate(
      'picture(); dropPicture(); objects(1700); objects(0); circleBitmap(200, 1).dispose()',
    );
    await game.evaluate('objects(1700)');
    await game.step();
    t.true(await game.evaluate('crowd(5); areWhole()'));
  },
);

testOn('emu', test)(
  'the bitmap and its sprites fit on both sides of an object that outlasts the rest',
  async (t) => {
    const game = await start(t, 'emu');
    await game.evaluate(`objects(${OBJECTS_IN_70_KB}); pin(); objects(0); picture()`);
    await game.step();
    const { pixels, width } = await game.screen();
    t.deepEqual([pixels[3 * width + 298], pixels[230 * width + 139]], [RED, GREEN]);
    t.true(await game.evaluate(`dropPicture(); objects(${OBJECTS_IN_70_KB}); areWhole()`));
  },
);

testOnBoth('a list of overlaps gets the room that it needs', async (t, on) => {
  t.is(await (await start(t, on)).evaluate('crowd(80)'), (80 * 79) / 2);
});

testOnBoth('what does not fit the arena is an error that says what takes the RAM', async (t, on) => {
  const game = await start(t, on);
  await game.step(3);
  const engine = on === 'emu' ? ', objects \\d+ kB, strings \\d+ kB, arrays and the rest \\d+ kB' : '';
  await t.throwsAsync(game.evaluate('circleBitmap(420, 1)'), {
    message: RegExp(
      `the arena is full: a circle needs 176400 bytes in tick 3; scenes and bitmaps take \\d kB${engine}, and 1\\d\\d kB is free`,
    ),
  });
  await t.throwsAsync(game.evaluate('circleBitmap(340, 1); fill()'), { message: /is full: .*a rectangle/ });
});

testOn('emu', test)('the message after a restart does not count what found no room', async (t) => {
  const main = `import { buttons, run } from 'picogame-ts';
    run(() => console.log((buttons.held('a') ? 'x'.repeat(200_000) : new Uint8Array(200_000)).length));`;
  const game = await boot(tempFolder(t, { 'main.ts': main }), { on: 'emu' });
  for (const held of [[], ['a']] as const) {
    await game.reset();
    game.hold(...held);
    await t.throwsAsync(game.step(), {
      message: /needed 200\d+ bytes .*, objects \d\d? kB, strings \d kB, arrays and the rest \d+ kB/,
    });
  }
});

testOn('emu', test)(
  'code that a test evaluates is told that it ran out of heap, however much it asks for',
  async (t) => {
    const game = await boot(
      tempFolder(t, { 'main.ts': `import { run } from 'picogame-ts'; run(() => {});` }),
      { on: 'emu' },
    );
    for (const source of ['new Uint8Array(200000)', `'xy'.repeat(2147483646)`]) {
      await game.reset();
      await t.throwsAsync(game.evaluate(source), { message: /ran out of heap .* it needed \d{6,} bytes/ });
    }
  },
);

testOnBoth('save-12k saves', async (t, on) => {
  const game = await boot(join(FIXTURES, 'programs/save-12k'), { on });
  await game.step(2);
  t.deepEqual(game.console, ['saving', '{"ok":true}']);
});

testOnBoth('a save within the limit works, and one far beyond it is refused', async (t, on) => {
  const game = await start(t, on);
  const problemOf = (data: string) => game.evaluate(`writeSave('a', ${data}).problem`);
  for (const data of [`'x'.repeat(18200)`, `'\\u017e"\\ud83d\\ude00'.repeat(600)`]) {
    t.is(await problemOf(data), undefined);
    t.true(await game.evaluate(`readSave('a').data === ${data}`));
  }
  for (const data of [
    `'x'.repeat(18500)`,
    `{ text: ['x'.repeat(45000)] }`,
    `Array(12000).fill(134217727)`,
    `Array(40).fill(Array(40).fill({ name: 'y'.repeat(2000) }))`,
    `new Uint8Array(60000)`,
  ])
    t.is(await problemOf(data), 'too-big', data);
});

testOn('emu', test)(
  'a save is refused while objects leave no room for it, and works once they do',
  async (t) => {
    const game = await start(t, 'emu');
    await game.evaluate(`var text = 'x'.repeat(12000); writeSave('a', text)`);
    await game.evaluate(`objects(${Math.floor(((await game.memory()).freeArenaBytes - 20_000) / 68)})`);
    const problems = `[writeSave('b', text).problem, readSave('a').problem].join()`;
    t.is(await game.evaluate(problems), 'too-big,too-big');
    t.is(await game.evaluate(`objects(0); ${problems}`), ',');
  },
);

testOn('emu', test)(
  'a save does not restart the board when the only room left is in the arena',
  async (t) => {
    const game = await start(t, 'emu');
    await game.evaluate(`picture(); dropPicture(); var data = Array(60).fill('\\u017eabcdefghij'.repeat(9))`);
    const problems = new Set();
    for (let leftBytes = 36_000; leftBytes > 15_000; leftBytes -= 3000) {
      const count = ((await game.memory()).freeArenaBytes - leftBytes) / 630;
      await game.evaluate(`for (let i = 0; i < ${count}; i++) pin()`);
      problems.add(await game.evaluate(`writeSave('a', data).problem`));
      await game.step();
    }
    t.deepEqual([...problems].sort(), ['too-big', undefined]);
  },
);
