import ava from 'ava';
import { boot, pictureDifference, testOn } from '../../../tools/testing/index.ts';
import { listFiles } from '../../../tools/device/board-files.ts';
import { patchOf } from '../../../tools/device/patch.ts';
import { push } from '../../../tools/device/push.ts';
import type { Build } from '../../../tools/bundle/assemble.ts';
import { buildOf, Rig } from './rig.ts';

const test = testOn('emu', ava.serial);

const numbers = (count: number, seed = 7) => Array.from({ length: count }, (_, n) => (n * n * seed) % 9973);
const PACKED = numbers(2000).join(' ');
const hashOf = (text: string) =>
  [...text].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 99991, 0);
const MAIN = `import { readText } from 'picogame-ts';
const text = readText('a.txt');
let hash = 0;
for (let at = 0; at < text.length; at += 250) {
  const part = text.substr(at, 250);
  for (let n = 0; n < part.length; n++) hash = (hash * 31 + part.charCodeAt(n)) % 99991;
}
console.log('game', hash);
`;
const gameWith = (text: string) =>
  buildOf({ 'main.ts': MAIN, 'a.txt': text, 'game.json': JSON.stringify({ reserve: 70_000, layers: [] }) });
const storedOn = (rig: Rig) => rig.withAgent((agent) => listFiles(agent, ['games/rig']));

/** With the push that `flash` ends with, from which this computer knows what is in the pack. */
async function flashed(build: Build): Promise<Rig> {
  const rig = await Rig.flashed(build);
  await push(rig.port(), build);
  return rig;
}

ava('a patch keeps its form, and is made only where it saves much', (t) => {
  const patch = (text: string, base = PACKED) => patchOf(Buffer.from(text), Buffer.from(base));
  const made = Buffer.from(patch(`${PACKED.slice(0, 1000)}new${PACKED.slice(1010)}`)!);
  const table = [1, 11, 1000, 0, 1, 1003, 44 - 1000, 0, PACKED.length - 7, 7, 1];
  t.deepEqual(made, Buffer.concat([Buffer.from(Int32Array.from(table).buffer), Buffer.from('new')]));
  t.is(patch(`${PACKED.slice(0, 4000)}!`, PACKED.slice(0, 4000)), undefined);
  t.is(patch(numbers(2000, 11).join(' ')), undefined);
  t.is(patch(PACKED.repeat(2).replace(/.{270}/g, '$&!')), undefined);
});

test('a large file is pushed as a patch, or whole once it is too different, and reads the same', async (t) => {
  const rig = await flashed(await gameWith(PACKED));
  for (const [text, isPatch] of [
    [`ž${PACKED.slice(5000)}${PACKED.slice(0, 4000)}end`, true],
    [numbers(1800, 11).join(' '), false],
  ] as const) {
    const [build, lines] = [await gameWith(text), [] as string[]];
    t.like(await push(rig.port(), build, { onLine: (line) => lines.push(line) }), { files: ['a.txt'] });
    t.deepEqual(lines, [`game ${hashOf(text)}`]);
    const [file, ...rest] = await storedOn(rig);
    t.deepEqual([file.name.endsWith('.patch'), file.sizeBytes < 100, rest.length], [isPatch, isPatch, 1]);
  }
});

test('a patched game.json shows what the same file does when it is flashed', async (t) => {
  const rows = (seed: number) =>
    Array.from({ length: 150 }, (_, y) =>
      numbers(60, y + seed)
        .map((n) => '.#'[n % 2])
        .join(''),
    );
  const levelOf = (map: string[]) =>
    JSON.stringify({
      name: 'one',
      assets: {
        wall: {
          type: 'tileset_color',
          tile: [4, 4],
          colors: { 1: [255, 200, 0] },
          legend: { '.': 0, '#': 1 },
        },
      },
      layers: [{ kind: 'tilemap', asset: 'wall', rows: map }],
    });
  const [before, after] = [rows(1), rows(1)];
  after[3] = after[3].slice(0, 20) + '#'.repeat(20) + after[3].slice(40);
  after[40] = rows(500)[0];
  const main = "import { Game } from 'picogame-ts'; new Game().load('one'); console.log('game loaded');";
  const gameOf = (json: string) => buildOf({ 'main.ts': main, 'game.json': json });
  // The white space is longer than the window on a loose file.
  const edited = await gameOf(` ${levelOf(after).replace('"layers":', `$&${' '.repeat(4200)}`)}\n`);
  const rig = await flashed(await gameOf(levelOf(before)));
  const old = rig.emulator.screen();
  t.like(await push(rig.port(), edited), { files: ['game.json'], code: false, status: { state: 'running' } });
  const shown = rig.emulator.screen();
  t.not(pictureDifference(shown, old), undefined);
  t.is(pictureDifference(shown, await (await boot(edited, { on: 'sim' })).screen()), undefined);
  t.regex((await storedOn(rig))[0].name, /\.patch$/);
});
