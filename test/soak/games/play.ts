// Lets a monkey play one game on one back end, and measures it once a second.
import { type BackEnd, boot, type Picture } from '../../../tools/testing/index.ts';
import type { Build } from '../../../tools/bundle/assemble.ts';
import { Monkey } from './monkey.ts';
import { drawingLess, textsOf } from '../../support/simulated.ts';
import type { Subject } from './subjects.ts';

/** Every game here ticks at this rate. */
const TICKS_A_SECOND = 30;
const SIMULATOR_DRAWS_EVERY = 30;

/** Notes the free arena whenever the game prints `level NAME`. It prints that too, since a list would fill the heap. */
const NOTE_ENTRIES =
  "console.log=(log=>text=>{log(text);/^level /.test(text)&&log('entry '+picogame.usedArena()+' '+text)})(console.log);0";
const ENTRY = /^entry (\d+) level (\w+)/;

/** Memory at one moment, in bytes. */
export interface Sample {
  frame: number;
  usedArenaBytes: number;
  /** The simulator has no heap. */
  freeHeapBytes?: number;
  /** How many of the subject's signs it has printed. The engine makes a built-in at its first use, as in a first save. */
  signsSeen: number;
}

/** The moment when a level had just been loaded. */
export interface Entry {
  level: string;
  usedArenaBytes: number;
}

export interface Played {
  samples: Sample[];
  entries: Entry[];
  console: string[];
  /** Each text as often as it came onto the screen. Only the simulator's can be read. */
  shown: string[];
  lastScreen: Picture;
}

/** Rejects if the game stops with an error. */
export async function play(
  build: Build,
  { habits, namesLevels, signs }: Subject,
  { seconds, ...start }: { on: BackEnd; seconds: number; seed: number; level?: string },
): Promise<Played> {
  const { on, seed } = start;
  const game = await boot(build, start);
  const monkey = new Monkey(game, habits, seed);
  const samples: Sample[] = [];
  const shown: string[] = [];
  let texts: string[] = [];

  async function playOn(): Promise<void> {
    while (game.frame < seconds * TICKS_A_SECOND) {
      await monkey.move();
      if (on === 'sim') {
        const before = texts;
        shown.push(...(texts = textsOf(game)).filter((text) => !before.includes(text)));
      }
      if (game.frame < samples.length * TICKS_A_SECOND) continue;
      const { usedArenaBytes, heap } = await game.memory();
      const signsSeen = signs.filter((sign) => game.console.some((line) => sign.test(line))).length;
      samples.push({ frame: game.frame, usedArenaBytes, freeHeapBytes: heap?.freeBytes, signsSeen });
    }
  }

  try {
    if (namesLevels) await game.evaluate(NOTE_ENTRIES);
    await (on === 'sim' ? drawingLess(game, SIMULATOR_DRAWS_EVERY, playOn) : playOn());
    await game.step();
  } catch (error) {
    throw Error([`at frame ${game.frame}: ${(error as Error).message}`, ...game.trace].join('\n'), {
      cause: error,
    });
  }
  const entries = game.console.flatMap((line): Entry[] => {
    const [, bytes, level] = ENTRY.exec(line) ?? [];
    return level ? [{ level, usedArenaBytes: Number(bytes) }] : [];
  });
  const printed = game.console.filter((line) => !ENTRY.test(line));
  return { samples, entries, console: printed, shown, lastScreen: await game.screen() };
}
