import test from 'ava';
import { DIFFICULTIES, GameState } from '../../games/minesweeper/core/index.ts';
import {
  boot,
  parseKeys,
  pictureDifference,
  type RunningGame,
  testOn,
  toRgb565,
} from '../../tools/testing/index.ts';
import { buildProject } from '../../tools/build/build.ts';
import { placesIn, visibleRows } from './minesweeper-fields.ts';
import {
  ENDING,
  findMines,
  FOLDER,
  pixelOf,
  Player,
  readCounters,
  readField,
  start,
  TO_EMPTIEST_FIELD,
} from './minesweeper-player.ts';

const [BEGINNER, , EXPERT] = DIFFICULTIES;
const SLOT_PATH = '/saves/minesweeper/best';
const build = await buildProject(FOLDER);
const MINES = await findMines(build, BEGINNER);

/** A beginner's field with its middle opened, and a player who knows where its mines are. */
async function begin() {
  const game = await boot(build);
  const player = new Player(MINES);
  await game.play(`${start(BEGINNER)} ${player.open()}`);
  return { game, player };
}

async function win(game: RunningGame, dawdleTicks = 1): Promise<void> {
  const player = new Player(MINES);
  await game.play(`${start(BEGINNER)} ${player.open()} -*${dawdleTicks} ${player.solve()} ${ENDING}`);
}

const readSlot = (game: RunningGame) =>
  game.evaluate<string>(`new TextDecoder().decode(require('fs').readFile('${SLOT_PATH}'))`);
const isClosed = (rows: string[]) => /^#+$/.test(rows.join(''));

for (const difficulty of DIFFICULTIES) {
  test(`${difficulty.name} is played from the title to a win, and the screen follows the field`, async (t) => {
    const mines = await findMines(build, difficulty);
    t.is(mines.join('').split('*').length - 1, difficulty.mines);
    const player = new Player(mines);
    const game = await boot(build);
    await game.play(start(difficulty));
    t.true(isClosed(await readField(game, difficulty)));
    await game.play(`${player.open()} ${player.solve((difficulty.rows * difficulty.columns) / 2)} -*10`);
    t.is(player.field.state, GameState.PLAYING);
    t.deepEqual(await readField(game, difficulty), visibleRows(player.field));
    t.like(await readCounters(game), { mines: player.field.minesLeft });
    await game.play(`${player.solve()} ${ENDING}`);
    const { mines: left, seconds } = await readCounters(game);
    t.deepEqual([left, game.console], [0, [`${difficulty.name} solved in ${seconds} s`]]);
    t.deepEqual(JSON.parse(await readSlot(game)).data, { [difficulty.name]: seconds });
  });
}

test('a game is played from the title to a loss, which shows the mines and wrong flags, and then again', async (t) => {
  const { game, player } = await begin();
  const wrong = player.nearest('clue');
  await game.play(
    `${player.mark(wrong)} ${player.mark(player.nearest('mine'))} ${player.open(player.nearest('mine'))}`,
  );
  t.regex(game.console.join(), /^Beginner failed in \d s$/);
  // Presses that were meant for the field must not skip the ending.
  await game.play(`a - b - ${ENDING}`);
  const expected = visibleRows(player.field).map((line, row) =>
    line.replace(/[#F]/g, (symbol, column) => {
      if (MINES[row][column] === '*') return symbol === 'F' ? 'F' : '*';
      return symbol === 'F' ? 'X' : '#';
    }),
  );
  t.deepEqual(await readField(game, BEGINNER), expected);
  await game.play('a -');
  t.true(isClosed(await readField(game, BEGINNER)));
  t.deepEqual(await readCounters(game), { mines: 10, seconds: 0 });
});

testOn('emu', test)('a win gives the same frames as on the simulator', async (t) => {
  const player = new Player(MINES);
  const [simulated, emulated] = [await boot(build), await boot(build, { on: 'emu' })];
  for (const { pad, ticks } of parseKeys(
    `${start(BEGINNER)} ${player.open()} ${player.solve()} ${ENDING} x -*3`,
  )) {
    for (let tick = 0; tick < ticks; tick++) {
      for (const game of [simulated, emulated]) await game.play([{ pad, ticks: 1 }]);
      t.is(
        pictureDifference(await emulated.screen(), await simulated.screen()),
        undefined,
        `frame ${emulated.frame}`,
      );
    }
  }
  t.regex(emulated.console.join(), /^Beginner solved/);
  t.deepEqual(emulated.console, simulated.console);
});

test('one move opens a custom field of 30x16 whole, as a wave', async (t) => {
  const game = await boot(build);
  await game.play(`${TO_EMPTIEST_FIELD} a -*12`);
  const closed = (await readField(game, EXPERT)).join('').split('#').length - 1;
  t.true(closed > 100 && closed < 400, `${closed}`);
  await game.play('-*45');
  t.regex(game.console.join(), /^Custom solved/);
});

test('A on a number that has its flags opens the rest around it', async (t) => {
  const { game, player } = await begin();
  while (player.field.minesLeft) await game.play(player.mark(player.nearest('mine')));
  const before = player.field.openCount;
  const seen = visibleRows(player.field);
  const number = placesIn(player.field).find(
    ({ row, column }) => /[1-8]/.test(seen[row][column]) && seen[row].slice(column, column + 2).includes('#'),
  );
  await game.play(player.open(number!));
  await game.play('-*10');
  t.true(player.field.openCount > before);
  t.deepEqual(await readField(game, BEGINNER), visibleRows(player.field));
});

test('the cursor goes round the edges, and too many flags make the counter negative', async (t) => {
  const game = await boot(build);
  await game.play(
    `${start(BEGINNER)} ${'b right - '.repeat(9)} ${'up - '.repeat(5)} ${'b left - '.repeat(3)} -*10`,
  );
  const rows = await readField(game, BEGINNER);
  t.deepEqual([rows[4], rows[8]], ['FFFFFFFFF', '##FFF####']);
  t.deepEqual(await readCounters(game), { mines: -2, seconds: 0 });
});

test('a pause hides the field and stops the clock, and its menu starts a new field', async (t) => {
  const { game, player } = await begin();
  await game.play('-*60 x -*300');
  t.false((await game.screen()).pixels.includes(toRgb565(0xf0, 0xe4, 0xc0)));
  await game.play('a -');
  t.like(await readCounters(game), { seconds: 3 });
  t.deepEqual(await readField(game, BEGINNER), visibleRows(player.field));
  await game.play('x - down - a -');
  t.true(isClosed(await readField(game, BEGINNER)));
});

test('the pointer alone chooses a field, flags with a long press and wins', async (t) => {
  const game = await boot(build);
  const player = new Player(MINES);
  const press = async ([x, y]: number[], ticks: number) => {
    game.point(x, y, true);
    await game.step(ticks);
    // As a finger does.
    game.point(-1, -1);
    await game.step(12);
  };
  await game.step(3);
  await press([160, 132], 2);
  await press(pixelOf(BEGINNER, { row: 4, column: 4 }), 2);
  player.open();
  const mine = player.nearest('mine');
  await press(pixelOf(BEGINNER, mine), 30);
  player.mark(mine);
  t.deepEqual(await readField(game, BEGINNER), visibleRows(player.field));
  while (player.field.state === GameState.PLAYING) {
    const place = player.nearest('clue');
    await press(pixelOf(BEGINNER, place), 1);
    player.open(place);
  }
  t.regex(game.console.join(), /^Beginner solved/);
});

test('a press that slides off the field opens nothing, and a still pointer leaves the pad its cursor', async (t) => {
  const game = await boot(build);
  await game.play(start(BEGINNER));
  for (const [x, y, held] of [
    [80, 45, true],
    [20, 45, true],
    [20, 45, false],
    [80, 45, false],
  ] as const) {
    game.point(x, y, held);
    await game.step();
  }
  await game.play('right - b -*10');
  t.deepEqual(await readField(game, BEGINNER), ['#F#######', ...Array(8).fill('#########')]);
});

test('a best time outlasts a reset, shows on the title, and gives way only to a better one', async (t) => {
  const game = await boot(build);
  const title = async () => {
    await game.reset();
    await game.step(3);
    const picture = await game.screen();
    await game.reset();
    return picture;
  };
  const best = async () => JSON.parse(await readSlot(game)).data.Beginner;
  const blank = await title();
  await win(game, 91);
  const first = await best();
  t.truthy(pictureDifference(await title(), blank));
  await win(game, 301);
  t.is(await best(), first);
  await game.reset();
  await win(game, 1);
  t.is(await best(), first - 3);
});

test('a damaged save gets a message, and stays until there is a time to keep', async (t) => {
  const game = await boot(build);
  await win(game);
  await game.evaluate(`require('fs').writeFile('${SLOT_PATH}', new TextEncoder().encode('oops'))`);
  await game.reset();
  // Were there no message to dismiss, this would start the game, and the next A would open a tile too early.
  await game.play('-*3 a -');
  await game.play(start(BEGINNER));
  t.true(isClosed(await readField(game, BEGINNER)));
  t.is(await readSlot(game), 'oops');
  const player = new Player(MINES);
  await game.play(`${player.open()} ${player.solve()} ${ENDING}`);
  t.regex(await readSlot(game), /"Beginner":\d/);
});

test('on a small screen the largest field scrolls to keep the cursor in sight', async (t) => {
  const game = await boot(FOLDER, { board: 'pico-st7735' });
  await game.play(start(EXPERT));
  const cursor = [toRgb565(0xf8, 0xc0, 0x20), toRgb565(0xf8, 0x80, 0x18)];
  await game.play('right+down - '.repeat(30), async () => {
    const { pixels, width } = await game.screen();
    t.true(
      pixels.subarray(28 * width).filter((pixel) => cursor.includes(pixel)).length > 80,
      `frame ${game.frame}`,
    );
  });
});
