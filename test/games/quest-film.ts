import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { boot, type KeyRun, parseKeys, pictureDifference } from '../../tools/testing/index.ts';

export const FOLDER = fileURLToPath(new URL('../../games/quest', import.meta.url));
const SCRIPT = readFileSync(`${FOLDER}/playthrough.keys`, 'utf8');
const PLAYTHROUGH = parseKeys(SCRIPT);
export const TICKS = PLAYTHROUGH.reduce((sum, { ticks }) => sum + ticks, 0);

/** Free heap must stay above this between ticks: a change of level has run out of it with 16 kB free. */
export const LEAST_HEAP_BYTES = 20 * 1024;

/** The playthrough's parts, each named by the comment above it. */
export const PARTS = SCRIPT.split(/^# /m)
  .slice(1)
  .map((part) => ({ name: part.split('\n')[0], keys: parseKeys(`# ${part}`) }));

/** The playthrough's parts before the one of that name. */
export function before(name: string): KeyRun[] {
  const index = PARTS.findIndex((part) => part.name === name);
  if (index < 0) throw Error(`playthrough.keys has no part "${name}"`);
  return PARTS.slice(0, index).flatMap(({ keys }) => keys);
}

/** The playthrough's ticks from `start` up to `end`. */
export function excerpt(start: number, end: number): KeyRun[] {
  let tick = 0;
  return PLAYTHROUGH.map(({ pad, ticks }) => {
    const kept = Math.min(end, tick + ticks) - Math.max(start, tick);
    tick += ticks;
    return { pad, ticks: kept };
  }).filter(({ ticks }) => ticks > 0);
}

/** Plays the playthrough's first ticks on both back ends in step, up to the first frame or line that differs. */
export async function compareBackEnds(ticks: number) {
  const simulated = await boot(FOLDER);
  const emulated = await boot(simulated.build, { on: 'emu' });
  for (let frame = 0; ; frame++) {
    const [lines, expectedLines] = [emulated, simulated].map((game) => game.console.join(' / '));
    const difference =
      pictureDifference(await emulated.screen(), await simulated.screen()) ??
      (lines === expectedLines ? undefined : `printed "${lines}", not "${expectedLines}"`);
    if (difference || frame === ticks)
      return { emulated, difference: difference && `frame ${frame}: ${difference}` };
    await simulated.play(excerpt(frame, frame + 1));
    await emulated.play(excerpt(frame, frame + 1)).catch((error) => {
      throw Error(`frame ${frame + 1}: ${error.message}`, { cause: error });
    });
  }
}
