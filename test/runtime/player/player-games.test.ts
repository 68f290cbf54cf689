import test from 'ava';
import { boot, type RunningGame, toRgb565 } from '../../../tools/testing/index.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { tempFolder } from '../../support/setup.ts';
import { gameJson, room } from './player-stage.ts';
import { testOnBoth } from '../../support/playground.ts';

const cell = (column: number, row: number) => ({ x: column * 16, y: row * 16, w: 16, h: 16 });

const ADVENTURE = gameJson(undefined, [
  room('village', ['#######', '#P..D.#', '#.#####', '#######'], {
    zones: [
      { ...cell(2, 1), data: { say: [{ if: '!open', lines: ['Zatáhni za páku.'] }] } },
      { ...cell(1, 2), data: { ask: { lines: ['Pull?'], set: 'open' } } },
      { ...cell(5, 1), data: { goto: ['cave', 'mouth'], if: 'open' } },
    ],
    effects: [{ if: 'open', swap: [6, 0] }],
  }),
  room('cave', ['########', '#P..oDG#', '########'], {
    zones: [{ ...cell(3, 1), data: { script: 'boss' } }],
    points: [{ name: 'mouth', x: 32, y: 16 }],
    effects: [{ if: 'slain', swap: [6, 0] }],
  }),
]);

const STORY = `import type { Director } from 'picogame-ts';

export function* boss(d: Director) {
  if (yield* d.ask('Fight?')) d.set('slain');
  console.log('boss:', [...d.events].join());
}

export function* ending(d: Director) {
  console.log('ending:', d.view.label('score').text);
  yield* d.text('Home again.');
}
`;

const PLATFORMER = gameJson({ mode: 'platformer' }, [
  room('hills', ['.......', '.......', '.......', 'Po^..G.', '#######']),
  room('peak', ['.......', '.......', '.....G.', 'P...###', '##..###'], { background: [0, 0, 80] }),
]);

async function pixel(game: RunningGame, x: number, y: number): Promise<number> {
  const { pixels, width } = await game.screen();
  return pixels[y * width + x];
}

const HERO = toRgb565(0, 0, 255);
const DIALOG_BORDER = toRgb565(255, 255, 255);

testOnBoth('an adventure in game.json and story.ts plays to its ending, and starts afresh', async (t, on) => {
  const game = await boot(tempFolder(t, { 'game.json': ADVENTURE, 'story.ts': STORY }), { on });
  await game.play('right*8');
  t.is(await pixel(game, 4, 200), DIALOG_BORDER);
  await game.play('a right*14');
  t.deepEqual([await pixel(game, 63, 20), await pixel(game, 64, 20)], [HERO, toRgb565(120, 60, 0)]);
  await game.play('left*8 a left*12 down*8 a up*4 right*32 -*10 right*8 a right*26');
  t.deepEqual(game.console, ['boss: open,slain', 'ending: 1']);
  await game.play('a -*12');
  t.deepEqual([await pixel(game, 16, 16), await pixel(game, 64, 20)], [HERO, toRgb565(120, 60, 0)]);
});

testOnBoth('a platformer in game.json alone plays through a hazard and two goals', async (t, on) => {
  const game = await boot(tempFolder(t, { 'game.json': PLATFORMER }), { on });
  await game.play('right*9 -*18');
  t.deepEqual(
    [await pixel(game, 0, 48), await pixel(game, 24, 56)],
    [HERO, 0],
    'back at the start, with the coin',
  );
  await game.play('right+a*27 -*12');
  t.is(await pixel(game, 200, 200), toRgb565(0, 0, 80));
  await game.play('right*4 right+a*24 -*12');
  t.deepEqual([await pixel(game, 4, 200), await pixel(game, 200, 100)], [DIALOG_BORDER, 0]);
  t.deepEqual(game.console, []);
});

test('a main.ts with one kind of hero has neither the other nor the story in its blob', async (t) => {
  const main = `import { Game, run, TopDownHero } from 'picogame-ts';
    const view = new Game().load();
    const hero = new TopDownHero(view, view.sprite('player'));
    run(() => { hero.steer(); view.tick(); });`;
  const build = await buildProject(tempFolder(t, { 'game.json': ADVENTURE, 'main.ts': main }));
  t.deepEqual(build.blob.match(/groundTicks|retarget|hazard|SQRT1_2/g), ['SQRT1_2']);
  const game = await boot(build);
  await game.play('right*30');
  t.is(await pixel(game, 63, 20), HERO);
});
