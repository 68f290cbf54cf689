import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Emulator } from '../../../host-sim/emulator/emulator.ts';
import { FlashMap } from '../../../runtime/core/board/flash-map.ts';
import { Fault } from '../../../tools/base/fault.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { compileProgram, forBoard } from '../../../tools/bytecode/program.ts';
import { gameOn } from '../../../tools/device/driver/machines.ts';
import { BACK_ENDS, boot, testOn } from '../../../tools/testing/index.ts';
import { requireFirmware } from '../../../tools/uf2/firmware.ts';
import { flashImage } from '../../../tools/uf2/flash-image.ts';
import { FLASH_ADDRESS } from '../../../tools/uf2/uf2.ts';
import { tempFolder, testWithImage } from '../../support/setup.ts';

const many = (count: number, make: (n: number) => string) => Array.from({ length: count }, (_, n) => make(n));

// Each kind of thing that bytecode refers to. `id` keeps the minifier from working the answers out.
const CONSTANTS = String.raw`import { run } from 'picogame-ts';
const id = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));
const say = (...values: unknown[]) => console.log(values.join(' '));
const table: Record<string, number> = { ž: 1, 'a key that is longer than a name may be': 2, 4000000000: 3, 7: 4, length: 5, pinMode: 6, '😀': 7 };
say(...Object.keys(table).sort().map((key) => table[id(key)]));
say(id('na') + 'me' === 'name', id('ž') + 'luť' === 'žluť', id('a\0') + 'b' === 'a\0b');
say(...['😀', 'ž', 'pinMode'].map((key) => table[new TextDecoder().decode(new TextEncoder().encode(key))]), String(id(-0.5)) === '-0.5');
const [ascii, accented, huge] = ['${'ab'.repeat(100)}', '${'čř'.repeat(200)}', '${'xy'.repeat(33_000)}'];
say(ascii[id(199)], accented[id(398)], huge[id(65_999)], id(ascii) === ascii, id(accented) === accented);
let sum = id(0);
for (let round = 0; round < 3; round++) sum += 0.1;
say(sum === 0.30000000000000004, id(1) / 3 === 0.3333333333333333, id(1e300) / 1e290, id(2) * 4294967296);
const match = (text: string) => /(\d+)ž/g.exec(text)![1] + /a/gi.flags + /a\/b/.source;
say(match(id('x12ž')), match(id('3ž')));
const tag = (parts: TemplateStringsArray, ...values: number[]) => ({ parts, values });
const made = () => tag${'`ž${id(1)}\\n\\u{1F600}${2}\\unicode`'};
const { parts, values } = made();
say(parts === made().parts, Object.isFrozen(parts), JSON.stringify(parts) === '["ž","\\n😀",null]', parts.raw[2], values);
class Counter { *upTo(end: number, step = 1) { for (let n = 0; n < end; n += step) yield () => n; } }
say([...new Counter().upTo(3)].map((get) => get()), Counter.prototype.upTo.name, Counter.prototype.upTo.length);
function wide(object: Record<string, number>) { return [${many(300, (n) => `object.k${n}`)}]; }
say(wide(id({ k0: 1, k299: 2 })).join(''), new Function('table', 'return table.ž + table.pinMode')(table));
run(() => { for (let n = 0; n < 100; n++) made(); });
`;
const PRINTED = [
  '3 4 2 5 6 1 7',
  'true true true',
  '7 1 6 true',
  'b č y true true',
  'true true 10000000000 8589934592',
  String.raw`12gia\/b 3gia\/b`,
  String.raw`true true true \unicode 1,2`,
  '0,1,2 upTo 1',
  '12 7',
];

for (const on of BACK_ENDS) {
  testOn(on, test)('names, strings, numbers, patterns and templates mean the same from flash', async (t) => {
    const game = await boot(tempFolder(t, { 'main.ts': CONSTANTS }), { on });
    await game.step(20);
    t.deepEqual(game.console, PRINTED);
    t.is(await game.evaluate('eval("picogame.frame")'), 20);
  });
}

const SMALL = { 'main.ts': `import { run } from 'picogame-ts';\nconsole.log('started');\nrun(() => {});` };

testWithImage(
  'Kaluma still runs a plain blob, and never bytecode that was made for another place',
  async (t) => {
    const build = await buildProject(tempFolder(t, SMALL));
    const gameFrom = (blob: string | Uint8Array) =>
      gameOn(
        new Emulator({ flash: flashImage({ ...build, blob }, requireFirmware()), board: build.board }),
        build,
      );
    const plain = gameFrom(build.blob);
    await plain.reset();
    t.deepEqual(plain.console, ['started']);
    const programAt = await compileProgram(build, requireFirmware());
    await t.throwsAsync(gameFrom(programAt(FLASH_ADDRESS + FlashMap.Program + 8)).reset(), {
      message: /cannot be started/,
    });
  },
);

testWithImage('a game with 150 kB of minified code of its own plays, in little heap', async (t) => {
  const rule = (n: number) => `  rule${n}(state: State): void {
    ${many(4, (step) => `if (state.gold % ${n + step + 2} === ${step}) state.log = 'rule ${n} gives ${step} to the hero'; else state.gold += ${n + step};`).join('\n')}
  }`;
  const main = `import { run } from 'picogame-ts';
    interface State { gold: number; log: string }
    const rules = { ${many(560, rule)} };
    const state = { gold: 0, log: '' };
    run(() => { for (const apply of Object.values(rules)) apply(state); console.log(state.gold, state.log); });`;
  const [build, empty] = [
    await buildProject(tempFolder(t, { 'main.ts': main })),
    await buildProject(tempFolder(t, SMALL)),
  ];
  t.true(build.blob.length - empty.blob.length > 150 * 1024);
  const [emulated, simulated] = [await boot(build, { on: 'emu' }), await boot(build)];
  for (const game of [emulated, simulated]) await game.step(2);
  t.deepEqual(emulated.console, simulated.console);
  t.is(emulated.console.length, 2);
  t.true((await emulated.memory()).heap!.freeBytes > 20_000);
});

testWithImage('code that is too large for flash is a fault that says so', async (t) => {
  const build = await buildProject(tempFolder(t, SMALL));
  // As text it fits, but each name takes a place in the table as well.
  const names = many(300, (list) => `global.list${list}=()=>[${many(100, (n) => `"n${list}_${n}"`)}];`).join(
    '',
  );
  for (const blob of [names, ' '.repeat(500_000)]) {
    await t.throwsAsync(forBoard({ ...build, blob }, requireFirmware()), {
      instanceOf: Fault,
      message: /game: the game's code takes at least \d+ bytes of flash, which has room for 475136/,
    });
  }
});

for (const [what, line, message] of [
  [
    'JerryScript cannot compile',
    `console.log(${many(1100, () => 'millis()')});`,
    /main\.ts:2: JerryScript cannot compile this \(.+\); /,
  ],
  ['stops as it starts', `JSON.parse('null').x;`, /stops as it starts \(at main\.ts:2\): TypeError/],
  [
    'stops in its first tick',
    `run(() => JSON.parse('null').x);`,
    /stops as it starts \(at main\.ts:2\): TypeError/,
  ],
] as const) {
  testWithImage(`build fails, and writes nothing, for a game that ${what}`, (t) => {
    const cwd = tempFolder(t, { 'main.ts': `import { run } from 'picogame-ts'; run(() => {});\n${line}` });
    const command = [join(PACKAGE_ROOT, 'tools/picogame.js'), 'build', '-o', 'game.uf2'];
    const { status, stderr } = spawnSync(process.execPath, command, { cwd, encoding: 'utf8' });
    t.regex(stderr, message);
    t.deepEqual([status, readdirSync(cwd)], [1, ['main.ts']]);
  });
}
