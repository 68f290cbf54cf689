import type { Emulator } from '../../host-sim/emulator/emulator.ts';
import { boot } from '../../tools/testing/index.ts';
import { bootMs } from '../../tools/profile/timing.ts';
import { PARTS } from '../games/quest-film.ts';
import { codeHeapBytes } from './code-heap.ts';
import { buildGame, type Figure } from './measure.ts';

/** The boot of `games/quest`. */
export async function bootTime(): Promise<Figure[]> {
  return [
    {
      name: 'boot: to the first frame of quest',
      value: await bootMs(await buildGame('quest')),
      unit: 'ms',
      budget: 450,
      upstream: 'not published',
    },
  ];
}

/** The heap that Quest's code takes at the worst point of its playthrough, and the RAM that is left at its title. */
export async function memory(): Promise<Figure[]> {
  const build = await buildGame('quest');
  const game = await boot(build, { on: 'emu' });
  const { freeArenaBytes: free } = await game.memory();
  const emulator = game.machine as Emulator;
  let mostBytes = 0;
  for (const { keys } of PARTS) {
    await game.play(keys);
    await game.memory();
    mostBytes = Math.max(mostBytes, codeHeapBytes(emulator.chip));
  }
  // With X held the game waits to start, so all the code then is Kaluma's own.
  emulator.setButton('x', true);
  emulator.reset();
  emulator.runUntil(() => false, 500);
  return [
    {
      name: "memory: heap that quest's code takes",
      value: (mostBytes - codeHeapBytes(emulator.chip)) / 1000,
      unit: 'kB',
      budget: 25,
    },
    { name: 'memory: free at the title of quest', value: free / 1000, unit: 'kB', budget: 90, atLeast: true },
  ];
}
