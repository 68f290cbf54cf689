import { DIFFICULTIES } from '../../games/minesweeper/core/index.ts';
import { boot, type RunningGame } from '../../tools/testing/index.ts';
import { ENDING, findMines, Player, start, TO_EMPTIEST_FIELD } from '../games/minesweeper-player.ts';
import { buildGame, type Figure } from './measure.ts';

const EXPERT = DIFFICULTIES[2];
const MINUTE_TICKS = 1800;
const WARM_UP_TICKS = 600;

/**
 * The longest that the screen waits for a frame of a script. Each tick is timed alone, from the test's command until
 * its last pixel is on the panel, which is more than it takes in free play.
 */
async function longestWaitMs(game: RunningGame, keys: string): Promise<number> {
  let longestMs = 0;
  let lastMs = game.machine.timeMs;
  await game.play(keys, () => {
    longestMs = Math.max(longestMs, game.machine.timeMs - lastMs);
    lastMs = game.machine.timeMs;
  });
  return longestMs;
}

function requireLine(game: RunningGame, start: string): void {
  if (!game.console.at(-1)?.startsWith(start)) throw new Error(`minesweeper did not print "${start}"`);
}

async function freeBytes(game: RunningGame): Promise<number> {
  return (await game.memory()).freeArenaBytes;
}

/** Plays Expert for at least that long, from one closed field to another: opening, flagging, pausing and losing. */
async function playRounds(game: RunningGame, ticks: number): Promise<void> {
  for (const end = game.frame + ticks; game.frame < end;) {
    const lines = game.console.length;
    await game.play('a -*20 up*16 b -*4 right*12 b -*4 x -*4 a -*4');
    while (game.console.length === lines) await game.play('right+down*9 a*3 right*3 a*3');
    await game.play(`${ENDING} a -*2`);
  }
}

/** The 30x16 field, opened whole by one move and by a game of Expert; and the heap over a minute of play. */
export async function minesweeper(): Promise<Figure[]> {
  const build = await buildGame('minesweeper');
  const game = await boot(build, { on: 'emu' });

  await game.play(TO_EMPTIEST_FIELD);
  const oneMoveMs = await longestWaitMs(game, `a -*45 ${ENDING}`);
  requireLine(game, 'Custom solved');
  const emptiest = await freeBytes(game);

  await game.reset();
  const player = new Player(await findMines(build, EXPERT));
  const startMs = await longestWaitMs(game, start(EXPERT));
  const expertMs = await longestWaitMs(game, `${player.open()} ${player.solve()} -*40`);
  requireLine(game, 'Expert solved');
  const saveMs = await longestWaitMs(game, '-*10');
  const won = await freeBytes(game);

  // Code is parsed at its first use, and JerryScript keeps a little of each new REPL line, so all are used once first.
  await game.play('a -*2');
  await playRounds(game, WARM_UP_TICKS);
  const before = await freeBytes(game);
  await playRounds(game, MINUTE_TICKS);
  const after = await freeBytes(game);

  const leastHeap = Math.min(emptiest, won, before, after);
  return [
    { name: 'minesweeper: worst frame, 30x16 in one move', value: oneMoveMs, unit: 'ms', budget: 100 },
    { name: 'minesweeper: worst frame, clearing Expert', value: expertMs, unit: 'ms', budget: 100 },
    { name: 'minesweeper: from the title to Expert', value: startMs, unit: 'ms' },
    { name: 'minesweeper: saving the first best time', value: saveMs, unit: 'ms' },
    { name: 'minesweeper: free heap', value: leastHeap / 1000, unit: 'kB', budget: 20, atLeast: true },
    { name: 'minesweeper: RAM lost in a minute', value: before - after, unit: 'B', budget: 0 },
  ];
}
