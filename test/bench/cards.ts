import type { Machine } from '../../host-sim/hardware/machine.ts';
import { boot } from '../../tools/testing/index.ts';
import type { ButtonName } from '../../runtime/core/board/board.ts';
import type { Build } from '../../tools/bundle/assemble.ts';
import { buildGame, type Figure } from './measure.ts';
import { flashedBoard, waitFor, watchPins } from '../../tools/profile/timing.ts';

/** What `games/bench/cards` toggles on each tick. */
export const TICK_PIN = 0;
/** Long enough for a screen to be drawn, and the reading saved. */
const SETTLING_TICKS = 12;
const FLIP_TICKS = 9;
const HANDS = 4;
/** Every screen and every way in, so that all the code that a reading can need is parsed. */
const TOUR = [
  'a - - - a - - - x -*10 a - - - x - b -',
  'b - down - a - right - a - b - b - down - a - b - down - a - a - x -',
  'y+a - - a - - - a - - -',
].join(' ');

/** Presses a button and lets the screen settle. Gives the time from the press to the last pixel. */
export function press(machine: Machine, ticks: number[], button: ButtonName): number {
  const [startMs, first] = [machine.timeMs, ticks.length];
  let [pixelBytes, drawnMs] = [machine.pixelBytes, NaN];
  machine.setButton(button, true);
  waitFor(machine, () => {
    if (ticks.length > first + 1) machine.setButton(button, false);
    if (machine.pixelBytes !== pixelBytes) [pixelBytes, drawnMs] = [machine.pixelBytes, machine.timeMs];
    return ticks.length > first + SETTLING_TICKS;
  });
  if (Number.isNaN(drawnMs)) throw new Error(`pressing ${button} drew nothing`);
  return drawnMs - startMs;
}

async function times(build: Build): Promise<Figure[]> {
  const machine = await flashedBoard(build);
  const edges = watchPins(machine);
  const ticks = edges(TICK_PIN);
  waitFor(machine, () => ticks.length > 2);
  const bootMs = edges(build.board.panel.backlight ?? -1)[0];

  const handsMs: number[] = [];
  const framesMs: number[] = [];
  for (let hand = 0; hand < HANDS; hand++) {
    press(machine, ticks, 'a');
    handsMs.push(press(machine, ticks, 'a'));
    // To its back, and to its front again.
    for (let side = 0; side < 2; side++) {
      const first = ticks.length;
      press(machine, ticks, 'x');
      for (let at = first; at <= first + FLIP_TICKS; at++) framesMs.push(ticks[at + 1] - ticks[at]);
    }
  }
  return [
    {
      name: 'cards: a hand from 60 on screen, at worst',
      value: Math.max(...handsMs),
      unit: 'ms',
      budget: 60,
    },
    {
      name: 'cards: a flip, by its slowest frame',
      value: 1000 / Math.max(...framesMs),
      unit: 'fps',
      budget: 30,
      atLeast: true,
    },
    { name: 'cards: boot of a 500-card story', value: bootMs, unit: 'ms', budget: 2000 },
  ];
}

/** The speed of `games/bench/cards`, and the heap that it leaves. */
export async function cards(): Promise<Figure[]> {
  const build = await buildGame('bench/cards');
  const game = await boot(build, { on: 'emu' });
  await game.play(TOUR);
  const value = ((await game.memory()).heap?.freeBytes ?? NaN) / 1000;
  return [
    ...(await times(build)),
    { name: 'cards: free heap, every screen visited', value, unit: 'kB', budget: 30, atLeast: true },
  ];
}
