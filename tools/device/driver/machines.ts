import type { Emulator } from '../../../host-sim/emulator/emulator.ts';
import type { Machine } from '../../../host-sim/hardware/machine.ts';
import { Simulator } from '../../../host-sim/simulator/simulator.ts';
import type { Build } from '../../bundle/assemble.ts';
import { forBoard, forSimulator } from '../../bytecode/program.ts';
import { flashImage } from '../../uf2/flash-image.ts';
import { DEFAULT_LIMIT_MS } from '../connection.ts';
import { MachineDevice } from './device.ts';
import { RunningGame } from './running-game.ts';

/** The random seed of a game that a tool or a test starts, so that each run is the same. */
export const DEFAULT_SEED = 1;

/** A simulator with `build` freshly flashed. */
export function simulatorFor(build: Build, hangLimitMs?: number): Simulator {
  return new Simulator({ flash: flashImage(forSimulator(build)), board: build.board, hangLimitMs });
}

/** An emulator with `build` freshly flashed. */
export async function emulatorFor(
  build: Build,
  firmwareUf2: Uint8Array,
  bootRom?: Uint8Array,
): Promise<Emulator> {
  const flash = flashImage(await forBoard(build, firmwareUf2), firmwareUf2);
  // Loaded on demand: most runs never need rp2040js.
  const { Emulator } = await import('../../../host-sim/emulator/emulator.ts');
  return new Emulator({ flash, board: build.board, bootRom });
}

/** The game of a machine that has `build` flashed. Its `reset` starts it. */
export function gameOn(machine: Machine, build: Build): RunningGame {
  return new RunningGame(new MachineDevice(machine, build, DEFAULT_LIMIT_MS), build, { seed: DEFAULT_SEED });
}
