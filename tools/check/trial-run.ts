// The simulator has all of the host's memory for a game's own objects, so only JerryScript can tell whether they fit.
import { Emulator } from '../../host-sim/emulator/emulator.ts';
import { GameError, MachineError } from '../device/driver/errors.ts';
import { gameOn } from '../device/driver/machines.ts';
import type { Build } from '../bundle/assemble.ts';
import { kilobytes } from '../build/memory-use.ts';
import type { Problem } from '../base/fault.ts';
import { displayPath } from '../base/files.ts';
import { flashImage } from '../uf2/flash-image.ts';

/** Enough to get past a title and a menu. */
const OPENING = '-*5 a -*10 a -*10';
const STRETCH = 'right*20';
/** Below this the collector runs on most ticks, and one string or array can be the end. */
const LOW_HEAP_BYTES = 8 * 1024;
/** A game whose heap would be gone within this many stretches, a minute of play, is taken to leak. */
const LEAK_STRETCHES = 90;
const STRETCHES = 3;

const REMEDY = 'keep fewer objects, or raise "reserve"';

/** What is wrong with the heap, from what was free after the opening and after each stretch. */
function heapTrouble(freeBytes: number[]): string | undefined {
  const lastBytes = freeBytes.at(-1)!;
  if (lastBytes < LOW_HEAP_BYTES)
    return `the game has only ${kilobytes(lastBytes)} of heap left soon after it starts; ${REMEDY}`;
  const leastLoss = Math.min(...freeBytes.slice(1).map((bytes, index) => freeBytes[index] - bytes));
  if (leastLoss * LEAK_STRETCHES < lastBytes) return undefined;
  return (
    `the game's heap keeps filling, and at this rate its last ${kilobytes(lastBytes)} go within a minute; ` +
    'let go of what each tick makes'
  );
}

async function troubleOf(build: Build, firmwareUf2: Uint8Array): Promise<string | undefined> {
  const machine = new Emulator({ flash: flashImage(build, firmwareUf2), board: build.board });
  const game = gameOn(machine, build);
  let when = 'as it starts';
  try {
    await game.reset();
    when = 'in its first seconds';
    const freeBytes: number[] = [];
    for (const keys of [OPENING, ...Array<string>(STRETCHES).fill(STRETCH)]) {
      await game.play(keys);
      freeBytes.push((await game.memory()).heap!.freeBytes);
    }
    return heapTrouble(freeBytes);
  } catch (error) {
    if (!(error instanceof GameError || error instanceof MachineError)) throw error;
    return `the game stops ${when}: ${error.message}`;
  }
}

/** Plays the first seconds of each game on the emulator, and warns of one that stops or is short of heap. */
export async function trialRun(build: Build, firmwareUf2: Uint8Array): Promise<Problem[]> {
  const warnings: Problem[] = [];
  // A test holds X to start the game.
  if (build.board.buttons.x === undefined) return warnings;
  for (const game of build.games ?? [build]) {
    const trouble = await troubleOf(game, firmwareUf2);
    if (trouble)
      warnings.push({ file: displayPath(game.project.folder), message: `on the emulated board, ${trouble}` });
  }
  return warnings;
}
