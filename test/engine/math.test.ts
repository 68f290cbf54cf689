import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import test from 'ava';
import { createNoise } from '../../host-sim/emulator/noise.ts';
import { mathModulesFor } from '../../tools/bundle/math-in-use.ts';
import { type BackEnd, boot, testOn } from '../../tools/testing/index.ts';
import { FIXTURES } from '../support/setup.ts';

type Functions = Record<string, (...values: number[]) => number>;

/** Node's own, which the import below does not replace. */
const NODE: Functions = runInNewContext('Math');
const NAMES =
  'sin cos tan asin acos atan atan2 exp expm1 log log2 log10 log1p pow cbrt hypot sinh cosh tanh asinh acosh atanh'.split(
    ' ',
  );

/** Whether at most two doubles lie between the two. Each may be a place or two from the true value. */
function isNear(a: number, b: number): boolean {
  const [bitsA, bitsB] = new BigInt64Array(new Float64Array([a, b]).buffer);
  return Object.is(a, b) || (Number.isFinite(a + b * 0) && Math.abs(Number(bitsA - bitsB)) <= 3);
}

async function printedOn(on: BackEnd): Promise<Record<string, unknown>> {
  const game = await boot(join(FIXTURES, 'programs/math'), { on });
  return Object.fromEntries(
    game.console.map((line) => [line.split(' ')[0], JSON.parse(line.slice(line.indexOf(' ')))]),
  );
}

let simulated: Promise<Record<string, unknown>> | undefined;
const onSimulator = () => (simulated ??= printedOn('sim'));

test("our Math functions are near Node's, and have the standard's special cases", async (t) => {
  await import('../../runtime/built-ins/math/index.ts');
  const ours = Math as unknown as Functions;
  const noise = createNoise(1);
  const fraction = () => (noise() + noise() / 2 ** 32) / 2 ** 32;
  const any = () =>
    (fraction() - 0.3) * NODE.pow(2, [1, 4, 10, 40 * fraction() - 20, 2040 * fraction() - 1020][noise() % 5]);
  const specials = [0, 0.5, 1, 2, 3, Math.PI, 710, 2 ** 53 - 1, 5e-324, 1e308, Infinity, NaN].flatMap((x) => [
    x,
    -x,
  ]);
  const pairs = specials.flatMap((x) => specials.map((y) => [x, y]));
  for (let i = 0; i < 3000; i++) pairs.push([any(), i % 4 ? any() : (noise() % 80) - 40]);
  for (const name of NAMES) {
    const calls = pairs.map((pair) => pair.slice(0, NODE[name].length));
    t.deepEqual(
      calls.filter((values) => !isNear(ours[name](...values), NODE[name](...values))),
      [],
      name,
    );
  }
  for (let n = -250; n <= 250; n++) {
    const results = [
      ours.pow(10, n),
      ours.log10(Number(`1e${n}`)),
      ours.log2(ours.pow(2, n)),
      ours.cbrt(n * n * n),
    ];
    t.deepEqual(results, [Number(`1e${n}`), n, n, n]);
  }
});

test('a game gets exact powers, a seeded Math.random, and built-ins that look like the originals', async (t) => {
  t.like(await onSimulator(), {
    exact: [1024, 0.01, -8, 9, 3, 3, 3, 5, { list: [9], size: 512 }, 3, 16],
    members: [512, 8, 18],
    folded: true,
    seeded: true,
    hidden: [[], 'sin', 2, 1, 0, 1],
  });
});

test("words are in a dictionary's order, and the computer's locale plays no part", async (t) => {
  const printed = await onSimulator();
  const words = printed.words as string[];
  const [text] = printed.cases as string[];
  t.like(printed, {
    sorted: words.toSorted(new Intl.Collator('en').compare),
    czech: words.toSorted(new Intl.Collator('cs', { numeric: true }).compare),
    same: [0, 0],
    grouped: ['1,234.568,-0.1,1,000,000,000', '1,000', '1,234.50'],
    cases: [
      text,
      text.toUpperCase(),
      text.toUpperCase(),
      text.toLowerCase(),
      text.toUpperCase().toLowerCase(),
    ],
  });
});

testOn('emu', test)("the chip gives the simulator's bits, order and calls", async (t) => {
  t.deepEqual(await printedOn('emu'), await onSimulator());
});

test('a game carries only the Math functions that it may reach', (t) => {
  const counts = [
    'Math.floor(Math.PI)',
    'Math.sin(1)',
    'Math.random()',
    'const { cos } = Math',
    'eval(text)',
  ];
  t.deepEqual(
    counts.map((code) => mathModulesFor(code).length),
    [0, 1, 1, 2, 2],
  );
});
