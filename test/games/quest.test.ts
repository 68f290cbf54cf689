import test from 'ava';
import {
  boot,
  type Picture,
  pictureDifference,
  type RunningGame,
  testOn,
  toRgb565,
} from '../../tools/testing/index.ts';
import { buildProject } from '../../tools/build/build.ts';
import { readProject } from '../../tools/project/read/project.ts';
import { fillDisk, plant, sealed } from '../support/save-disk.ts';
import { before, compareBackEnds, excerpt, FOLDER, LEAST_HEAP_BYTES, PARTS } from './quest-film.ts';

const build = await buildProject(FOLDER);

/** Colours that only one thing in the meadow has. */
const WAX = toRgb565(0xf8, 0xe4, 0xb8);
const HEART = toRgb565(0xf0, 0x40, 0x58);
const DIALOG_BORDER = toRgb565(0xf8, 0xf8, 0xe0);

/** New game, and the moth's greeting. */
const BEGIN = '-*5 a -*10 a -';
const SWITCH_LANGUAGE = '-*3 down - a -';
/** From the meadow's start into the first crab's dip, to stand there until it comes. It lasts two of its rounds. */
const MEET_CRAB = '-*48 right*28 right+a*8 right*24 -*276';
/** Onto the meadow's first step while the crab is away, and along it to the tick that leaves its edge. */
const RUN_OFF_STEP = `${BEGIN} -*48 right*28 right+a*8 right*19`;
/** The playthrough's ticks until just after the meadow's lantern. */
const TO_LANTERN = excerpt(0, 171);

/** Boots with a story in the save's slot: one at the meadow's start, with these changes. */
async function bootWithSave(changes: object, version = 1): Promise<RunningGame> {
  const game = await boot(build);
  const data = { story: 1, level: 'meadow', flags: [], extra: { score: 7, checkpoint: 'start' }, ...changes };
  await plant(game, 'story', sealed(JSON.stringify({ version, data }).slice(1)), '/saves/quest');
  await game.reset();
  return game;
}

/** The row of each pixel of a colour, from the top. */
function rowsWith({ pixels, width }: Picture, color: number): number[] {
  const rows: number[] = [];
  pixels.forEach((pixel, index) => pixel === color && rows.push(Math.floor(index / width)));
  return rows;
}

/** Plays a script, and gives the highest screen row that the hero reached. */
async function highestRow(game: RunningGame, keys: string): Promise<number> {
  let highest = Infinity;
  await game.play(keys, async () => {
    highest = Math.min(highest, rowsWith(await game.screen(), WAX)[0]);
  });
  return highest;
}

/** How many pixels the hero rises during `keys`, from where `lead` leaves him. */
async function rise(lead: string, keys: string): Promise<number> {
  const game = await boot(build);
  await game.play(lead);
  const [start] = rowsWith(await game.screen(), WAX);
  return start - (await highestRow(game, keys));
}

/** The inside of the dialog box as text to compare, or nothing if none is open. */
function dialogIn({ pixels, width }: Picture): string | undefined {
  const isOpen = pixels.subarray(235 * width + 4, 236 * width - 4).every((pixel) => pixel === DIALOG_BORDER);
  if (!isOpen) return undefined;
  return pixels
    .subarray(188 * width, 234 * width)
    .filter((_, index) => (index + 4) % width >= 8)
    .join();
}

/** Plays to the ending, and gives each page of dialog with the name of the part that showed it. */
async function readThrough(game: RunningGame): Promise<Map<string, string>> {
  const pages = new Map<string, string>();
  for (const { name, keys } of PARTS) {
    for (const run of keys) {
      await game.play([run]);
      const page = run.pad ? undefined : dialogIn(await game.screen());
      if (page) pages.set(page, name);
    }
  }
  return pages;
}

test('the playthrough goes through every kind of zone to the ending, in English and in Czech', async (t) => {
  const english = await boot(build);
  const title = await english.screen();
  const pages = await readThrough(english);
  t.deepEqual(english.console, [
    'level meadow, score 0',
    'level cavern, score 470',
    'level castle, score 1010',
    'king hit 1',
    'king hit 2',
    'king hit 3',
    'The beacons are lit! Score 2000',
  ]);
  t.deepEqual(
    [...pages.values()],
    [
      'Clover Meadow: the moth speaks',
      'Glimmer Cavern: the gate is shut',
      'The lever',
      'The lever',
      'The way out is denied',
      'Dusk Keep: the Crab King speaks',
      'The fight',
      'The last beacon',
    ],
  );
  await english.play('a');
  t.is(pictureDifference(await english.screen(), title), undefined);

  const czech = await boot(build);
  await czech.play(SWITCH_LANGUAGE);
  const czechPages = await readThrough(czech);
  t.is(czech.console.at(-1), 'Majáky zase hoří! Score 2000');
  t.deepEqual([...czechPages.values()], [...pages.values()]);
  t.deepEqual(
    [...czechPages].filter(([page]) => pages.has(page)).map(([, name]) => name),
    [],
    'untranslated',
  );
});

test('the gate stays shut for a hero who leaves the lever alone', async (t) => {
  const game = await boot(build);
  await game.play(before('The lever'));
  await game.play(PARTS.find(({ name }) => name === 'The lever')!.keys.slice(0, -4));
  await game.play('b -*9 a - right*36 right+a*11 right*21 -*5');
  t.truthy(dialogIn(await game.screen()), 'he is told of the gate again');
  t.is(game.console.at(-1), 'level cavern, score 470');
});

test('after a reset, Continue goes on from the last save with its score and its flags', async (t) => {
  const game = await boot(build);
  await game.play(before('Up the stairs'));
  await game.reset();
  await game.play('-*5 a -*5 right*40 -*15');
  // Only the saved flag of its beacon opens the cavern's exit.
  t.deepEqual(game.console, ['level cavern, score 1010', 'level castle, score 1010']);
});

test('after a reset the title is in the language of the save, and New game starts afresh', async (t) => {
  const [game, unsaved] = [await boot(build), await boot(build)];
  await game.play(SWITCH_LANGUAGE);
  await game.play(TO_LANTERN);
  await game.reset();
  await game.play('-*3 up -*5 a - up - a -*5');
  await unsaved.play(`${SWITCH_LANGUAGE} -*5 a -*5`);
  t.truthy(dialogIn(await game.screen()));
  t.is(pictureDifference(await game.screen(), await unsaved.screen()), undefined);
});

test('New game asks before it replaces a save, and no leads back to Continue', async (t) => {
  const game = await bootWithSave({});
  await game.play('-*3 up - a - a -');
  t.deepEqual(game.console, []);
  await game.play('a');
  t.deepEqual(game.console, ['level meadow, score 7']);
});

for (const [kind, changes, version] of [
  ['from a newer version', {}, 2],
  ['in a level that is gone', { level: 'attic' }, 1],
] as const) {
  test(`a new game can save over one ${kind}, once the player has agreed`, async (t) => {
    const game = await bootWithSave(changes, version);
    await game.play('-*3 a - up');
    t.deepEqual(game.console, []);
    await game.play(TO_LANTERN);
    await game.reset();
    await game.play('-*3 a');
    t.regex(game.console.join(), /^level meadow, score [1-9]\d+$/);
  });
}

test("a save whose checkpoint is no longer in the level sends the hero back to the level's start", async (t) => {
  const game = await bootWithSave({ extra: { score: 7, checkpoint: 'well' } });
  await game.play(`${BEGIN} ${MEET_CRAB} ${MEET_CRAB}`);
  t.deepEqual(game.console.slice(1), ['lives 2', 'lives 1']);
});

test("a full disk is reported at the lantern, in the player's language", async (t) => {
  const pages = [];
  for (const language of ['-', SWITCH_LANGUAGE]) {
    const game = await boot(build);
    await fillDisk(game);
    await game.play(language);
    // Any further, and the next jump would close the notice.
    await game.play(excerpt(0, 164));
    pages.push(dialogIn(await game.screen()));
  }
  t.true(pages.every(Boolean));
  t.true(pages[0] !== pages[1]);
});

test('losing a life to the Crab King opens the gates and brings the hero back at the lantern', async (t) => {
  const game = await boot(build);
  await game.play(before('The fight'));
  await game.play('-*120');
  t.is(game.console.at(-1), 'lives 2');
  // There is water just right of the lantern, and none in the arena.
  await game.play('right*40');
  t.is(game.console.at(-1), 'lives 1');
});

test('each pinch takes a heart, the third ends the game, and a new game starts afresh', async (t) => {
  const game = await boot(build);
  await game.play(BEGIN);
  const opening = await game.screen();
  const heartPixels = rowsWith(opening, HEART).length / 3;
  for (const hearts of [2, 1, 0]) {
    await game.play(MEET_CRAB);
    t.is(rowsWith(await game.screen(), HEART).length / heartPixels, hearts);
  }
  t.deepEqual(game.console.slice(1), ['lives 2', 'lives 1', 'lives 0', 'Snuffed out! Score 30']);
  await game.play(`a ${BEGIN}`);
  t.is(pictureDifference(await game.screen(), opening), undefined);
});

test('after falling into water, the hero comes back at the lantern that he lit', async (t) => {
  const game = await boot(build);
  await game.play(TO_LANTERN);
  await game.play('left*45 -*60');
  t.is(game.console.at(-1), 'lives 2');
  // The water is just left of the lantern. Left of the level's start there is only a wall.
  await game.play('left*45');
  t.is(game.console.at(-1), 'lives 1');
});

test('holding A clears three tiles, and a tap only one', async (t) => {
  t.is(Math.floor((await rise(`${BEGIN} -`, 'a*20')) / 16), 3);
  t.is(Math.floor((await rise(`${BEGIN} -`, 'a*2 -*18')) / 16), 1);
});

test('a jump works just after leaving a ledge, but not later', async (t) => {
  t.true((await rise(`${RUN_OFF_STEP} right*2`, 'a*8')) > 32);
  t.true((await rise(`${RUN_OFF_STEP} right*3`, 'a*2')) <= 0);
});

test('A pressed just before landing jumps, but not if pressed long before', async (t) => {
  t.true((await rise(`${BEGIN} - a*15 -*7`, 'a*14')) > 16);
  t.true((await rise(`${BEGIN} - a*15 -*2`, 'a*19')) <= 0);
});

test('the music starts with the title, and is still playing after its first round', async (t) => {
  const game = await boot(build);
  const isHeard = async () => (await game.sound(200)).samples.some((sample) => Math.abs(sample) > 0.05);
  t.false(await isHeard());
  await game.step();
  t.true(await isHeard());
  await game.sound(15_000);
  t.true(await isHeard());
});

test('the committed .pal8 and .pgsnd files match their PNGs and WAVs', (t) => {
  const { sidecars, sounds } = readProject(FOLDER);
  t.not(sidecars.length, 0);
  t.not(sounds.length, 0);
  t.deepEqual(
    [...sidecars, ...sounds].filter(({ stale }) => stale).map(({ path }) => path),
    [],
  );
});

testOn('emu', test)(
  'the menu, a dialog, the meadow and the way into the cavern look as on the simulator',
  async (t) => {
    const ticks = before('Glimmer Cavern: the gate is shut').reduce((sum, run) => sum + run.ticks, 0);
    const { emulated, difference } = await compareBackEnds(ticks);
    t.is(difference, undefined);
    t.deepEqual(emulated.console, ['level meadow, score 0', 'level cavern, score 470']);
    const { freeBytes } = (await emulated.memory()).heap!;
    t.true(freeBytes >= LEAST_HEAP_BYTES, `${freeBytes} bytes of heap are free`);
  },
);
