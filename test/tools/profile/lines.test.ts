import test from 'ava';
import { buildProject } from '../../../tools/build/build.ts';
import { profileGame } from '../../../tools/profile/profile.ts';
import { dearestLines, record } from '../../../tools/profile/record.ts';
import { formatProfile } from '../../../tools/profile/table.ts';
import { watchPins } from '../../../tools/profile/timing.ts';
import { boot, parseKeys, testOn } from '../../../tools/testing/index.ts';
import { tempFolder } from '../../support/setup.ts';

/** Each is one line of the game, and takes the core somewhere else. */
const WORK = {
  'compiled code alone': 'for (let i = 0; i < 500; i++) total = (total + i) & 255;',
  'helpers and the boot ROM': 'for (let i = 1; i < 9; i++) speed = Math.sqrt(speed / i + 0.3);',
  'a built-in, over the old frames of a call': 'total = fib(2) + JSON.stringify(list).length;',
  'the runtime, compiled': 'for (let i = 0; i < 20; i++) total += randomInt(0, 9);',
  "the compiler's library": 'total = list.slice().sort().indexOf(3);',
  'a built-in that calls back': 'total = Array.from(list, (n) => n + 1).length;',
  'a generator': 'for (const n of (function* () { yield randomInt(0, 9); })()) total += n;',
  'an exception': 'try { JSON.parse("{"); } catch { total++; }',
  'the collector': 'for (let i = 0; i < 20; i++) litter = { i, list: [i] };',
};
const FIRST_LINE = 8;
const PIN = 0;

// Each lasts some 4 ms, however fast the compiler makes it.
const MAIN = `import { randomInt, run } from 'picogame-ts';
const list = Array.from({ length: 20 }, (_, i) => (i * 7) % 20);
let total = 0, speed = 1.5, litter: object | undefined;
const fib = (n: number): number => (n < 2 ? n : fib(n - 1) + fib(n - 2));
pinMode(${PIN}, OUTPUT);
run(() => {
  if (total < 0) console.log(speed, litter);
${Object.values(WORK)
  .map((work) => `digitalToggle(${PIN}); for (const end = millis() + 4; millis() < end; ) { ${work} }`)
  .join('\n')}
  digitalToggle(${PIN});
});`;

for (const compile of [true, false]) {
  testOn('emu', test)(`each line has the time that a pin shows, with compile: ${compile}`, async (t) => {
    const game = await boot(await buildProject(tempFolder(t, { 'main.ts': MAIN }), { compile }), {
      on: 'emu',
    });
    await game.step(2);
    const edges = watchPins(game.machine)(PIN);
    const costs = dearestLines(await record(game, parseKeys('-')));
    const msAt = (at: number): number => costs.find(({ line }) => line === at)?.msPerTick ?? 0;
    Object.keys(WORK).forEach((name, index) => {
      const sampledMs = msAt(FIRST_LINE + index) + (WORK[name].includes('fib') ? msAt(4) : 0);
      const pinMs = edges[index + 1] - edges[index];
      t.true(Math.abs(sampledMs / pinMs - 1) < 0.04, `${name}: ${sampledMs} ms, and ${pinMs} by the pin`);
    });
    t.true(msAt(4) < 1.5, "the built-in's time is not that of the call before it");
  });
}

testOn('emu', test)('sampling changes no cycle of a run', async (t) => {
  const build = await buildProject(tempFolder(t, { 'main.ts': MAIN }));
  const edgesOf = async (isSampled: boolean): Promise<number[]> => {
    const game = await boot(build, { on: 'emu' });
    const edges = watchPins(game.machine)(PIN);
    await (isSampled ? record(game, parseKeys('-')) : game.step(2));
    return edges;
  };
  t.deepEqual(await edgesOf(true), await edgesOf(false));
});

const MIXED = `import { run } from 'picogame-ts';
let total = 0;
const mix = (n: number): number =>
  (((n * 31) ^ (n >> 3)) % 1009) + ((n * n) % 7);
function* steps(count: number): Generator<number> {
  total = 0;
  for (let i = 0; i < count; i++) total = (total + i) & 255;
  yield total;
}
function* cold(): Generator<number> {
  yield total;
}
const first = cold();
run(() => {
  for (let i = 0; i < 3000; i++)
    total = mix(i);
  steps(300).next();
  first.next();
});`;

testOn('emu', test)(
  'inlined code has its own line, and a hot function in bytecode is listed with why',
  async (t) => {
    const profile = await profileGame(
      await buildProject(tempFolder(t, { 'main.ts': MIXED })),
      parseKeys('-*3'),
    );
    const msIn = (name: string): number => profile.functions.find((one) => one.name === name)!.msPerTick;
    t.true(msIn('mix') > msIn('run(...)'));
    t.like(profile.uncompiled, [{ name: 'steps', file: 'main.ts', line: 7, why: 'it is a generator' }]);
    t.is(profile.uncompiled.length, 1);
    t.true(Math.abs(profile.uncompiled[0].msPerTick / msIn('steps') - 1) < 0.1);
    t.regex(
      formatProfile(profile),
      /stayed bytecode.*\n +[\d.]+ ms +steps at main\.ts:7: it is a generator\n/,
    );
  },
);

const DESTRUCTURING = `import { run } from 'picogame-ts';
const point = { x: 1, y: 2 };
function* both({ x, y }: typeof point): Generator<number> {
  yield x;
  yield y;
}
run(() => {
  for (let i = 0; i < 100; i++) point.x = both(point).next().value;
});`;

testOn('emu', test)("the time of a generator's parameters is the generator's", async (t) => {
  const build = await buildProject(tempFolder(t, { 'main.ts': DESTRUCTURING }));
  const { uncompiled } = await profileGame(build, parseKeys('-*3'));
  t.deepEqual(
    uncompiled.map(({ name }) => name),
    ['both'],
  );
});
