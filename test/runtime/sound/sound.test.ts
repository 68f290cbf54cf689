import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { boot, type Recording, type RunningGame, testOn } from '../../../tools/testing/index.ts';
import { SOUND_EFFECTS } from '../../../runtime/sound/names.ts';
import { readBoard } from '../../../tools/bundle/board/board-file.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { decodePgsnd, encodePgsnd } from '../../../tools/import/sound/pgsnd.ts';
import { encodeWav } from '../../../tools/import/sound/wav.ts';
import { tempFolder } from '../../support/setup.ts';
import { peakOf, sine, strengthAt } from '../../support/signal.ts';
import { playground, project, testOnBoth } from '../../support/playground.ts';

const RATE = 22050;
/** The samples of the rise to the middle level. */
const RISE = 512;
const pgsnd = (hertz: number, seconds: number, rateHz = RATE) =>
  encodePgsnd({ rateHz, samples: sine(hertz, seconds, rateHz) });

const FILES = {
  'beep.pgsnd': pgsnd(1000, 0.05),
  'low.pgsnd': pgsnd(300, 0.07, 11025),
  'high.pgsnd': pgsnd(700, 0.07),
  'game.json': {
    ...project(
      { name: 'a', music: 'low', layers: [] },
      { name: 'quiet', layers: [] },
      { name: 'b', music: 'high', layers: [] },
    ),
    sounds: { beep: 'beep.wav', low: { src: 'low.wav' }, high: 'high.WAV', gone: 'gone.wav', odd: 3 },
  },
};

/** The levels from the end of the rise on. */
const afterRise = ({ levels }: Recording) => levels.subarray(levels.indexOf(1) + RISE);

/** Runs some code, lets it take effect, and gives the next tenth of a second. */
async function hear(game: RunningGame, code: string): Promise<Float32Array> {
  await game.evaluate(`void (${code})`);
  await game.sound(50);
  return (await game.sound(100)).samples;
}

/** Which of the tests' pitches the samples hold. */
const pitchesIn = (samples: Float32Array) =>
  [300, 700, 1200, 1500, 1800, 2400].filter((hertz) => strengthAt(samples, hertz, RATE) > 0.05);

const largestStep = (values: ArrayLike<number>) =>
  peakOf(Array.from(values, (value, n) => (n ? value - values[n - 1] : 0)));

testOnBoth(
  'a sound reaches the pin sample for sample, after a slow rise, and ends on silence',
  async (t, on) => {
    const game = await playground(FILES, { on });
    t.true((await game.sound()).levels.every((level) => level === -1));
    await game.evaluate(`new Game().load('quiet').play('beep')`);
    const heard = await game.sound(120);
    const expected = decodePgsnd(FILES['beep.pgsnd']).samples;
    const start = heard.levels.indexOf(1);
    t.true(heard.levels.subarray(start, start + RISE).every((level, n) => level === n + 1));
    t.true(peakOf(expected.map((sample, n) => sample - heard.samples[start + RISE + n])) < 1 / 512);
    t.true(largestStep(heard.samples) <= largestStep(expected) + 1 / 256);
    t.is(peakOf(heard.samples.subarray(-500)), 0);
    t.deepEqual(game.console, []);
  },
);

testOnBoth('music has no gap across a very slow tick, nor while whole frames are sent', async (t, on) => {
  const game = await playground(FILES, { on });
  await game.evaluate(`const scene = new Scene(0);
    playMusic('high.wav');
    run((dt, frame) => {
      scene.background = frame * 0x202020;
      for (const end = millis() + (frame == 2 ? 400 : 0); millis() < end; );
    })`);
  await game.step(5);
  const levels = afterRise(await game.sound());
  const loop = decodePgsnd(FILES['high.pgsnd']).samples;
  t.true(levels.length > 0.45 * RATE);
  t.is(
    levels.findIndex((level, n) => Math.abs(level - 512 - 512 * loop[n % loop.length]) > 1),
    -1,
  );
});

testOn('emu', test)('every ready-made effect is audible, ends, and matches the simulator', async (t) => {
  const games = [await playground({}, { on: 'sim' }), await playground({}, { on: 'emu' })];
  const seen = new Set<string>();
  for (const effect of SOUND_EFFECTS) {
    const heard = [];
    // The binary's own tests cover every effect; here a few show that the whole path agrees.
    for (const game of ['coin', 'hit'].includes(effect) ? games : games.slice(0, 1)) {
      await game.evaluate(`playEffect('${effect}')`);
      const { samples } = await game.sound(game === games[0] ? 1500 : 400);
      t.true(peakOf(samples) > 0.2 && peakOf(samples) < 0.8, effect);
      t.is(peakOf(samples.subarray(-500)), 0, effect);
      heard.push(samples.slice(samples.findIndex(Boolean), samples.findLastIndex(Boolean)).join());
    }
    t.true(heard[0] === heard.at(-1), effect);
    seen.add(heard[0]);
  }
  t.is(seen.size, SOUND_EFFECTS.length);
});

test("a level's music loops, plays on through a level with none, and gives way to the next", async (t) => {
  const game = await playground(FILES);
  await game.evaluate('void (global.game = new Game())');
  t.deepEqual(pitchesIn(await hear(game, `game.load('a').playMusic()`)), [300]);
  t.deepEqual(pitchesIn(await hear(game, `game.load('quiet').playMusic()`)), [300]);
  t.deepEqual(pitchesIn(await hear(game, `game.load('b').playMusic()`)), [700]);
  t.is(peakOf(await hear(game, 'stopMusic()')), 0);
});

test('music starts again from its beginning each time that it is played', async (t) => {
  const samples = new Float32Array(RATE);
  samples.set(sine(700, 0.2, RATE));
  const game = await playground({ 'once.pgsnd': encodePgsnd({ rateHz: RATE, samples }) });
  t.deepEqual(pitchesIn(await hear(game, `playMusic('once.wav')`)), [700]);
  await game.sound(100);
  t.deepEqual(pitchesIn(await hear(game, '0')), []);
  t.deepEqual(pitchesIn(await hear(game, `playMusic('once.wav')`)), [700]);
});

test('three effects play over the music, and a fourth takes the place of the oldest', async (t) => {
  const game = await playground(FILES);
  const tones = (pitches: number[]) =>
    `[${pitches}].map(hz => playTone(hz, 2000, {wave: 'sine', volume: 0.2}))`;
  const code = `playMusic('low.wav', 0.5), ${tones([1200, 1500, 1800])}`;
  t.deepEqual(pitchesIn(await hear(game, code)), [300, 1200, 1500, 1800]);
  t.deepEqual(pitchesIn(await hear(game, tones([2400]))), [300, 1500, 1800, 2400]);
});

test("a game's own effect sweeps, rests and fades as described, and leaves the arena as it was", async (t) => {
  const game = await playground();
  const before = await game.memory();
  await game.evaluate(`playTones([
    {wave: 'triangle', hertz: 200, endHertz: 1800, ms: 200, volume: 0.5},
    {hertz: 0, ms: 100, volume: 0},
    {wave: 'sine', hertz: 500, ms: 200, volume: 1, endVolume: 0},
  ])`);
  const levels = afterRise(await game.sound(600));
  const part = (fromMs: number, toMs: number) =>
    Array.from(levels.subarray(fromMs * 22.05, toMs * 22.05), (level) => level / 512 - 1);
  const cycles = (samples: number[]) =>
    samples.filter((sample, n) => sample >= 0 && samples[n - 1] < 0).length;
  t.true(Math.abs(cycles(part(0, 100)) - 60) <= 1 && Math.abs(cycles(part(100, 200)) - 140) <= 1);
  t.is(peakOf(part(203, 299)), 0);
  t.true(Math.abs(strengthAt(part(300, 400), 500, RATE) - 0.75) < 0.03);
  t.true(Math.abs(strengthAt(part(400, 500), 500, RATE) - 0.25) < 0.03);
  t.is(peakOf(part(503, 550)), 0);
  t.deepEqual(await game.memory(), before);
});

test('volume scales the mix, and muting keeps the volume for later', async (t) => {
  const game = await playground(FILES);
  const tenths = async (code: string) => Math.round(10 * peakOf(await hear(game, code)));
  t.is(await tenths(`setVolume(0.4), playMusic('low.wav')`), 2);
  t.is(await tenths('setMuted(true)'), 0);
  t.is(await tenths('setVolume(0.8)'), 0);
  t.is(await tenths('setMuted(false)'), 4);
  t.is(await tenths('setVolume(7)'), 5);
});

test('starting, muting and stopping a sound that is far from zero makes no click', async (t) => {
  const game = await playground({
    'flat.pgsnd': encodePgsnd({ rateHz: RATE, samples: new Float32Array(300).fill(0.9) }),
  });
  const play = `playMusic('flat.wav')`;
  for (const code of [
    play,
    'setMuted(true)',
    'setMuted(false)',
    play,
    'stopMusic()',
    `playSound('flat.wav')`,
  ]) {
    await game.evaluate(code);
    const { levels, samples } = await game.sound(60);
    t.true(peakOf(samples) > 0.85 && largestStep(levels) <= 16, code);
  }
});

testOnBoth('a missing or damaged sound logs one line, and the game plays on', async (t, on) => {
  const good = FILES['beep.pgsnd'];
  const files = { ...FILES, 'short.pgsnd': good.slice(0, 99), 'newer.pgsnd': good.with(4, 2) };
  const game = await playground(files, { on, files: { 'low.pgsnd': good } });
  await game.evaluate(`const view = new Game().load('quiet');
    playMusic('high.wav');
    run(() => {
      for (const id of ['nope', 'odd', 'gone', 'low']) view.play(id);
      playSound('short.wav');
      playMusic('newer.wav');
      playEffect('moo');
      playTones([]);
    })`);
  await game.step(3);
  t.deepEqual(
    game.console.map((line) => line.split(/[;,]/)[0]),
    [
      'picogame: sound "nope": no such id',
      'picogame: sound "odd": no such id',
      'picogame: sound "gone.wav": the file is missing',
      'picogame: sound "low.wav": not in the pack',
      'picogame: sound "short.wav": damaged or too new',
      'picogame: sound "newer.wav": damaged or too new',
      'picogame: sound "moo": no such effect',
      'picogame: sound "tones": give 1 to 16',
    ],
  );
  t.deepEqual(pitchesIn(await hear(game, '0')), [700]);
});

test('a table of sounds too big to read is logged, and does not stop the game', async (t) => {
  const sounds = Object.fromEntries(Array.from({ length: 5000 }, (_, n) => [`s${n}`, 'beep.wav']));
  const game = await playground({ 'game.json': { ...project({ layers: [] }), sounds } });
  await game.evaluate(`new Game().load().play('s1')`);
  t.regex(game.console.join(), /^picogame: sound "s1": .*no room for its JSON/);
});

testOnBoth('a save fades the music out, and it goes on from where it was', async (t, on) => {
  const game = await playground(FILES, { on });
  await game.evaluate(`playMusic('high.wav')`);
  await game.evaluate(`delay(60), void writeSave('a', 1)`);
  const levels = afterRise(await game.sound(60));
  const loop = decodePgsnd(FILES['high.pgsnd']).samples;
  const isAt = (n: number, position: number) =>
    Math.abs(levels[n] - 512 - 512 * loop[position % loop.length]) <= 1;
  const fadeStart = levels.findIndex((_, n) => !isAt(n, n)) & ~127;
  const silence = levels.subarray(fadeStart + 128).findIndex((level) => level !== 512);
  t.true(fadeStart > 0 && largestStep(levels) <= 512 * largestStep(loop) + 4);
  // The fade back in starts so gently that its first few samples may round to silence.
  const resumesAfter = (gap: number) =>
    levels.subarray(-500).every((_, n) => isAt(levels.length - 500 + n, levels.length - 500 + n - gap));
  t.true([0, 1, 2, 3, 4].some((early) => resumesAfter(silence - early)));
});

testOnBoth('a soft reset silences the music, and the game sounds again when it is loaded', async (t, on) => {
  const game = await playground(FILES, { on });
  t.deepEqual(pitchesIn(await hear(game, `playMusic('low.wav')`)), [300]);
  game.machine.typeLine('.load');
  await game.sound(100);
  t.true((await game.sound(100)).levels.every((level) => level === -1));
  t.deepEqual(pitchesIn(await hear(game, `playMusic('high.wav')`)), [700]);
});

testOnBoth(
  'WAV files play from a project of code, and a board with no audio pin is silent',
  async (t, on) => {
    const folder = tempFolder(t, {
      'main.ts': `import { playMusic } from 'picogame-ts'; playMusic('tune.wav');`,
      'tune.wav': encodeWav({ rateHz: 44100, samples: sine(700, 0.1, 44100) }),
    });
    t.deepEqual(pitchesIn(await hear(await boot(folder, { on }), '0')), [700]);
    const board = join(tempFolder(t), 'mute.json');
    writeFileSync(board, JSON.stringify({ ...readBoard(), audio: undefined }));
    const game = await boot(folder, { on, board });
    const { levels } = await game.sound(50);
    t.true(levels.length > 1000 && levels.every((level) => level === -1));
    t.deepEqual(game.console, []);
  },
);

test("a game that only saves has none of sound's code, and one that loads levels has no ready-made effects", async (t) => {
  const main = `import { Game, writeSave } from 'picogame-ts'; writeSave('a', 1);`;
  const blobOf = async (source: string) => (await buildProject(tempFolder(t, { 'main.ts': source }))).blob;
  t.notRegex(await blobOf(main), /pgsnd|picogame: sound|explosion/);
  t.deepEqual(
    [...new Set((await blobOf(`${main} new Game().load().play('a');`)).match(/pgsnd|explosion/g))],
    ['pgsnd'],
  );
});
