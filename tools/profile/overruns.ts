import { resolve } from 'node:path';
import type { Problem } from '../base/fault.ts';
import { displayPath } from '../base/files.ts';
import { dearestLines, type SampledTick, totalMs } from './record.ts';

/** A tick that was sampled, and how long the game's rate let it take. */
export interface TimedTick extends SampledTick {
  budgetMs: number;
}

/** Fewer are taken for a level being loaded and first drawn, which a player expects to wait for. */
const MIN_OVERRUNS = 3;
/** A line with less of the late ticks' time than this is not what makes them late. */
const MIN_LINE_SHARE = 0.1;

/** A warning if ticks keep taking longer than a frame, at the dearest of their lines. `folder` is the project's. */
export function overrunWarning(ticks: TimedTick[], folder: string): Problem | undefined {
  const late = ticks.filter(({ times, budgetMs }) => totalMs(times) > budgetMs);
  if (late.length < MIN_OVERRUNS) return undefined;
  const worst = late.reduce((a, b) => (totalMs(b.times) > totalMs(a.times) ? b : a));
  const summary =
    `${late.length} of ${ticks.length} ticks took longer than the ${worst.budgetMs.toFixed(1)} ms of a frame, ` +
    `and the slowest ${totalMs(worst.times).toFixed(1)} ms`;
  const meanMs = late.reduce((ms, { times }) => ms + totalMs(times), 0) / late.length;
  const [dearest] = dearestLines(late);
  if (!dearest || dearest.msPerTick < MIN_LINE_SHARE * meanMs)
    return { message: `${summary}; \`picogame profile\` shows where the time goes` };
  return {
    file: displayPath(resolve(folder, dearest.file)),
    line: dearest.line,
    message:
      `${summary}; this line is the dearest, at ${dearest.msPerTick.toFixed(1)} ms of each, ` +
      'and `picogame profile` shows the rest',
  };
}
