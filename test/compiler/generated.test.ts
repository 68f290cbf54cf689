// A few generated programs. `npm run fuzz:compiler` runs many more.
import { generateProgram } from '../fuzz/programs/generate.ts';
import { testWithImage } from '../support/setup.ts';
import { disagreement, leakOf } from './disagreement.ts';

const programs = (first: number, count: number): [number, string][] =>
  Array.from({ length: count }, (_, index) => [first + index, generateProgram(first + index)]);

testWithImage('generated programs give the same results in Node, as bytecode and compiled', async (t) => {
  for (const [number, body] of programs(0, 24)) {
    const isBundle = number % 2 === 1;
    t.is(await disagreement(body, { isBundle }), undefined, `program ${number}, compiled`);
    if (number < 8)
      t.is(await disagreement(body, { isBundle, isCompiled: false }), undefined, `program ${number}`);
  }
});

testWithImage('they do so with a collection at every allocation, and leak nothing', async (t) => {
  for (const [number, body] of programs(100, 4)) {
    t.is(
      await disagreement(body, { isBundle: number % 2 === 1, isStressed: true }),
      undefined,
      `program ${number}`,
    );
    t.deepEqual(await leakOf(body, {}), [0, 0, 0], `program ${number}`);
  }
});

testWithImage('a difference and a leak are both noticed', async (t) => {
  t.regex((await disagreement('return typeof process', {}))!, /Node: undefined\n {2}chip: object/);
  t.notDeepEqual(await leakOf('global.kept = { before: global.kept }', {}), [0, 0, 0]);
});

testWithImage('a number with separators is the same as bytecode in flash', async (t) => {
  t.is(
    await disagreement('return `${[1_2_3_4_5_6_7_8, 1_0.2_5, 0xff_ff_ff_ff]}`', { isCompiled: false }),
    undefined,
  );
});
