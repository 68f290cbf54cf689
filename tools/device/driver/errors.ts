import type { RunningGame } from './running-game.ts';

/** The game stopped with an error. `message` is what the device printed after `picogame: error: `. */
export class GameError extends Error {
  override readonly name = 'GameError';
  /** The stopped game. Its screen, its console and `evaluate` still work. */
  declare readonly game: RunningGame;

  constructor(message: string, game: RunningGame) {
    super(message);
    // Not enumerable, or a test runner would print the whole machine.
    Object.defineProperty(this, 'game', { value: game });
  }
}

export { EvaluationError, MachineError } from '../port.ts';
