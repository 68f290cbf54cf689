import { Cable } from '../../host-sim/hardware/cable.ts';
import { MachineError } from '../device/driver/errors.ts';
import type { RunningGame } from '../device/driver/running-game.ts';

/** Empties a sender's FIFO at 115,200 baud, and gives Kaluma's loop a turn to hand over the last byte. */
const SETTLE_MS = 4;
const LONGEST_ARRIVAL_MS = 10_000;

/** Two games under test, with a cable between their boards. */
export class LinkedGames {
  readonly cable: Cable;

  constructor(private readonly games: readonly [RunningGame, RunningGame]) {
    this.cable = new Cable([games[0].machine, games[1].machine]);
  }

  /**
   * Runs a tick of the first game and then one of the second, `ticks` times. What one sends in its tick has
   * reached the other by its next, on every back end.
   */
  async step(ticks = 1): Promise<void> {
    if (!Number.isInteger(ticks) || ticks < 0) throw new RangeError(`${ticks} is not a number of ticks`);
    for (let tick = 0; tick < ticks; tick++) for (const game of this.games) await this.stepOne(game);
  }

  /** Steps until `done()` holds, and throws if it still does not after `limitTicks`. */
  async until(done: () => boolean | Promise<boolean>, limitTicks = 300): Promise<void> {
    for (let ticks = 0; !(await done()); ticks++) {
      if (ticks >= limitTicks) throw new Error(`${limitTicks} ticks passed, and still not ${String(done)}`);
      await this.step();
    }
  }

  private async stepOne(game: RunningGame): Promise<void> {
    const { machine } = game;
    const { incoming } = machine.socket;
    const wait = (done: () => boolean, limitMs: number): void => {
      try {
        machine.runUntil(done, limitMs);
      } catch (error) {
        throw new MachineError((error as Error).message, { cause: error });
      }
    };
    if (incoming.length) {
      wait(() => !incoming.length, LONGEST_ARRIVAL_MS);
      wait(() => false, SETTLE_MS);
    }
    const sentBytes = this.cable.sentBytes.join();
    await game.step();
    if (sentBytes !== this.cable.sentBytes.join()) wait(() => false, SETTLE_MS);
  }
}

/** Joins two booted games, on the simulator or the emulator, by their boards' link pins. */
export function link(first: RunningGame, second: RunningGame): LinkedGames {
  for (const { build } of [first, second]) {
    if (!build.board.link)
      throw new Error(`the ${build.board.name} has no link; give its board file "link" pins`);
  }
  return new LinkedGames([first, second]);
}
