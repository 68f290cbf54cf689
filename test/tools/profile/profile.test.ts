import test from 'ava';
import { parseKeys, testOn } from '../../../tools/testing/index.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { chartOf } from '../../../tools/profile/chart.ts';
import { profileGame } from '../../../tools/profile/profile.ts';
import { sourceReader } from '../../../tools/profile/places.ts';
import { formatProfile } from '../../../tools/profile/table.ts';
import { tempFolder } from '../../support/setup.ts';

const MAIN = `import { buttons, run, Scene } from 'picogame-ts';
const scene = new Scene();
let total = 0;
let litter: object;
/** The costly one. */
function add(): void {
  for (let i = 0; i < 100_000; i++) total = (total + i) & 0xffff;
}
class Bin {
  fill(): void {
    for (let i = 0; i < 1000; i++) litter = { total, last: [i] };
  }
}
run(() => {
  if (buttons.held('a')) add();
  if (buttons.held('b')) new Bin().fill();
  if (buttons.held('y')) scene.invalidate();
  if (buttons.held('up')) console.log(litter);
}, { rate: 50 });
`;

// Emulated time is the same on every run, so these shares do not depend on the host.
testOn('emu', test)(
  'each kind of work shows in its own part of the tick that did it, and by line',
  async (t) => {
    const build = await buildProject(tempFolder(t, { 'main.ts': MAIN }));
    const profile = await profileGame(build, parseKeys('- a*2 - b*2 y*3'));
    const largest = profile.ticks.map((tick) => Object.keys(tick).sort((a, b) => tick[b] - tick[a])[0]);
    t.deepEqual([largest.length, largest[2], largest[8]], [9, 'game', 'wire']);
    t.regex(largest[5], /game|collector/);
    t.true(profile.ticks[0].game + profile.ticks[3].game < profile.ticks[2].game / 10);
    t.true(profile.ticks[5].collector > 10 * profile.ticks[2].collector);

    const dearest = profile.functions.slice(0, 2).map(({ name, lines }) => `${name} ${lines[0].line}`);
    t.deepEqual(dearest.sort(), ['Bin.fill 11', 'add 7']);
    t.regex(formatProfile(profile), /ms +main\.ts:7 +for \(let i = 0; i < 100_000/);
    t.regex(formatProfile(profile), /took longer than 1\/50 s/);
    t.notRegex(formatProfile(profile), /bytecode/);
    t.is(chartOf(profile.ticks, profile.rate).match(/V[\d.]+H/g).length, 9 * 5);
  },
);

test('a line is named for the field or the callback that it is in, and shows what its bracket opens', (t) => {
  const main = `class Shot {
  ticksLeft = 12;
}
every(() => {
  return (
    1 + 2
  );
});`;
  const read = sourceReader(tempFolder(t, { 'main.ts': main }));
  t.is(read({ file: 'main.ts', line: 2 }).name, 'Shot.ticksLeft');
  t.deepEqual(read({ file: 'main.ts', line: 5 }), { name: 'every(...)', text: 'return (1 + 2' });
});

test('a tick too long for the chart has its time written above it', (t) => {
  const tick = (game: number) => ({ game, runtime: 1, collector: 0, kernel: 2, wire: 0 });
  const numbers = chartOf([tick(5), tick(113), tick(90)], 30).match(/(?<=>)\d+(?=<\/text>)/g);
  t.deepEqual(numbers, ['116']);
});

test("the chart has a line at the frame of the game's own rate", (t) => {
  const ticks = [{ game: 5, runtime: 1, collector: 0, kernel: 2, wire: 0 }];
  for (const rate of [50, 2]) {
    t.regex(chartOf(ticks, rate), RegExp(`y="35"[^>]*>${rate} ticks a second`));
    t.regex(chartOf(ticks, rate), RegExp(`y="44.0"[^>]*>${1000 / rate} ms`));
  }
});

testOn('emu', test)(
  "a runtime class's time goes to the line that calls it, not the one that made it",
  async (t) => {
    const main = `import { Particles, run, Scene } from 'picogame-ts';
const sparks = new Particles(new Scene());
run(() => {
  for (let i = 0; i < 50; i++) sparks.tick();
});`;
    const build = await buildProject(tempFolder(t, { 'main.ts': main }));
    t.regex(build.blob, /sparks=new class/, 'terser has moved the class into the statement');
    const { functions } = await profileGame(build, parseKeys('-*10'));
    t.deepEqual(
      functions.flatMap(({ lines }) => lines.map(({ line }) => line)),
      [4],
    );
  },
);
