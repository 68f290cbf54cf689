import { boot } from '../../tools/testing/index.ts';
import { buildGame, type Figure, mean } from './measure.ts';
import { watchPins } from '../../tools/profile/timing.ts';

const CALL_PIN = 0;
const UPDATE_PIN = 1;
/** As in `games/bench/calls`. */
const ROUNDS = 100;
/** The first few send what the calls changed. */
const TICKS = 40;

const BUDGETED = /^(sprite\.(x \+=|moveTo)|map\.[gs]et)/;

/** What plain statements and the busiest calls of the API cost, loop included, and what the runtime takes between two updates. */
export async function callTimes(): Promise<Figure[]> {
  const game = await boot(await buildGame('bench/calls'), { on: 'emu' });
  const edges = watchPins(game.machine);
  await game.step(TICKS);
  const calls = edges(CALL_PIN);
  const updates = edges(UPDATE_PIN).slice(-TICKS);
  const gapsMs = updates.flatMap((ms, edge) => (edge && edge % 2 === 0 ? [ms - updates[edge - 1]] : []));
  return [
    ...game.console.slice(-calls.length / 2).map((name, index) => ({
      name: `calls: ${name}`,
      value: ((calls[index * 2 + 1] - calls[index * 2]) * 1000) / ROUNDS,
      unit: 'µs',
      budget: BUDGETED.test(name) ? 3 : undefined,
    })),
    { name: 'calls: between two updates, with no change', value: mean(gapsMs) * 1000, unit: 'µs' },
  ];
}
