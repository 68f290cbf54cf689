// What the commands that play a game share.
import { existsSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { MAX_TICKS, parseKeys } from '../../device/driver/keys.ts';
import type { KeyRun } from '../../../host-sim/hardware/key-runs.ts';
import { displayPath, readText } from '../../base/files.ts';

/** Describes `--keys`. */
export const KEYS_HELP = 'buttons to play, such as "right*30 right+a*5 -*10", or a file of them';

/** What `--keys` and `--frames` ask to be played. */
export function scriptOf(keys?: string, frames?: number): KeyRun[] {
  const script = keys === undefined ? [] : readKeys(keys);
  return frames === undefined ? script : fitToLength(script, frames);
}

/** No script has a dot or a slash outside a comment, so one that does is a file even if it is missing. */
function readKeys(keys: string): KeyRun[] {
  if (!/^[^#]*[./\\]/.test(keys) && !existsSync(keys)) return parseKeys(keys, '--keys');
  const file = displayPath(keys);
  return parseKeys(readText(keys), file);
}

/** The script cut short, or followed by ticks with nothing held. */
function fitToLength(script: KeyRun[], totalTicks: number): KeyRun[] {
  let ticksLeft = totalTicks;
  return [...script, { pad: 0, ticks: totalTicks }].map(({ pad, ticks }) => {
    const kept = Math.min(ticks, ticksLeft);
    ticksLeft -= kept;
    return { pad, ticks: kept };
  });
}

/** Reads `--frames`. */
export function parseFrames(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_TICKS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${MAX_TICKS}.`);
}
