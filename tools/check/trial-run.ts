// The simulator has all of the host's memory for a game's own objects, so only JerryScript can tell whether they fit.
import { serialLines } from '../../host-sim/console/serial-lines.ts';
import type { Machine } from '../../host-sim/hardware/machine.ts';
import { GameError, MachineError } from '../device/driver/errors.ts';
import { placeOf } from '../device/driver/game-fault.ts';
import { emulatorFor, gameOn } from '../device/driver/machines.ts';
import type { Build } from '../bundle/assemble.ts';
import { kilobytes } from '../build/memory-use.ts';
import { Fault, type Problem } from '../base/fault.ts';
import { displayPath } from '../base/files.ts';

/** A game that stops within this many ticks, with no button pressed, has not started. */
const STARTING_TICKS = 5;
/** Enough for a first boot, which formats littlefs, and those ticks. */
const UNATTENDED_MS = 2000;
/** Enough to get past a title and a menu. */
const OPENING = 'a -*10 a -*10';
const STRETCH = 'right*20';
/** Below this the collector runs on most ticks, and one string or array can be the end. */
const LOW_HEAP_BYTES = 8 * 1024;
/** A game whose heap would be gone within this many stretches, a minute of play, is taken to leak. */
const LEAK_STRETCHES = 90;
const STRETCHES = 3;

const REMEDY = 'keep fewer objects, or smaller scenes and bitmaps';

/** What is wrong with the heap, from what was free after the opening and after each stretch. */
function heapTrouble(freeBytes: number[]): string | undefined {
  const lastBytes = freeBytes.at(-1)!;
  if (lastBytes < LOW_HEAP_BYTES)
    return `the game has only ${kilobytes(lastBytes)} of RAM left soon after it starts; ${REMEDY}`;
  const leastLoss = Math.min(...freeBytes.slice(1).map((bytes, index) => freeBytes[index] - bytes));
  if (leastLoss * LEAK_STRETCHES < lastBytes) return undefined;
  return (
    `the game's heap keeps filling, and at this rate its last ${kilobytes(lastBytes)} go within a minute; ` +
    'let go of what each tick makes'
  );
}

const isStop = (error: unknown): error is Error =>
  error instanceof GameError || error instanceof MachineError;

/** Why a game stops as it starts, on a board with no X button to hold, where it cannot be stepped. */
function unattendedStop(machine: Machine): string | undefined {
  let error: string | undefined;
  machine.onSerial = serialLines((line) => (error ??= /^picogame: error: (.*)/.exec(line)?.[1]));
  machine.runUntil(() => error !== undefined, UNATTENDED_MS);
  return error;
}

/** What is amiss once the game has started. One that cannot start is a Fault. */
async function troubleOf(build: Build, firmwareUf2: Uint8Array): Promise<string | undefined> {
  const cannotStart = (why: string, at?: string): Fault =>
    new Fault(`on the emulated board, the game stops as it starts${at ? ` (${at})` : ''}: ${why}`, {
      file: displayPath(build.project.folder),
    });
  const machine = await emulatorFor(build, firmwareUf2);
  if (build.board.buttons.x === undefined) {
    const why = unattendedStop(machine);
    if (why) throw cannotStart(why);
    return undefined;
  }
  const game = gameOn(machine, build);
  try {
    await game.reset();
    await game.step(STARTING_TICKS);
  } catch (error) {
    throw isStop(error) ? cannotStart(error.message, placeOf(error)) : error;
  }
  try {
    const freeBytes: number[] = [];
    for (const keys of [OPENING, ...Array<string>(STRETCHES).fill(STRETCH)]) {
      await game.play(keys);
      freeBytes.push((await game.memory()).heap!.freeBytes);
    }
    return heapTrouble(freeBytes);
  } catch (error) {
    if (!isStop(error)) throw error;
    return `the game stops in its first seconds: ${error.message}`;
  }
}

/**
 * Plays the first seconds of each game on the emulator. One that cannot start is a Fault. One that stops later, or is
 * short of heap, gets a warning.
 */
export async function trialRun(build: Build, firmwareUf2: Uint8Array): Promise<Problem[]> {
  const warnings: Problem[] = [];
  for (const game of build.launcher?.games ?? [build]) {
    const trouble = await troubleOf(game, firmwareUf2);
    if (trouble)
      warnings.push({ file: displayPath(game.project.folder), message: `on the emulated board, ${trouble}` });
  }
  return warnings;
}
