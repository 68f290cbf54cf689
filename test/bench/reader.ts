// The card reader's screens and saves, on a story of the usual size and on one ten times that.
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CYCLES_PER_MS } from '../../host-sim/emulator/clock.ts';
import type { Emulator } from '../../host-sim/emulator/emulator.ts';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { buildProject } from '../../tools/build/build.ts';
import type { Build } from '../../tools/bundle/assemble.ts';
import { flashedBoard, waitFor, watchPins } from '../../tools/profile/timing.ts';
import { press, TICK_PIN } from './cards.ts';
import type { Figure, Suite } from './measure.ts';

const SIZES: Record<string, number> = { usual: 1, tenfold: 10 };
const SAMPLE_MS = 0.05;

/** A line for each number below `count`. */
export const linesOf = (count: number, line: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => line(n)).join('\n');

/** Builds a story with the `main.ts` of one of the benchmarks' games. */
export async function buildStory(game: string, text: string): Promise<Build> {
  const folder = mkdtempSync(join(tmpdir(), 'picogame-bench-'));
  try {
    copyFileSync(join(PACKAGE_ROOT, 'games/bench', game, 'main.ts'), join(folder, 'main.ts'));
    writeFileSync(join(folder, 'story.rea'), text);
    return await buildProject(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** At size 1: a deck of 50 cards, 5 in the Bag, 5 that a shake may wake, 10 variables and a page of 110 words. */
function storyOf(size: number): string {
  const cards = (deck: string, count: number) =>
    linesOf(
      count,
      (n) => `{define card ${deck}${n} deck="${deck}", name="Card ${n}" when story.v${n % 10} >= 0 begin}
{face begin}Worth **{story.v1}**{end face}
Played.
{end card}`,
    );
  return `{define manifest title="Sizes"}
${linesOf(10 * size, (n) => `{set story.v${n} = ${n}}`)}
${linesOf(5 * size, (n) => `{give kept${n}}`)}
+ [Deal]
-
{draw deck="main", deal=3}
+ [Deal more]
-
{draw deck="main", deal=${10 * size}}
+ [Read]
-
${linesOf(5 * size, () => `${'The salt road runs **on and on** under a white sky. '.repeat(2)}\n`)}
+ [Rest]
{define deck main}
{define deck kept}
${cards('main', 50 * size)}
${cards('kept', 5 * size)}
${linesOf(5 * size, (n) => `{define card woken${n} trigger=shake when story.v${n} >= 0 begin}Shaken.{end card}`)}`;
}

/** From now on, adds up how long the flash chip is erasing or programming. */
function watchFlash({ chip }: Emulator): { busyMs: number } {
  const flash = { busyMs: 0 };
  const next = () => alarm.setAt(chip.cycles + SAMPLE_MS * CYCLES_PER_MS);
  const alarm = chip.clock.createAlarm(() => {
    if (chip.norFlash.busy) flash.busyMs += SAMPLE_MS;
    next();
  });
  next();
  return flash;
}

async function* timesOf(part: string): AsyncIterable<Figure> {
  const size = SIZES[part];
  const machine = (await flashedBoard(await buildStory('cards', storyOf(size)))) as Emulator;
  const ticks = watchPins(machine)(TICK_PIN);
  const figure = (name: string, value: number) => ({ name: `reader/${part}: ${name}`, value, unit: 'ms' });
  const tap = (button: Parameters<typeof press>[2]) => press(machine, ticks, button);
  waitFor(machine, () => ticks.length > 2);

  yield figure('begin', tap('a'));
  yield figure(`a hand of 3 from ${50 * size}`, tap('a'));
  tap('a');
  yield figure(`a hand of ${10 * size}`, tap('a'));

  const first = ticks.length;
  const flash = watchFlash(machine);
  yield figure('taking a card', tap('a'));
  yield figure(
    'the tick that saves',
    Math.max(...ticks.slice(first + 1).map((at, n) => at - ticks[first + n])),
  );
  yield figure("the flash's part of that", flash.busyMs);

  yield figure('the Bag', tap('x'));
  tap('b');
  yield figure('the menu', tap('b'));
  tap('down');
  yield figure('the Collection', tap('a'));
  tap('b');
  tap('b');
  machine.setButton('y', true);
  yield figure(`a trigger for ${5 * size} cards`, tap('a'));
  machine.setButton('y', false);

  machine.reset();
  const resetAt = ticks.length;
  waitFor(machine, () => ticks.length > resetAt + 4);
  yield figure('continue', tap('a'));
  yield figure(`a page of ${110 * size} words`, tap('a'));
}

/** `reader/usual` and `reader/tenfold`. Each time but a save's is from a press to the last pixel. */
export const reader: Suite = {
  parts: Object.keys(SIZES),
  async *measure(parts) {
    for (const part of parts) yield* timesOf(part);
  },
};
