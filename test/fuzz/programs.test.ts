import { createContext, runInContext } from 'node:vm';
import { parse } from 'acorn';
import test from 'ava';
import { generateProgram } from './programs/generate.ts';

const SEEDS = Array.from({ length: 200 }, (_, seed) => seed);
const ASCII = /^[\n -~]+$/;
/** Lists the own properties of every built-in that a program may patch. */
const BUILT_INS = `[Math, Object.getPrototypeOf([].keys()), ...[Object, Array, Number, String, Map, Set].map((type) => type.prototype)]
  .flatMap((owner) => Reflect.ownKeys(owner).map((key) => Object.getOwnPropertyDescriptor(owner, key).value))`;

const scriptOf = (seed: number): string => `(function () {${generateProgram(seed)}})()`;

test('each seed gives its own program, in ES2017 and ASCII, and always the same', (t) => {
  const scripts = SEEDS.map(scriptOf);
  t.is(new Set(scripts).size, SEEDS.length);
  t.deepEqual(SEEDS.map(scriptOf), scripts);
  for (const script of scripts) {
    t.regex(script, ASCII);
    t.notThrows(() => parse(script, { ecmaVersion: 2017 }));
  }
});

test('a program ends, returns the same log each time, and leaves the built-ins as they were', (t) => {
  const realm = createContext();
  const run = (script: string) => runInContext(script, realm, { timeout: 10_000 });
  const before = run(BUILT_INS);
  for (const seed of SEEDS) {
    const log = run(scriptOf(seed));
    t.regex(log, ASCII, `seed ${seed}`);
    t.deepEqual(run(BUILT_INS), before, `seed ${seed}`);
    t.is(run(scriptOf(seed)), log, `seed ${seed}`);
  }
});
