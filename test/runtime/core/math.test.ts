import test from 'ava';
import fc from 'fast-check';
import { testOn } from '../../../tools/testing/index.ts';
import { atan2, cos, sin } from '../../../runtime/core/math/trigonometry.ts';
import { playground, testOnBoth } from '../../support/playground.ts';

const RADIANS = Math.PI / 180;
const number = fc.double({ min: -2000, max: 2000, noNaN: true });

test('sin and cos are within a millionth, and exact at right angles', (t) => {
  fc.assert(
    fc.property(number, (degrees) => {
      const worst = Math.max(
        Math.abs(sin(degrees) - Math.sin(degrees * RADIANS)),
        Math.abs(cos(degrees) - Math.cos(degrees * RADIANS)),
      );
      return worst < 1e-6;
    }),
    { seed: 1, numRuns: 2000 },
  );
  t.deepEqual([-90, 0, 90, 180, 270, 360].map(sin), [-1, 0, 1, 0, -1, 0]);
});

test('atan2 is within a ten-thousandth of a degree in every quadrant', (t) => {
  const whole = fc.integer({ min: -500, max: 500 });
  fc.assert(
    fc.property(whole, whole, (y, x) => Math.abs(atan2(y, x) - Math.atan2(y, x) / RADIANS) < 1e-4),
    { seed: 1, numRuns: 2000 },
  );
  t.deepEqual([atan2(0, 0), atan2(1, 1), atan2(1, 0), atan2(0, -1), atan2(-1, 0)], [0, 45, 90, 180, -90]);
});

testOn('emu', test)('trigonometry and random numbers are bit for bit the simulator’s', async (t) => {
  const code = `var bits = (x) => Array.from(new Uint32Array(new Float64Array([x]).buffer)); var all = [bits(atan2(0, 0))];
    for (let i = 0; i < 40; i++) {
      const x = random() * 720 - 360;
      all.push([x, sin(x), cos(x), atan2(x, randomInt(-99, 99))].map(bits));
    } all`;
  const [sim, emu] = [await playground(), await playground({}, { on: 'emu' })];
  t.deepEqual(await emu.evaluate(code), await sim.evaluate(code));
});

test('random numbers repeat from a saved seed, and cover their range evenly', async (t) => {
  const game = await playground();
  const [first, again] = await game.evaluate<number[][]>(
    'random(); var saved = getSeed(); var first = [random(), random()]; setSeed(saved); [first, [random(), random()]]',
  );
  t.deepEqual(again, first);
  const counts = await game.evaluate<Record<string, number>>(
    'var counts = {}; for (let i = 0; i < 6000; i++) { const n = randomInt(-1, 4); counts[n] = (counts[n] || 0) + 1; } counts',
  );
  t.deepEqual(Object.keys(counts).sort(), ['-1', '0', '1', '2', '3', '4']);
  for (const count of Object.values(counts)) t.true(Math.abs(count - 1000) < 100);
});

testOnBoth('the seed differs on each boot unless a test sets it', async (t, on) => {
  const game = await playground({}, { on });
  const seeds = [await game.evaluate('getSeed()')];
  for (let boots = 0; boots < 2; boots++) {
    await game.reset({ seed: undefined });
    seeds.push(await game.evaluate('getSeed()'));
  }
  t.is(seeds[0], 1);
  t.is(new Set(seeds).size, 3);
});
