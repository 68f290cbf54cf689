import type { Machine } from '../../../host-sim/hardware/machine.ts';
import { Simulator } from '../../../host-sim/simulator/simulator.ts';
import type { Build } from '../../bundle/assemble.ts';
import { flashImage } from '../../uf2/flash-image.ts';
import { DEFAULT_LIMIT_MS } from '../connection.ts';
import { MachineDevice } from './device.ts';
import { RunningGame } from './running-game.ts';

/** The random seed of a game that a tool or a test starts, so that each run is the same. */
export const DEFAULT_SEED = 1;

/** A simulator with `build` freshly flashed. */
export function simulatorFor(build: Build, hangLimitMs?: number): Simulator {
  const noKernel = new Uint8Array();
  return new Simulator({ flash: flashImage(build, undefined, noKernel), board: build.board, hangLimitMs });
}

/** The game of a machine that has `build` flashed. Its `reset` starts it. */
export function gameOn(machine: Machine, build: Build): RunningGame {
  return new RunningGame(new MachineDevice(machine, build, DEFAULT_LIMIT_MS), build, { seed: DEFAULT_SEED });
}
