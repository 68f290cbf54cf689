import { runInNewContext } from 'node:vm';
import { parse } from 'acorn';
import test, { type ExecutionContext } from 'ava';
import { Emulator } from '../../../host-sim/emulator/emulator.ts';
import { sourcesFor } from '../../../tools/bundle/assemble.ts';
import { makeBlob } from '../../../tools/bundle/blob.ts';
import { readBoard } from '../../../tools/bundle/board/board-file.ts';
import { Inputs } from '../../../tools/base/cache.js';
import { compile } from '../../../tools/bundle/compile.ts';
import { checkDialect } from '../../../tools/bundle/dialect.ts';
import { runtimeFiles } from '../../../tools/bundle/lowered-runtime.ts';
import { typedProgram } from '../../../tools/bundle/program.ts';
import { Fault, type Problem } from '../../../tools/base/fault.ts';
import { cachedFirmware } from '../../../tools/uf2/firmware.ts';
import { flashImage } from '../../../tools/uf2/flash-image.ts';
import { testWithImage } from '../../support/setup.ts';
import { standInGame } from './stand-in-runtime.ts';

const compileGame = (t: ExecutionContext, lines: string[], files = {}) =>
  compile(standInGame(t, { 'main.ts': lines.join('\n'), ...files }).sources, new Inputs());

function printedBy(code: string): unknown[] {
  const printed: unknown[] = [];
  runInNewContext(`"use strict";${code}`, {
    console: { log: (...values: unknown[]) => printed.push(...values) },
  });
  return printed;
}

/** Each line of code must get exactly one problem, which matches the pattern beside it, or else none. */
function expectByLine(t: ExecutionContext, problems: Problem[], cases: [string, RegExp?][]): void {
  cases.forEach(([code, expected], index) => {
    const messages = problems.filter(({ line }) => line === index + 1).map(({ message }) => message);
    t.is(messages.length, expected ? 1 : 0, `${code} gave ${messages}`);
    if (expected) t.regex(messages[0], expected);
  });
  t.true(problems.every(({ file }) => file?.endsWith('main.ts')));
}

const MODERN_GAME = [
  `import { text } from './parts/text.ts';`,
  `class Counter { static step = 2; #count = 1; label?: string; next() { return this.#count += Counter.step; } }`,
  `const state: { hero?: { x: number }; lives?: number; zero: number } = JSON.parse('{"zero":0}');`,
  `state.lives ||= 3;`,
  `const { lives, ...rest } = { ...state, big: 1_000 };`,
  `try { JSON.parse('{'); } catch { console.log('caught'); }`,
  `console.log(state.hero?.x ?? 'none', state.zero ?? 9, lives, rest.big, text, /ž/.test(text));`,
  `console.log(new Counter().next(), 'label' in new Counter(), String.raw\`a\${'ž'}\`);`,
];
const MODERN_GAME_FILES = { 'parts/text.ts': 'export const text = `ž\0😀`;' };
const MODERN_GAME_PRINTS = [41, 1, 'caught', 'none', 0, 3, 1000, 'ž\0😀', true, 3, false, 'až'];

test('a game runs after the boot code, as ASCII ES2017 that keeps its meaning', async (t) => {
  const { code } = await compileGame(t, MODERN_GAME, MODERN_GAME_FILES);
  t.deepEqual(printedBy(code), MODERN_GAME_PRINTS);
  t.regex(code, /^[ -~\n]+$/);
  t.notThrows(() => parse(code, { ecmaVersion: 2017 }));
});

testWithImage('lowered code in its wrapper means the same to JerryScript', async (t) => {
  const { code } = await compileGame(t, MODERN_GAME, MODERN_GAME_FILES);
  // Output is lost until the host has opened the port, so it is kept and asked for at the REPL.
  const recorded = `global.seen=[];const console={log(...values){seen.push(...values)}};${code}`;
  const board = readBoard();
  const { blob } = makeBlob(recorded, board, { id: 'game', saveLimitBytes: 0 });
  const flash = flashImage({ blob, pack: new Uint8Array() }, cachedFirmware());
  const emulator = new Emulator({ flash, board });
  let serial = '';
  emulator.onSerial = (text) => (serial += text);
  emulator.runUntil(() => serial.includes('> '), 3000);
  emulator.typeLine(`console.log('<' + escape(JSON.stringify(seen)) + '>')`);
  const answer = /<(%5B\S*)>/;
  t.true(
    emulator.runUntil(() => answer.test(serial), 1000),
    serial,
  );
  t.deepEqual(JSON.parse(unescape(answer.exec(serial)![1])), MODERN_GAME_PRINTS);
});

test('const enums and unused classes vanish, while properties and single-use functions stay', async (t) => {
  const { code } = await compileGame(t, [
    `import { Code, Sprite } from 'picogame-ts';`,
    `function drawAll(count: number) { for (let i = 0; i < count; i++) console.log(i); }`,
    `function tick(count: number) { drawAll(count); }`,
    `console.log(Code.Spare, new Sprite().speedPixels, tick);`,
  ]);
  t.notRegex(code, /Spare|never used|defineProperty/);
  t.regex(code, /speedPixels/);
  const [spare, speed, tick] = printedBy(code).slice(2);
  t.deepEqual([spare, speed], [42, 2]);
  t.notRegex(String(tick).slice(1), /function|=>/);
});

test('type errors and what JerryScript lacks are all refused at once, each with its place', async (t) => {
  const cases: [string, RegExp?][] = [
    [`/// <reference lib="es2018.promise" />`, /remove this reference/],
    [`import './missing.ts';`, /missing\.ts/],
    [`const lives: number = 'three';`, /'string' is not assignable to type 'number'/],
    [`function untyped(x) { return x; }`, /implicitly has an 'any' type/],
    [`document.title;`, /'document'; a game has only ES2017/],
    [`Buffer.from('');`, /'Buffer'; a game has only ES2017/],
    [`[1].at(-1);`, /no `at`; use an index/],
    [`JSON.parse('[]').at(-1);`, /no `at`; use an index/],
    [`({ at: (x: number) => x }).at(1); JSON.parse('{}').at;`],
    [`/(?<year>\\d+)/.test('');`, /no named groups; use numbered/],
    [`/(?<!a)b/.test('');`, /no look-behind/],
    [`new RegExp('(?<=' + lives + ')b');`, /no look-behind/],
    [`/\\(?<=[(?<a>]/gimsuy.test('(?<=');`],
    [`new RegExp('a.b', 'd');`, /no \/d flag/],
    [`/a/v.test('');`, /no \/v flag/],
    [`RegExp.$1;`, /no `RegExp\.\$1`; use the result of `exec`/],
    [`'a'.normalize();`, /no `normalize`/],
    [`({ normalize() {}, anchor: 1 }).normalize();`],
    [`/\\p{L}/u.test('');`, /no \\p/],
    ['String.raw`${lives} ž`;'],
    [`10n;`, /no BigInt/],
    [`await 1;`, /top-level `await`/],
    [`(async () => await 1)();`],
    [`import.meta;`, /import\.meta/],
    [`new Intl.Collator();`, /no `Intl`/],
  ];
  const fault = await t.throwsAsync(
    compileGame(
      t,
      cases.map(([code]) => code),
    ),
    { instanceOf: Fault },
  );
  expectByLine(t, fault.problems, cases);
  t.regex(fault.message, /main\.ts:3:7: Type 'string'/);
});

test('a syntax error is refused with its place', async (t) => {
  await t.throwsAsync(compileGame(t, ['', 'let x = (1;']), {
    instanceOf: Fault,
    message: /main\.ts:2:11: '\)'/,
  });
});

test('a JavaScript file is refused, since it would not be lowered', async (t) => {
  const files = { 'old.js': 'console.log(globalThis?.x);' };
  await t.throwsAsync(compileGame(t, [`import './old.js';`], files), {
    instanceOf: Fault,
    message: /old\.js: only TypeScript/,
  });
});

test('what would make two runs differ is a warning with a remedy, in the game alone', async (t) => {
  const cases: [string, RegExp?][] = [
    [`Date.now();`, /count ticks/],
    [`Math.sin(Math.random()) ** 2; console.log('Date.now()'); let day: Date;`],
    [`{ const Date = 2; console.log(Date); }`],
  ];
  const { warnings } = await compileGame(
    t,
    cases.map(([code]) => code),
  );
  expectByLine(t, warnings, cases);
});

test('what needs names as they were written is a warning with a remedy', async (t) => {
  const cases: [string, RegExp?][] = [
    [`class Bat { name = ''; static kind = { name: '' }; }`],
    [`new Bat().constructor.name;`, /renames functions and classes.*`instanceof`/],
    [`Bat.name;`, /renames functions and classes/],
    [`new Bat().name + Bat.kind.name + Error().name + JSON.parse('{}').name;`],
    [`eval('Bat');`, /`eval` may not find them/],
  ];
  const { warnings } = await compileGame(
    t,
    cases.map(([code]) => code),
  );
  expectByLine(t, warnings, cases);
});

test('a source file that is not UTF-8 is refused by name', async (t) => {
  const files = { 'word.ts': Buffer.from("\nexport const word = 'caf\xe9';", 'latin1') };
  await t.throwsAsync(compileGame(t, [`import './word.ts';`], files), {
    instanceOf: Fault,
    message: /word\.ts:2:25: the text is not UTF-8/,
  });
});

test('the runtime, which a build does not check, uses nothing that the board lacks', (t) => {
  const sources = sourcesFor();
  const modules = runtimeFiles(sources);
  const { program } = typedProgram(sources, modules, new Inputs());
  program.getTypeChecker();
  t.true(modules.length > 100);
  t.deepEqual(
    modules.flatMap((path) => checkDialect(program.getSourceFile(path)!, program).faults),
    [],
  );
});

const chain = (count: number) =>
  Array.from({ length: count }, (_, n) => `if (x === ${n}) console.log(${n});\nelse `).join('');

for (const [what, code, place] of [
  ['1,000 `else if`', `${chain(1000)}console.log(-1);`, /main\.ts:\d{3,4}: /],
  ['10,000 `else if`', `${chain(10_000)}console.log(-1);`, /main\.ts(:\d+)?: /],
  ['a sum of 5,000 terms', `console.log(${Array(5000).fill('x').join('+')});`, /main\.ts:2: /],
  ['900 brackets', `console.log(${'['.repeat(900)}x${']'.repeat(900)});`, /main\.ts(:2)?: /],
] as const) {
  test(`${what} is refused as too deeply nested`, async (t) => {
    const { message } = await t.throwsAsync(compileGame(t, [`const x: number = JSON.parse('1');`, code]), {
      instanceOf: Fault,
    });
    t.regex(message, RegExp(`${place.source}this is nested too deeply`));
  });
}

test('200 `else if` are compiled', async (t) => {
  const { code } = await compileGame(t, [
    `const x: number = JSON.parse('199');`,
    `${chain(200)}console.log(-1);`,
  ]);
  t.is(printedBy(code).at(-1), 199);
});
