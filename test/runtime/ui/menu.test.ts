import test from 'ava';
import {
  type BootOptions,
  comparePicture,
  pictureDifference,
  type RunningGame,
} from '../../../tools/testing/index.ts';
import { playground, testOnBoth } from '../../support/playground.ts';

const MAIN = `new ListMenu(scene, ['Play', { text: 'Load', disabled: true }, 'Exit'], { title: 'Avatar' })`;
const levels = (options = '') =>
  `new ListMenu(scene, Array.from({ length: 20 }, (_, i) => 'Level ' + i), { rows: 4, ${options} })`;
const slider = (options = '') =>
  `new SliderMenu(scene, { title: 'Enemies', min: 1, max: 20, value: 7, button: 'PLAY', ${options} })`;

/** Ticks the global `menu`, and gathers its `answers`. */
async function open(menu: string, options?: BootOptions): Promise<RunningGame> {
  const game = await playground({}, options);
  await game.evaluate(`var scene = new Scene(0x4080a0), answers = [], changes = [], menu = ${menu};
    run(() => { const answer = menu.tick(); if (answer !== undefined) answers.push(answer); })`);
  await game.step();
  return game;
}

const answers = (game: RunningGame) => game.evaluate('answers');
const texts = (game: RunningGame) =>
  game.evaluate<string[]>(
    'scene.handles.filter((item) => item.text && item.visible).map((item) => item.text)',
  );

/** The middle of the label with a text. */
const placeOf = (game: RunningGame, text: string) =>
  game.evaluate<[number, number]>(
    `{ const { x, y } = scene.handles.find((item) => item.text === ${JSON.stringify(text)}); [x, y + 10] }`,
  );

async function clickAt(game: RunningGame, x: number, y: number): Promise<void> {
  game.click(x, y);
  await game.step(2);
}

const click = async (game: RunningGame, text: string) => clickAt(game, ...(await placeOf(game, text)));

testOnBoth('each kind of menu looks as its stored picture does, and leaves nothing behind', async (t, on) => {
  const game = await open('{ tick() {} }', { on });
  const empty = [await game.screen(), (await game.memory()).usedArenaBytes];
  const menus = {
    list: MAIN,
    scrolled: levels('selected: 9'),
    slider: slider(),
    confirm: `new ConfirmMenu(scene, 'The save is from a newer version of the game. Replace it?')`,
    styled: `new ListMenu(scene, ['A', 'B'], { x: 0, y: 999, style: { background: undefined, accent: 255, scale: 3 } })`,
  };
  for (const [name, menu] of Object.entries(menus)) {
    await game.evaluate(`menu = ${menu}; 0`);
    await game.step();
    t.is(comparePicture(await game.screen(), `test/fixtures/pictures/menu-${name}.png`), undefined);
    await game.play('a -');
    t.deepEqual([await game.screen(), (await game.memory()).usedArenaBytes], empty);
  }
  t.deepEqual(await answers(game), [0, 9, 7, false, 0]);
  t.is(await game.evaluate('scene.handles.length'), 0);
});

test('the pad skips a disabled entry, and goes round on a fresh press', async (t) => {
  const game = await open(MAIN.replace('{ title', '{ onChange: (index) => changes.push(index), title'));
  await game.play('down - down - up - b - a - a');
  t.deepEqual(await game.evaluate('[changes, answers, menu.open]'), [[2, 0, 2], [2], false]);
});

test('a held button repeats, scrolls the list and stops at its end', async (t) => {
  const game = await open(levels());
  t.deepEqual(await texts(game), ['Level 0', 'Level 1', 'Level 2', 'Level 3', '▼']);
  await game.play('down*10');
  t.is(await game.evaluate('menu.selected'), 1);
  await game.play('down*7');
  t.deepEqual(await texts(game), ['Level 1', 'Level 2', 'Level 3', 'Level 4', '▲', '▼']);
  await game.play('down*90');
  t.deepEqual(await texts(game), ['Level 16', 'Level 17', 'Level 18', 'Level 19', '▲']);
  t.is(await game.evaluate('menu.selected'), 19);
});

test('disabled entries at the end of a list can be scrolled to', async (t) => {
  const game = await open(`new ListMenu(scene, ['a', 'b', { text: 'c', disabled: true }], { rows: 2 })`);
  await game.play('down*30');
  t.deepEqual(await texts(game), ['b', 'c', '▲']);
});

test('a list with nothing to choose can only be cancelled', async (t) => {
  for (const entries of ['[]', `[{ text: 'a', disabled: true }]`]) {
    const game = await open(`new ListMenu(scene, ${entries}, { cancel: -1, selected: 0 })`);
    await game.play('down - up - a -');
    await clickAt(game, 160, 120);
    await game.play('b');
    t.deepEqual(await game.evaluate('[menu.selected, answers]'), [-1, [-1]]);
  }
});

test('text too long for the screen is drawn smaller, then cut, and the panel stays on the screen', async (t) => {
  const game = await open(
    `new ListMenu(scene, Array(40).fill('x'.repeat(80)), { title: 'word '.repeat(200) })`,
  );
  t.true((await texts(game)).includes(`${'x'.repeat(44)}…`));
  const { pixels, width, height } = await game.screen();
  const edges = [
    width >> 1,
    (height >> 1) * width,
    (height >> 1) * width + width - 1,
    (height - 0.5) * width,
  ];
  t.deepEqual(new Set(edges.map((index) => pixels[index])), new Set([pixels[0]]));
});

testOnBoth('decomposed accents take no room, and a cut keeps them with their letters', async (t, on) => {
  const game = await open('{ tick() {} }', { on });
  const menus = [
    `new ListMenu(scene, ['Příliš žluťoučký kůň'])`,
    `new ListMenu(scene, ['OK'], { title: 'Příliš žluťoučký kůň' })`,
    `new ListMenu(scene, ['ž'.repeat(45), 'ř'.repeat(46)])`,
    `new SliderMenu(scene, { button: 'Příliš žluťoučký kůň' })`,
  ];
  for (const menu of menus) {
    const screens = [];
    for (const form of ['NFC', 'NFD']) {
      await game.evaluate(`menu = ${menu.normalize(form)}; 0`);
      await game.step();
      screens.push(await game.screen());
      await game.evaluate('menu.close()');
    }
    t.is(pictureDifference(screens[1], screens[0]), undefined, menu);
  }
});

test("a slider's panel is wide enough for a long value", async (t) => {
  const game = await open(slider(`format: (count) => count + ' enemies in a wave'`));
  t.true(
    (await game.evaluate<number>('menu.layout.width / menu.layout.glyphWidth')) >=
      '20 enemies in a wave'.length,
  );
});

test('entries may answer with values, and keepOpen takes several answers', async (t) => {
  const game = await open(
    `new ListMenu(scene, [{ text: 'a', value: 'first' }], { keepOpen: true, cancel: null })`,
  );
  await game.play('a - a - b');
  t.deepEqual(await game.evaluate('[answers, menu.open]'), [['first', 'first', null], true]);
});

test('the pointer selects by moving, chooses by a click, and does not fight the pad', async (t) => {
  const game = await open(MAIN);
  game.point(...(await placeOf(game, 'Exit')));
  await game.step();
  t.is(await game.evaluate('menu.selected'), 2);
  await game.play('up -*3');
  t.is(await game.evaluate('menu.selected'), 0);
  await click(game, 'Load');
  await click(game, 'Avatar');
  await clickAt(game, 2, 2);
  t.deepEqual(await answers(game), []);
  await click(game, 'Exit');
  t.deepEqual(await answers(game), [2]);
});

test('the arrows scroll under the pointer, and A does not choose what is out of sight', async (t) => {
  const game = await open(levels());
  for (const arrow of '▼▼▼▲') await click(game, arrow);
  t.is((await texts(game))[0], 'Level 2');
  await game.play('a -');
  t.deepEqual([(await texts(game))[0], await answers(game)], ['Level 0', []]);
  await click(game, '▼');
  await click(game, 'Level 4');
  t.deepEqual(await answers(game), [4]);
});

test('a confirmation starts on no, and B or a click outside says no', async (t) => {
  const game = await open(`new ConfirmMenu(scene, 'Sure?', { keepOpen: true, yes: 'Ano' })`);
  await game.play('a - up - b - a -');
  await clickAt(game, 2, 2);
  await click(game, 'Ano');
  t.deepEqual(await answers(game), [false, false, true, false, true]);
});

test('a slider steps, repeats and stops at its ends', async (t) => {
  const game = await open(slider('onChange: (value) => changes.push(value)'));
  await game.play('right - left*40 -');
  t.deepEqual(await game.evaluate('changes'), [8, 7, 6, 5, 4, 3, 2, 1]);
  await game.play('right*60 a');
  t.deepEqual(await answers(game), [20]);
});

testOnBoth(
  'a slider with fractional steps gives round values, and reaches an end between steps',
  async (t, on) => {
    const options = `{ max: 0.42, step: 0.1, onChange: (value) => changes.push(value), format: (value) => value + ' s' }`;
    const game = await open(`new SliderMenu(scene, ${options})`, { on });
    await game.play('right*22 left - left');
    t.deepEqual(await game.evaluate('changes'), [0.1, 0.2, 0.3, 0.4, 0.42, 0.4, 0.3]);
    t.is((await texts(game))[0], '0.3 s');
  },
);

test('the pointer steps a slider by its arrows, drags it, and answers by its button', async (t) => {
  const game = await open(slider());
  const [x, y] = await placeOf(game, '▶');
  await click(game, '▶');
  t.is(await game.evaluate('menu.value'), 8);
  await clickAt(game, 163, y);
  t.is(await game.evaluate('menu.value'), 11);
  const drag = async (toX: number, toY: number) => {
    game.point(toX, toY, true);
    await game.step();
    return game.evaluate('menu.value');
  };
  t.deepEqual([await drag(100, y), await drag(x + 40, 2), await drag(-1, -1)], [2, 20, 20]);
  game.point(-1, -1);
  await game.step();
  await click(game, 'PLAY');
  t.deepEqual(await answers(game), [20]);
});

test('a slider with a range that makes no sense is an error, and leaves nothing', async (t) => {
  const game = await open('{ tick() {} }');
  for (const options of ['min: 30', 'step: 0', `value: 'a'`]) {
    await t.throwsAsync(game.evaluate(slider(options)), { message: /a slider needs numbers/ });
  }
  t.is(await game.evaluate('scene.handles.length'), 0);
});

test('the press that opens a menu does not answer it', async (t) => {
  const game = await playground();
  await game.evaluate(`var scene = new Scene(), menu, answer;
    run(() => { if (!menu && buttons.pressed('a')) menu = ${MAIN}; if (menu) answer = menu.tick(); })`);
  await game.play('a*20');
  t.true(await game.evaluate('menu.open'));
});

test('a script asks one menu after another, and one that is stopped or closed leaves nothing', async (t) => {
  const game = await open('{ tick() {} }');
  await game.evaluate(`var current, script = (function* () {
      answers.push(yield* ${MAIN}.ask(), buttons.pressed('a'));
      answers.push(yield* (current = ${slider('cancel: 0')}).ask());
      yield* new ConfirmMenu(scene, 'Sure?').ask();
    })();
    run(() => script.next())`);
  await game.play('- down a -*2');
  await game.evaluate('current.close()');
  await game.step(2);
  t.deepEqual([await answers(game), (await texts(game))[0]], [[2, false, 0], 'Sure?']);
  t.is(await game.evaluate('script.return(); scene.handles.length'), 0);
});

test('a menu whose scene is disposed is closed, and menuStyle restyles later ones', async (t) => {
  const game = await open(MAIN);
  await game.evaluate('scene.dispose(); scene = new Scene(); menuStyle.accent = 0xff0000');
  await game.play('down a');
  t.deepEqual(await game.evaluate('[menu.open, answers]'), [false, []]);
  t.is(await game.evaluate(`${MAIN}; scene.handles.find((item) => item.text === 'Avatar').color`), 0xff0000);
});

test("a menu's option that is undefined counts as not given", async (t) => {
  const options = '{ selected: undefined, cancel: undefined, style: { scale: undefined } }';
  const plain = await open(`new ConfirmMenu(scene, 'Sure?')`);
  const game = await open(`new ConfirmMenu(scene, 'Sure?', ${options})`);
  t.is(pictureDifference(await game.screen(), await plain.screen()), undefined);
  await game.play('- b');
  t.deepEqual(await answers(game), [false]);
});
