// Random programs, on which every engine must agree.
import { Dice } from '../../../games/bench/dice.ts';
import { declare, GLOBALS, LOCALS } from './declarations.ts';
import { expression } from './expressions.ts';
import { js, oneOf, type Place, repeated, type Rule, some, write } from './grammar.ts';
import { patch, statement } from './statements.ts';
import { number, smallInteger, value } from './values.ts';

const LEAST_BYTES = 3000;
const MOST_BYTES = 8000;
/** Keeps a program to about 200 ms as bytecode, on the emulator. */
const MOST_STEPS = 1200;

/** One call of each function a round. The types of the arguments widen, and then narrow again. */
const ROUNDS = [
  some(smallInteger, 3, 3),
  some(number, 2, 3),
  some(value, 1, 4),
  some(oneOf(smallInteger, value), 3, 3),
];

/** Nothing assigns to `p` or `q`. */
const parameters = oneOf(
  'p, q, a',
  'p, q, a',
  js`p, q = ${value}, a = p`,
  'p, q, ...a',
  js`p, q, { x: a = q } = ${number}`,
);

const guarded = oneOf(statement, statement, js`try { ${statement} } catch (error) { log(error); }`);
const statements = js`${some(guarded, 2, 5, '\n  ')}\n  return ${oneOf(expression, '[a, b, m, n]', '[m, n]', 'xs', 'ta', '[o.x, o.y]')};`;

const body: Rule = (place) => {
  const text = write(statements, place);
  const own = Object.entries(LOCALS).filter(() => place.dice.below(8) > 0);
  return `{\n  ${[...declare(Object.fromEntries(own), text, place), text].join('\n  ')}\n}`;
};

/** The ways to define a function, each with the way to call it. */
const FORMS: ((name: string) => [definition: Rule, callee: string])[] = [
  (name) => [js`function ${name}(${parameters}) ${body}`, name],
  (name) => [js`const ${name} = (${parameters}) => ${body};`, name],
  (name) => [js`const ${name} = { run(${parameters}) ${body} };`, `${name}.run`],
  (name) => [js`class ${name} { static run(${parameters}) ${body} }`, `${name}.run`],
  (name) => [js`const ${name} = new (class extends Base { run(${parameters}) ${body} })(1);`, `${name}.run`],
  (name) => [js`const ${name} = ((a) => function (p, q) ${body})(${value});`, name],
];

function writeProgram(place: Place): string {
  const { dice } = place;
  const functions = Array.from({ length: 2 + dice.below(4) }, (_, index) =>
    FORMS[dice.below(FORMS.length)](`f${index}`),
  );
  const definitions = functions.map(([definition]) => write(repeated(ROUNDS.length, definition), place));
  const calls = ROUNDS.flatMap((values, round) => [
    ...(round > 1 && dice.below(2) ? [patch] : []),
    ...functions.map(([, callee]) => js`attempt(() => ${callee}(${values}));`),
  ]).map((rule) => `  ${write(rule, place)}`);
  const lines = [...definitions, 'try {', ...calls, '} finally { undo(); }', 'return out;'];
  return ["'use strict';", ...declare(GLOBALS, lines.join('\n'), place), ...lines].join('\n');
}

/**
 * The body of a function, in strict-mode ES2017 and ASCII, which returns a log of all that it observed. The log is ASCII
 * too, with a line for each call. The program puts back the built-ins that it patches.
 */
export function generateProgram(seed: number): string {
  const dice = new Dice(seed);
  for (;;) {
    const work = { steps: 0 };
    const text = writeProgram({ dice, depth: { expression: 0, statement: 0 }, jumps: [], runs: 1, work });
    if (text.length >= LEAST_BYTES && text.length <= MOST_BYTES && work.steps <= MOST_STEPS) return text;
  }
}
