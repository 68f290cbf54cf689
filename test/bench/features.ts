import type { Build } from '../../tools/bundle/assemble.ts';
import { watchPins } from '../../tools/profile/timing.ts';
import { boot } from '../../tools/testing/index.ts';
import { launcherTimes } from './launcher.ts';
import { buildGame, type Figure, mean, runGameUntil, type Suite } from './measure.ts';

const CALL_PIN = 0;
/** As in `games/bench/features`. */
const GAME_PARTS =
  'saves texts menus dialogs sounds tiles pools labels sprites overlaps particles bitmaps kit'.split(' ');
const BUDGETS_MS: Record<string, number> = { 'readSave, 5.7 kB': 60 };
/** Calls that erase flash on some rounds only, so that the mean alone would mislead. */
const UNEVEN = /^writeSave, (a few|\d)/;

/** The time of every round of each call that a part makes, by the call's name. */
async function roundsOf(build: Build, part: string): Promise<Map<string, number[]>> {
  const game = await boot(build, { on: 'emu' });
  const edges = watchPins(game.machine)(CALL_PIN);
  game.machine.typeLine(`timePart('${part}'), picogame.step(-1)`);
  // A whole part can be longer than one wait may be.
  while (game.console.at(-1) !== 'done') {
    const { length } = game.console;
    runGameUntil(game, () => game.console.length > length);
  }
  const names = game.console.slice(-1 - edges.length / 2, -1);
  const rounds = new Map(names.map((name) => [name, [] as number[]]));
  names.forEach((name, index) => rounds.get(name)!.push(edges[index * 2 + 1] - edges[index * 2]));
  return rounds;
}

function* figuresOf(part: string, rounds: Map<string, number[]>): Iterable<Figure> {
  const pinMs = Math.min(...rounds.get('nothing')!);
  rounds.delete('nothing');
  for (const [call, times] of rounds) {
    const name = `${part}: ${call}`;
    yield { name, value: mean(times) - pinMs, unit: 'ms', budget: BUDGETS_MS[call] };
    if (UNEVEN.test(call)) yield { name: `${name}, slowest`, value: Math.max(...times) - pinMs, unit: 'ms' };
  }
}

/** Each feature of the manual, through a maker's calls: the mean of a few, garbage collection included. */
export const features: Suite = {
  parts: [...GAME_PARTS, 'launcher'],
  async *measure(parts) {
    let build: Build | undefined;
    for (const part of parts) {
      if (part === 'launcher') yield* launcherTimes();
      else yield* figuresOf(part, await roundsOf((build ??= await buildGame('bench/features')), part));
    }
  },
};
