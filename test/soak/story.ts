// Plays 100 dialogs and 200 changes of level with the stock player on the emulator, and exits with 1 unless
// the free heap and arena end as they began.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { boot, hasEmulator, type RunningGame } from '../../tools/testing/index.ts';
import { FETCH_COMMAND } from '../../tools/uf2/firmware.ts';

const DIALOGS = 100;
const LEVEL_CHANGES = 200;
/** Rounds before the first measurement, in which the fade's tileset is made. */
const WARM_UP_ROUNDS = 2;
const ROUNDS_BETWEEN_MEASUREMENTS = 10;

const LONG_LINE = 'Příliš žluťoučký kůň úpěl ďábelské ódy. '.repeat(4);

/** A level whose player starts between a zone that talks, on his left, and a door, on his right. */
function level(name: string, other: string, talk: object): object {
  return {
    name,
    layers: [
      { kind: 'tilemap', asset: 'tiles', rows: ['#####', '#...#', '#####'] },
      { kind: 'sprite', asset: 'hero', name: 'player', pos: [40, 24], anchor: [0.5, 0.5] },
      { kind: 'sprite', asset: 'hero', name: 'ghost', pos: [100, 24] },
      { kind: 'particles' },
      { kind: 'hudlabel', name: 'score', pos: [100, 4] },
    ],
    zones: [
      { tag: 'talk', x: 16, y: 16, w: 23, h: 16, data: talk },
      { tag: 'door', x: 41, y: 16, w: 23, h: 16, data: { goto: [other, 'middle'] } },
    ],
    points: [{ name: 'middle', x: 40, y: 24 }],
    effects: [{ if: 'asked', unsolid: [2], hide: ['ghost'] }],
  };
}

const PROJECT = {
  'game.json': JSON.stringify({
    format: 'picogame-project',
    version: 2,
    assets: {
      hero: { type: 'rect', size: [8, 8], color: [0, 0, 255] },
      tiles: {
        type: 'tileset_color',
        tile: [16, 16],
        colors: { 1: [90, 90, 90], 2: [120, 60, 0] },
        legend: { '#': 1 },
        props: { 1: { solid: true } },
      },
    },
    levels: [
      level('town', 'cave', { ask: { lines: [LONG_LINE], set: 'asked' } }),
      level('cave', 'town', { script: 'hermit' }),
    ],
  }),
  'story.ts': `import type { Director } from 'picogame-ts';
    export function* hermit(d: Director) {
      yield* d.text('${LONG_LINE}');
      if (d.ev('asked')) console.log('round');
    }`,
};

/** Two pages of dialog, and then the door. */
const TALK_AND_LEAVE = 'left -*2 a - a right*2 -*11';
const LEAVE = 'right -*11';
/** Two dialogs and four changes of level. */
const ROUND = [TALK_AND_LEAVE, TALK_AND_LEAVE, LEAVE, LEAVE].join(' ');

async function freeBytes(game: RunningGame): Promise<string> {
  const { freeArenaBytes, usedArenaBytes } = await game.memory();
  return `${freeArenaBytes} bytes free, and ${usedArenaBytes} in the arena`;
}

async function soak(folder: string): Promise<boolean> {
  const game = await boot(folder, { on: 'emu' });
  const rounds = Math.max(DIALOGS / 2, LEVEL_CHANGES / 4);
  for (let round = 0; round < WARM_UP_ROUNDS; round++) await game.play(ROUND);
  // The first measurement itself leaves a literal on the heap.
  await freeBytes(game);
  const first = await freeBytes(game);
  let flat = true;
  console.log(`at the start: ${first}`);
  for (let round = 1; round <= rounds; round++) {
    await game.play(ROUND);
    if (round % ROUNDS_BETWEEN_MEASUREMENTS) continue;
    const now = await freeBytes(game);
    console.log(`after ${round * 2} dialogs and ${round * 4} changes of level: ${now}`);
    flat &&= now === first;
  }
  const played =
    game.console.join() ===
    Array(WARM_UP_ROUNDS + rounds)
      .fill('round')
      .join();
  if (!played) console.error(`the keys did not play every round; the game said: ${game.console.join('; ')}`);
  if (!flat) console.error('free memory changed');
  return played && flat;
}

if (!hasEmulator) {
  console.error(`this runs on the Kaluma image; get it with ${FETCH_COMMAND}`);
  process.exit(1);
}
const folder = mkdtempSync(join(tmpdir(), 'picogame-soak-'));
try {
  for (const [name, text] of Object.entries(PROJECT)) writeFileSync(join(folder, name), text);
  process.exitCode = (await soak(folder)) ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true });
}
