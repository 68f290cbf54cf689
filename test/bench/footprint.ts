import { boot } from '../../tools/testing/index.ts';
import { bootMs } from '../../tools/profile/timing.ts';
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

/** The stock player's blob, and the RAM that `games/quest` leaves. */
export async function size(): Promise<Figure[]> {
  const stock = await buildGame('quest', { stock: true });
  const { freeArenaBytes, heap } = await (await boot(await buildGame('quest'), { on: 'emu' })).memory();
  const free = freeArenaBytes + (heap?.freeBytes ?? NaN);
  return [
    { name: "size: the stock player's blob", value: stock.blob.length / 1000, unit: 'kB', budget: 36 },
    { name: 'size: free heap and arena in quest', value: free / 1000, unit: 'kB', budget: 90, atLeast: true },
  ];
}
