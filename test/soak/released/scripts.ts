// Input that goes where a monkey does not: to each game's ending, and through its saves.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { nextMove } from '../../games/caravan-film.ts';
import { ENDING, findMines, Player, start, TO_EMPTIEST_FIELD } from '../../games/minesweeper-player.ts';
import { DIFFICULTIES } from '../../../games/minesweeper/core/index.ts';
import type { Pair } from './pair.ts';

/** Plays a game that has just booted from `folder` with `seed`. */
type Script = (game: Pair, folder: string, seed: number) => Promise<void>;

const CARAVAN_MOVES = 400;

/** By the names of `SUBJECTS`. */
export const SCRIPTS: Record<string, Script> = {
  quest: (game, folder) => game.play(readFileSync(join(folder, 'playthrough.keys'), 'utf8')),

  async minesweeper(game, _folder, seed) {
    const expert = DIFFICULTIES[2];
    const player = new Player(await findMines(game.build, expert, seed));
    await game.play(`${start(expert)} ${player.open()} ${player.solve()} ${ENDING} x -*3 up - up -`);
    await game.play(`${TO_EMPTIEST_FIELD} a -*45 ${ENDING}`);
  },

  async avatar(game) {
    const round = 'right+a*20 b down+a*20 - left+a*20 b up+a*20 - ';
    await game.play(`-*2 a - right*90 a - ${round.repeat(2)} x - down a - a - ${round.repeat(10)}`);
  },

  async caravan(game) {
    for (let move = 0; move < CARAVAN_MOVES; move++) await game.play(nextMove(game.today, move));
  },

  topdown: (game) =>
    game.play(`right*38 -*12 a - right*52 up*12 right*8 -*3 a -*3 a - left*8
      up*45 -*12 up*12 left*20 up*24 right*24 up*30 -*3`),

  platformer: (game) =>
    game.play(`right*14 -*3 a -*32 right*26 right+a*20 right*27 right+a*22 right*26 right+a*22 right*40 -*15
      right*14 -*3 a - right*12 right+a*20 -*5 right+a*20 -*5 right+a*20 -*5
      right*6 right+a*22 -*5 right*10 right+a*22 -*5 right*6 right+a*22 right*30 -*30`),

  code: (game) => game.play(`a ${'left+a*30 right+a*60 left+a*30 '.repeat(8)}`),
};
