import { readFileSync } from 'node:fs';
import test from 'ava';
import {
  boot,
  type KeyRun,
  parseKeys,
  type Picture,
  pictureDifference,
  type RunningGame,
  testOn,
  toRgb565,
} from '../../tools/testing/index.ts';
import { buildProject } from '../../tools/build/build.ts';
import { readProject } from '../../tools/project/read/project.ts';
import { sealed } from '../support/save-disk.ts';
import { FOLDER, MAP } from './avatar-core.ts';
import { playBattle } from './avatar-player.ts';

const build = await buildProject(FOLDER);

const SAVE_PATH = '/saves/avatar/save.txt';
const FIXTURE = readFileSync(new URL('../fixtures/stored/avatar-save-v1.txt', import.meta.url));
const LOAD = '-*2 down - a';
const PAUSE_AND_SAVE = '- x - down a -';

/** From the title into a fight. The slider starts at 5. */
const start = (enemies: number) =>
  `-*2 a - ${(enemies < 5 ? 'left - ' : 'right - ').repeat(Math.abs(enemies - 5))} a`;

const count = ({ pixels }: Picture, color: number) =>
  pixels.filter((pixel) => pixel === toRgb565(color >> 16, (color >> 8) & 255, color & 255)).length;

async function film(game: RunningGame, keys: string | KeyRun[]): Promise<Picture[]> {
  const frames = [await game.screen()];
  await game.play(keys, async () => frames.push(await game.screen()));
  return frames;
}

function firstDifference(actual: Picture[], expected: Picture[]): string | undefined {
  const frame = expected.findIndex((picture, n) => pictureDifference(actual[n], picture));
  return frame < 0 ? undefined : `frame ${frame}: ${pictureDifference(actual[frame], expected[frame])}`;
}

async function storedSave(game: RunningGame): Promise<string> {
  const base64 = await game.evaluate<string>(`btoa(require('fs').readFile('${SAVE_PATH}')) || ''`);
  return Buffer.from(base64, 'base64').toString();
}

async function bootWithSave(content: Buffer, on: 'sim' | 'emu' = 'sim'): Promise<RunningGame> {
  const game = await boot(build, { on });
  await game.evaluate(`{ const fs = require('fs'); fs.mkdir('/saves'); fs.mkdir('/saves/avatar');
    fs.writeFile('${SAVE_PATH}', atob('${content.toString('base64')}') || new Uint8Array(0)); }`);
  await game.reset();
  return game;
}

/** What a save made now would hold. The game is left running. */
async function savedNow(game: RunningGame) {
  await game.play(`${PAUSE_AND_SAVE} a -`);
  const { battle } = JSON.parse(await storedSave(game)).data;
  const { attributes, rows } = battle.hero;
  return {
    ...battle,
    hero: Object.fromEntries(attributes.map((name: string, n: number) => [name, rows[0][n]])),
  };
}

test('the committed art and sounds are those that the PNGs and WAVs make', (t) => {
  const made = [...readProject(FOLDER).files].filter(([name]) => /\.(pal8|pgsnd)$/.test(name));
  t.is(made.length, 21);
  for (const [name, bytes] of made) t.true(readFileSync(`${FOLDER}/${name}`).equals(bytes), name);
});

test('from the title to a win, and to another fight', async (t) => {
  const { keys } = playBattle(1, 3);
  const game = await boot(build);
  await game.play(start(3));
  await game.play(keys);
  await game.play('a*45 - a');
  t.deepEqual(game.console, ['fight: 3 enemies', `won after ${keys.length} ticks`, 'fight: 3 enemies']);
});

test('from the title to a loss, and back to the title with no memory lost', async (t) => {
  const { keys } = playBattle(4, 20);
  const game = await boot(build, { seed: 4 });
  await game.play('-*2');
  const before = await game.memory();
  await game.play(start(20));
  await game.play(keys);
  await game.play('-*45 down a -*2');
  t.deepEqual(game.console, ['fight: 20 enemies', `lost after ${keys.length} ticks`]);
  t.deepEqual(await game.memory(), before);
});

testOn('emu', test)('from the title to a loss, every frame is the same as on the simulator', async (t) => {
  const { keys } = playBattle(16, 20);
  const script = [...parseKeys(start(20)), ...keys, ...parseKeys('-*42')];
  const [simulated, emulated] = [await boot(build, { seed: 16 }), await boot(build, { seed: 16, on: 'emu' })];
  t.is(firstDifference(await film(emulated, script), await film(simulated, script)), undefined);
  t.deepEqual(emulated.console, ['fight: 20 enemies', `lost after ${keys.length} ticks`]);
});

test('saved in mid-fight, it goes on frame for frame like a game never paused: at once, and after a reset', async (t) => {
  for (const [seed, enemies, cuts] of [
    [1, 20, [70, 141, 200]],
    [2, 3, [13, 250]],
  ] as const) {
    const { keys } = playBattle(seed, enemies);
    const unbroken = await boot(build, { seed });
    await unbroken.play(start(enemies));
    const expected = await film(unbroken, keys);
    for (const wanted of cuts) {
      // After a menu, A does not attack until it has been seen up.
      const cut = keys.findIndex(({ pad }, tick) => tick >= wanted && pad < 16);
      const rest = keys.slice(cut, cut + 90);
      const game = await boot(build, { seed });
      await game.play(start(enemies));
      await game.play(keys.slice(0, cut));
      await game.play('x - down a - a');
      const atOnce = await film(game, rest);
      await game.reset({ seed: 99 });
      await game.play(LOAD);
      for (const frames of [atOnce, await film(game, rest)]) {
        t.is(firstDifference(frames.slice(1), expected.slice(cut + 1, cut + 1 + rest.length)), undefined);
      }
    }
  }
});

test('the fullest battle that there can be is within the limits of a save', async (t) => {
  const first = await bootWithSave(FIXTURE);
  await first.play(`${LOAD} x - down a -`);
  const { version, data } = JSON.parse(await storedSave(first));
  const { battle, effects } = data;
  // As long as a body's words get: hit, turned, on a diagonal and in mid-animation.
  const words = '33,123456,101234,67108863,,12,128,179,-135,,-1234,-1234,,,-7,-7,14,14,3,3686400';
  const { attributes, rows } = battle.enemies;
  const late = rows
    .find(Boolean)
    .map((value: unknown, n: number) => (/At$|Until$/.test(attributes[n]) ? 12345 : value));
  rows.fill(late.with(-1, { words, animation: 'burning' }));
  battle.nextWindUpAt = 12345;
  battle.stars.fill({ words, animation: 'spin', ticks: 20 });
  battle.shots.fill({ words, animation: 'water', ticks: 20 });
  // The rest never collide, turn or fly on a diagonal.
  const still = ',123456,101234,67108863,,12,128,154,,,,-256,,,-7,-7,14,14,3,3686400';
  battle.items.fill({ words: still, animation: 'heart' });
  effects.numbers.fill({ words: still, ticks: 10 });
  effects.puffs.fill({ words: still, animation: 'burst', ticks: 10 });
  effects.sparks = `[-1234567890,[${Array(32).fill('123456,101234,-12345678,655369,65535')}]]`;
  const file = sealed(`"version":${version},"data":${JSON.stringify(data)}}`);
  const game = await bootWithSave(file);
  await game.play('-*2');
  const spareBytes = (await game.memory()).freeArenaBytes - file.length;
  t.true(spareBytes > 4096, `only ${spareBytes} bytes of arena are to spare`);
  await game.play(`${LOAD} x - down a -`);
  t.deepEqual(game.console, ['loaded: 20 enemies', 'paused', 'saved']);
  t.deepEqual(JSON.parse(await storedSave(game)).data, data);
});

testOn('emu', test)('a crowded fight is loaded and saved again, with 20 kB of heap left', async (t) => {
  const game = await bootWithSave(FIXTURE, 'emu');
  await game.play(`${LOAD} x - down a -`);
  t.regex(game.console.join(), /^loaded: \d+ enemies,paused,saved$/);
  t.true((await game.memory()).heap!.freeBytes >= 20_000);
});

test('a version 1 save loads, and plays on its own map', async (t) => {
  const game = await bootWithSave(FIXTURE);
  await game.reset({ files: { 'map.txt': 'spoilt' } });
  await game.play(`${LOAD} -*200`);
  t.regex(game.console.join(), /^loaded: \d+ enemies,lost after/);
});

test('a damaged or newer save gets a message, and is kept until the player saves', async (t) => {
  const text = FIXTURE.toString();
  const damaged = 'save.txt: The save is damaged.';
  for (const [content, message] of [
    [Buffer.from(text.slice(0, 900)), damaged],
    [Buffer.from(text.replace('"ticks":', '"ticks":1')), damaged],
    [Buffer.from(''), damaged],
    [sealed('"version":2,"data":{}}'), 'save.txt: The save is from a newer version of the game.'],
  ] as const) {
    const game = await bootWithSave(content);
    await game.play(`${LOAD} -*2 a ${start(5)} -*5 x - x -*5`);
    t.deepEqual(game.console, [message, 'fight: 5 enemies', 'paused']);
    t.is(await storedSave(game), content.toString());
    t.is((await savedNow(game)).enemies.rows.length, 5);
  }
});

test('a messy map.txt on the device plays like the clean one, and a bad one gets its line', async (t) => {
  const shown = async (map?: string | Buffer) => {
    const game = await boot(build, { files: map ? { 'map.txt': map } : undefined });
    await game.play(`${start(5)} -*3`);
    return { screen: await game.screen(), printed: game.console };
  };
  const clean = await shown();
  const messy = await shown(`\ufeff${MAP.replaceAll(' ', ' \t').replaceAll('\n', '  \r\n\r\n')}`);
  t.is(pictureDifference(messy.screen, clean.screen), undefined);
  t.truthy(pictureDifference((await shown(MAP.replace(/[12]/g, '0'))).screen, clean.screen));
  t.regex((await shown(MAP.replace('1 0', '1 7'))).printed.join(), /^map.txt, line 2: "7" is not a tile/);
  t.regex((await shown(Buffer.from(MAP, 'utf16le'))).printed.join(), /^map.txt: line 1 is not UTF-8/);
});

test('the slider stops at 1 and at 20, and B goes back', async (t) => {
  for (const [keys, enemies] of [
    ['left*60', 1],
    ['b - a - right*90', 20],
  ] as const) {
    const game = await boot(build);
    await game.play(`-*2 a - ${keys} a`);
    t.deepEqual(game.console, [`fight: ${enemies} enemies`]);
  }
});

test('without a save LOAD is passed over; EXIT and QUIT go dark until a button, and save nothing', async (t) => {
  for (const keys of [LOAD, `${start(5)} - x - down - down - a`]) {
    const game = await boot(build);
    await game.play(`${keys} -*30`);
    t.is(count(await game.screen(), 0), 320 * 240);
    await game.sound(400);
    t.true((await game.sound(100)).samples.every((sample) => sample === 0));
    await game.play('y -');
    t.is(count(await game.screen(), 0), 0);
    t.false(await game.evaluate(`require('fs').exists('${SAVE_PATH}')`));
  }
});

test('X and ESC pause and resume, and nothing moves meanwhile', async (t) => {
  const game = await boot(build);
  await game.play(`${start(20)} -*10`);
  game.key('escape', true);
  await game.step();
  const paused = await game.screen();
  await game.step(20);
  t.is(pictureDifference(await game.screen(), paused), undefined);
  await game.play('x -*5 x');
  game.key('escape', false);
  await game.step();
  game.key('escape', true);
  await game.step(4);
  t.is((await savedNow(game)).ticks, 10 + 5 + 3 + 1);
});

test('the pad aims, holding A locks the aim, and the press that closes a menu is no attack', async (t) => {
  const game = await boot(build);
  await game.play(`${start(1)} a*5 left`);
  let saved = await savedNow(game);
  t.deepEqual([saved.hero.aimX, saved.hero.aimY, saved.ammunition], [-1, 0, [15, 15, 15, 15]]);
  await game.play('b - up+a right+a*12');
  saved = await savedNow(game);
  t.deepEqual([saved.hero.aimX, saved.hero.aimY, saved.ammunition], [0, -1, [15, 13, 15, 15]]);
});

test('a click attacks toward the pointer, and SPACE changes element', async (t) => {
  const game = await boot(build);
  await game.play(`${start(1)} -`);
  game.key('space', true);
  await game.step(3);
  game.click(0, 239);
  await game.step();
  const { hero, ammunition } = await savedNow(game);
  t.deepEqual([Math.sign(hero.aimX), Math.sign(hero.aimY), ammunition], [-1, 1, [15, 14, 15, 15]]);
});

test('a burning, a frozen and a slowed enemy each look it', async (t) => {
  const looks = { burn: 0xffc030, frozenUntil: 0x285898, slowUntil: 0xd0a060 };
  for (const [attribute, color] of Object.entries(looks)) {
    const { data } = JSON.parse(FIXTURE.toString());
    const { attributes, rows } = data.battle.enemies;
    const pixels = [];
    for (const on of [false, true]) {
      for (const row of rows.filter(Boolean)) {
        for (const name of [...Object.keys(looks), 'throwAt']) row[attributes.indexOf(name)] = 0;
        row[attributes.indexOf('readyAt')] = 9999;
        if (on) row[attributes.indexOf(attribute)] = attribute === 'burn' ? 10 : 9999;
      }
      const game = await bootWithSave(sealed(`"version":1,"data":${JSON.stringify(data)}}`));
      await game.play(`${LOAD} -*12`);
      pixels.push(count(await game.screen(), color));
    }
    t.true(pixels[0] === 0 && pixels[1] > 20, `${attribute}: ${pixels}`);
  }
});
