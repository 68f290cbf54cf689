import { fileURLToPath } from 'node:url';
import { boot, type BootOptions, pictureDifference, type RunningGame } from '../../tools/testing/index.ts';
import { textOf } from '../runtime/rea/cards/screen-text.ts';

const FOLDER = fileURLToPath(new URL('../../games/caravan', import.meta.url));

const MOST_MOVES = 600;
/** Now and then the reader turns a card over or opens the Bag, shakes the handheld or looks at the Collection. */
const DETOURS = ['x -*9 x -*9', 'y+a -', 'b - down - a - right - b - b -'];

/** A key script for the next move of a reader who goes by what is on the simulator's screen. */
export function nextMove(game: RunningGame, move: number): string {
  const text = textOf(game);
  if (/\bType +Done/.test(text)) return 'a - x -';
  if (/\bBack\b[^|]*$/.test(text)) return 'b -';
  if (move % 11 === 10) return DETOURS[Math.floor(move / 11) % DETOURS.length];
  return /\b(Take|Play) +Turn/.test(text) ? `${'right - '.repeat(move % 3)}a -` : 'a -*3';
}

/** Reads Caravan on the simulator, to its end or for some moves. Gives the keys of each move. */
export async function readCaravan(options: BootOptions = {}, mostMoves = MOST_MOVES) {
  return readOn(await boot(FOLDER, options), mostMoves);
}

/** The same from wherever a simulated game is. */
export async function readOn(game: RunningGame, mostMoves = MOST_MOVES) {
  const moves: string[] = [];
  const hasEnded = (): boolean => textOf(game).includes('Read again');
  while (!hasEnded() && moves.length < mostMoves) {
    moves.push(nextMove(game, moves.length));
    await game.play(moves.at(-1)!);
  }
  return { game, moves, ended: hasEnded() };
}

/** Plays the same moves on both back ends, and gives the first frame that differs. */
export async function compareBackEnds(moves: string[]) {
  const simulated = await boot(FOLDER);
  const emulated = await boot(simulated.build, { on: 'emu' });
  const frames = [await simulated.screen()];
  let difference = pictureDifference(await emulated.screen(), frames.pop()!);
  for (const keys of moves) {
    if (difference) break;
    await simulated.play(keys, async () => frames.push(await simulated.screen()));
    await emulated.play(keys, async (frame) => {
      const found = pictureDifference(await emulated.screen(), frames.shift()!);
      difference ??= found && `frame ${frame}: ${found}`;
    });
  }
  return { emulated, difference };
}
