import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { parseCommand } from '../../games/minesweeper/consoleui/commands.ts';
import { ConsoleUI } from '../../games/minesweeper/consoleui/console-ui.ts';
import { drawField } from '../../games/minesweeper/consoleui/picture.ts';
import { TimesFile } from '../../games/minesweeper/consoleui/times-file.ts';
import { DIFFICULTIES } from '../../games/minesweeper/core/index.ts';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { tempFolder } from '../support/setup.ts';
import { fieldOf, minesOf } from './minesweeper-fields.ts';

const STORED = readFileSync(new URL('../fixtures/stored/minesweeper-times-v1.json', import.meta.url), 'utf8');
/** Opening I9 leaves only A1 to be opened. */
const MINES = ['.********', '**.......', ...Array(7).fill('.........')];
const WIN = ['i9', 'a1'];

/** Plays some lines, with seven seconds between one look at the clock and the next. */
async function play(t: ExecutionContext, lines: string[], path = join(tempFolder(t), 'state', 'times.json')) {
  const printed: string[] = [];
  let nowMs = 0;
  const ui = new ConsoleUI(DIFFICULTIES[0], {
    print: (text) => printed.push(text),
    nowMs: () => (nowMs += 7000),
    randomInt: minesOf(MINES),
    records: new TimesFile(path),
  });
  await ui.play(lines);
  t.is(printed.pop(), 'Bye.');
  return { last: printed.at(-1)!, all: printed.join('\n'), path };
}

function runScript(t: ExecutionContext, input: string, ...args: string[]) {
  const env = { ...process.env, XDG_STATE_HOME: tempFolder(t) };
  return spawnSync('npm', ['run', '-s', 'minesweeper', '--', ...args], {
    cwd: PACKAGE_ROOT,
    env,
    input,
    encoding: 'utf8',
  });
}

test('a move may have any letter case and spacing', (t) => {
  for (const line of ['open B12', 'b12', 'OB12', '  o \t b  12 \r', 'Open b,12', 'B 12']) {
    t.deepEqual(parseCommand(line), { verb: 'open', row: 1, column: 11 }, line);
  }
  for (const line of ['mark c3', 'MC3', 'flag C 3', 'f c3'])
    t.deepEqual(parseCommand(line), { verb: 'mark', row: 2, column: 2 }, line);
  t.deepEqual(parseCommand('c3'), { verb: 'open', row: 2, column: 2 });
  t.deepEqual(parseCommand('c c3'), { verb: 'chord', row: 2, column: 2 });
  t.deepEqual(parseCommand(' NEW  Expert '), { verb: 'new', name: 'expert' });
  for (const line of ['q', 'QUIT', 'exit', 'X']) t.deepEqual(parseCommand(line), { verb: 'quit' }, line);
});

test('half a move, or two at once, is no command', (t) => {
  for (const line of [
    'open',
    'open 3',
    'mark 3',
    '3 4',
    'b',
    'b-1',
    'b1.5',
    'b1 2',
    'a1 a2',
    'quit b3',
    'dig b3',
    'ž1',
    'constructor',
  ]) {
    t.is(parseCommand(line), undefined, line);
  }
});

for (const [lines, hint] of [
  [['jump'], /^That is not a move. Try "open B3"/],
  [['j1'], /Rows are A to I, and columns 1 to 9/],
  [['a0'], /off the field/],
  [[`a${'9'.repeat(400)}`], /off the field/],
  [['i9', 'i9'], /^I9 is open already/],
  [['i9', 'm i9'], /^I9 is open already/],
  [['m a1', 'a1'], /^A1 has a flag. "mark A1" takes it off/],
  [['c a1'], /^A1 is closed/],
  [['i9', 'c c1'], /^C1 needs exactly 2 of its neighbours flagged/],
  [['i9', 'c i9'], /^I9 has nothing to open/],
  [['i9', 'a2', 'a1'], /^This game is over/],
  [['new huge'], /beginner, intermediate, expert/],
] as const) {
  test(`"${lines.join('; ').slice(0, 20)}" gets a hint`, async (t) => {
    t.regex((await play(t, [...lines])).last, hint);
  });
}

test('a lost field shows its mines, the one that went off and the wrong flags', (t) => {
  const field = fieldOf(['*.*.*......']);
  field.markTile(0, 0);
  field.markTile(0, 1);
  field.openTile(0, 10);
  t.is(drawField(field)[2], 'A  F F # # # 1 . . . . .');
  field.openTile(0, 2);
  t.deepEqual(drawField(field), [
    '                     1 1',
    '   1 2 3 4 5 6 7 8 9 0 1',
    'A  F X @ # * 1 . . . . .',
  ]);
});

test('a game is lost, begun again and won, and nothing is read after quit', async (t) => {
  const { all, last } = await play(t, ['i9', 'm b1', '', 'a2', 'new', ...WIN, 'quit', 'help']);
  t.regex(all, /Mines: 9 [^]*Boom![^]*Mines: 10 {3}Time: 0 s/);
  t.regex(last, /^Cleared in 14 s! A new best time./);
});

test('a best time is kept beside the others, and shown the next time', async (t) => {
  const path = join(tempFolder(t, { 'times.json': STORED }), 'times.json');
  t.regex((await play(t, WIN, path)).all, /Best: 31 s/);
  t.is(readFileSync(path, 'utf8'), STORED.replace('31', '14'));
  const { all } = await play(t, WIN, (await play(t, WIN)).path);
  t.regex(all, /Time: 0 s {3}Best: 14 s/);
  t.notRegex(all, /new best/);
});

test('a damaged or newer file of times is named, and never written over', async (t) => {
  for (const text of ['{"vers', 'null', STORED.replace('1', '2')]) {
    const path = join(tempFolder(t, { 'times.json': text }), 'times.json');
    t.true((await play(t, WIN, path)).last.startsWith(`${path} cannot be read`));
    t.is(readFileSync(path, 'utf8'), text);
  }
});

test('the npm script plays, and leaves cleanly at the end of input', (t) => {
  const { status, stdout, stderr } = runScript(t, 'm A1\r\nH 15', 'EXPERT');
  t.deepEqual([status, stderr], [0, '']);
  t.regex(stdout, /Expert {3}Mines: 98[^]*^H {2}(. ){14}\. [^]*Bye\.\n$/m);
});

test('the npm script refuses an unknown field, and lists the known ones', (t) => {
  const { status, stderr } = runScript(t, '', 'huge');
  t.is(status, 2);
  t.regex(stderr, /no field called "huge"[^]*beginner, intermediate, expert/);
});
