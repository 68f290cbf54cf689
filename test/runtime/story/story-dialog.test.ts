import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { boot, type RunningGame, toRgb565 } from '../../../tools/testing/index.ts';
import { wrapText } from '../../../runtime/ui/wrap.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { tempFolder } from '../../support/setup.ts';
import { look, playground, project, testOnBoth } from '../../support/playground.ts';
import { level, shown, stage } from './story-stage.ts';

const BAYER = [
  [0, 8, 2, 10],
  [12, 4, 14, 6],
  [3, 11, 1, 9],
  [15, 7, 13, 5],
];

async function open(game: RunningGame, call: string): Promise<void> {
  await game.evaluate(`d.start(d.${call})`);
  await game.step();
}

async function click(game: RunningGame, x: number, y: number): Promise<void> {
  await game.evaluate(`picogame.pointer = [${x}, ${y}]`);
  await game.play([
    { pad: 256, ticks: 1 },
    { pad: 0, ticks: 1 },
  ]);
}

test('text wraps at spaces, keeps its own breaks, and cuts a word that is too long', (t) => {
  t.deepEqual(wrapText('one two three', 7), ['one two', 'three']);
  t.deepEqual(wrapText('one\n\n  two', 7), ['one', '', '  two']);
  t.deepEqual(wrapText('a abcdefghij  ', 5), ['a', 'abcde', 'fghij']);
});

test('wrapping counts no combining accent, and a surrogate pair once', (t) => {
  const decomposed = 'žluťoučký kůň'.normalize('NFD');
  t.deepEqual(wrapText(decomposed, 13), [decomposed]);
  t.deepEqual(wrapText('ab' + 'c\u030c' + 'd', 3), ['abc\u030c', 'd']);
  t.deepEqual(wrapText('🙂🙂🙂', 2), ['🙂🙂', '🙂']);
});

test('wrapping loses nothing but spaces, and no row is too long', (t) => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '🙂', 'e\u0301'), maxLength: 60 });
  const property = fc.property(text, fc.integer({ min: 1, max: 12 }), (words, columns) => {
    const rows = wrapText(words, columns);
    const fits = rows.every((row) => [...row.normalize()].length <= columns);
    return fits && rows.join('').replace(/\s/g, '') === words.replace(/\s/g, '');
  });
  t.notThrows(() => fc.assert(property, { seed: 1 }));
});

testOnBoth('a long dialog pages, shows that there is more, and asks on its last page', async (t, on) => {
  const game = await stage([level('town')], '{}', { on });
  const full = 'z\u030c'.repeat(48) + '🙂';
  await open(game, `ask(["1", "2", ${JSON.stringify(`${full} next`)}])`);
  const page = '[d.scene.handles.filter((item) => item.text)[0].text.length]';
  t.deepEqual([await game.evaluate(page), (await shown(game))[1]], [[4 + full.length], 'A >>']);
  await game.play('b - a');
  t.deepEqual(await shown(game), ['next', 'B No', 'A Yes']);
  await game.play('a*3 b');
  t.deepEqual([await shown(game), await game.evaluate('d.answer')], [[], false]);
});

test('the press on the tick that opens a dialog does not close it, nor does holding it', async (t) => {
  const game = await stage([level('town')]);
  await game.evaluate('d.start(d.text("Hi"))');
  await game.play('a*5');
  t.deepEqual(await shown(game), ['Hi', 'A']);
});

test('a click anywhere turns a page, and only a click on a tab answers', async (t) => {
  const game = await stage([level('town')]);
  await open(game, 'ask(["1", "2", "3", "4"])');
  await click(game, 5, 5);
  await click(game, 5, 5);
  await click(game, 20, 180);
  t.is((await shown(game))[0], '4');
  await click(game, 290, 180);
  t.false(await game.evaluate('d.answer'));
  await open(game, 'ask("Sure?")');
  await click(game, 250, 180);
  t.true(await game.evaluate('d.answer'));
});

test('a dialog lies above the fade, 4 pixels from the edges', async (t) => {
  const game = await stage([level('town')]);
  await game.evaluate('d.fade.set(16)');
  await open(game, 'text("Hi")');
  t.deepEqual(await look(game, 4, 3, 3, 185), ['....', '.www', '.w..']);
  t.deepEqual(await look(game, 4, 3, 313, 234), ['..w.', 'www.', '....']);
});

test('a dialog that is open follows a retarget, and stop takes it away', async (t) => {
  const game = await stage([level('town')]);
  await open(game, 'text("Hi")');
  await game.evaluate('tale.load(); 0');
  await game.step();
  t.deepEqual(await shown(game), ['Hi', 'A']);
  await game.evaluate('d.stop()');
  t.is(await game.evaluate('d.scene.handles.length'), 1);
});

test("a dialog wraps by the Game's font", async (t) => {
  const game = await playground({ 'game.json': project(level('town')) });
  await game.evaluate(`var font = new Font(8, 2, { a: [255, 255], ' ': [0, 0] }), d = new Director();
    var tale = new Story(d, new Game('game.json', { font })); tale.load(); run(() => tale.tick())`);
  await open(game, 'text("a".repeat(38))');
  t.is((await shown(game))[0], `${'a'.repeat(37)}\na`);
  t.deepEqual(await look(game, 4, 5, 18, 223), ['wwww', 'wwww', 'ww..', 'ww..', '....']);
});

test('dialogs and the fade fit a smaller screen', async (t) => {
  const board = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'boards/picopad.json'), 'utf8'));
  Object.assign(board.panel, { width: 162, height: 130, glass: undefined });
  const folder = tempFolder(t, { 'small.json': board, 'game.json': project(level('town')) });
  const options = { board: join(folder, 'small.json') };
  const api = await buildProject(join(PACKAGE_ROOT, 'test/support/playground'), options);
  const { pack, packHash } = await buildProject(folder, { ...options, stock: true });
  const game = await boot({ ...api, pack, packHash });
  await game.evaluate('var d = new Director(new Scene(0xff00)); run(() => d.tick()); d.fade.set(16)');
  await open(game, 'text("The quick brown fox jumps over it")');
  t.is((await shown(game))[0], 'The quick brown fox\njumps over it');
  t.deepEqual(await look(game, 6, 2, 156, 125), ['ww....', '......']);
  t.false((await game.screen()).pixels.includes(toRgb565(0, 255, 0)));
});

testOnBoth('a fade blacks out 8x8 blocks in Bayer order, and at 0 leaves nothing behind', async (t, on) => {
  const game = await playground({}, { on });
  await game.evaluate('var scene = new Scene(0xff00), fade = new Fade(scene); scene.setView(3, 5); 0');
  for (const step of [5, 99, 2, -1]) {
    await game.evaluate(`fade.set(${step})`);
    await game.step();
    const { pixels, width } = await game.screen();
    const black = (at: number) => BAYER[(Math.floor(at / width) >> 3) & 3][((at % width) >> 3) & 3] < step;
    t.is(
      pixels.findIndex((pixel, at) => !pixel !== black(at)),
      -1,
    );
  }
  t.deepEqual(await game.evaluate('[scene.handles.length, fade.level]'), [0, 0]);
  t.true(await game.evaluate('fade.set(1); !scene.solids'));
});

test('long choices are cut, so that both stay on the screen', async (t) => {
  const game = await stage([level('town')]);
  await open(game, `ask("Well?", ["${'y'.repeat(60)}", "${'n'.repeat(60)}"])`);
  t.deepEqual(await shown(game), ['Well?', `B ${'n'.repeat(21)}`, `A ${'y'.repeat(21)}`]);
  t.true(await game.evaluate('d.scene.handles.every((item) => item.x >= 0)'));
});

test('rows break at unusual spaces as they do in any text', (t) => {
  t.deepEqual(wrapText('a\r\nb\rc\u2028d', 9), ['a', 'b', 'c', 'd']);
  t.deepEqual(wrapText('one\ttwo\u2009six', 5), ['one', 'two', 'six']);
  t.deepEqual(wrapText('go 5\u202fkm 6\xa0km', 5), ['go', '5\xa0km', '6\xa0km']);
  t.deepEqual(wrapText('zero\u200bwidth a\u200bb', 8), ['zero', 'width ab']);
  t.deepEqual(wrapText('hy\xadphen\xadat\xaded', 7), ['hyphen-', 'ated']);
  t.deepEqual(wrapText('hy\xadphen\xadat\xaded', 6), ['hy-', 'phen-', 'ated']);
  t.deepEqual(wrapText('soft\xadly', 6), ['softly']);
});
