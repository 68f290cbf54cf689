import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { watchPins } from '../../tools/profile/timing.ts';
import { boot, parseKeys, pictureDifference } from '../../tools/testing/index.ts';
import { buildGame, type Figure, holdPad, mean, runGameUntil, type Suite } from './measure.ts';

const UPDATE_PIN = 0;
const TICK_BUDGET_MS = 33.3;

/**
 * Plays a game's script with no pause between ticks, so that a tick lasts from its update to the next one, with any
 * wait for the wire. The last frame must be the simulator's.
 */
async function play(name: string): Promise<Figure[]> {
  const build = await buildGame(`bench/${name}`);
  const keys = parseKeys(readFileSync(join(build.project.folder, 'playthrough.keys'), 'utf8'));
  // One more tick marks the end of the script's last.
  keys.push({ pad: 0, ticks: 1 });
  const pads = keys.flatMap(({ pad, ticks }) => Array<number>(ticks).fill(pad));

  const game = await boot(build, { on: 'emu' });
  const { machine } = game;
  const edges = watchPins(machine)(UPDATE_PIN);
  pads.forEach((pad, tick) => {
    holdPad(machine, pad);
    if (tick === 0) machine.typeLine(`picogame.pad=0,picogame.step(${pads.length})`);
    runGameUntil(game, () => edges.length > 2 * tick);
  });
  runGameUntil(game, () => edges.length === 2 * pads.length);
  machine.runUntil(() => false, 100);

  const reference = await boot(build, { on: 'sim' });
  await reference.play(keys);
  const difference = pictureDifference(await game.screen(), await reference.screen());
  if (difference) throw new Error(`${name} did not end as on the simulator: ${difference}`);

  const spans = (edgeCount: number): number[] =>
    pads.slice(1).map((_, tick) => edges[2 * tick + edgeCount] - edges[2 * tick]);
  const [updatesMs, ticksMs] = [spans(1), spans(2)];
  return [
    { name: `games: ${name}, the mean tick`, value: mean(ticksMs), unit: 'ms', budget: TICK_BUDGET_MS },
    {
      name: `games: ${name}, the worst tick`,
      value: Math.max(...ticksMs),
      unit: 'ms',
      budget: TICK_BUDGET_MS,
    },
    { name: `games: ${name}, the mean update`, value: mean(updatesMs), unit: 'ms' },
  ];
}

/** Small games that were written with no thought for speed. */
export const games: Suite = {
  parts: ['falling-blocks', 'asteroids', 'roguelike'],
  async *measure(parts) {
    for (const name of parts) yield* await play(name);
  },
};
