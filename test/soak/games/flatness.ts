// Whether memory is flat. It rises and falls with what is on the screen, so two moments cannot simply be compared.
import { mean } from '../../bench/measure.ts';
import type { Entry, Sample } from './play.ts';

const PARTS = 4;
/** Two in a row may differ, by the art of a level that was first seen in between, or by a fade. */
const RISING_ENTRIES = 3;
/** Within one screen the heap varies by some hundreds of bytes, as numbers and labels come and go. */
const MOST_HEAP_LOSS_BYTES = 1024;

/** One kind of memory over a run. */
export interface Course {
  name: 'arena' | 'heap';
  summary: string;
  isFlat: boolean;
}

const rises = (values: number[]): boolean => values.slice(1).every((value, n) => value > values[n]);

/** A leak drags the whole range up, quarter after quarter. */
function arenaCourse(samples: Sample[]): Course {
  const used = samples.map(({ usedArenaBytes }) => usedArenaBytes);
  const parts = Array.from({ length: PARTS }, (_, part) =>
    used.slice((part * used.length) / PARTS, ((part + 1) * used.length) / PARTS).sort((a, b) => a - b),
  );
  const least = parts.map((part) => part[0]);
  const median = parts.map((part) => part[part.length >> 1]);
  return {
    name: 'arena',
    summary: `used by quarter, at least ${least.join(', ')}; median ${median.join(', ')}`,
    isFlat: !rises(least) && !rises(median),
  };
}

/** A leak leaves more in use at each entry to a level than at the one before, if only by a byte. */
function entriesCourse(entries: Entry[]): Course | undefined {
  const courses = [...new Set(entries.map(({ level }) => level))]
    .map((level) => ({
      level,
      used: entries.filter((entry) => entry.level === level).map(({ usedArenaBytes }) => usedArenaBytes),
    }))
    .filter(({ used }) => used.length >= RISING_ENTRIES);
  if (courses.length === 0) return undefined;
  const leaks = (used: number[]) =>
    used.slice(RISING_ENTRIES - 1).some((_, n) => rises(used.slice(n, n + RISING_ENTRIES)));
  const summaries = courses.map(
    ({ level, used }) => `${level} x${used.length}, ${[...new Set(used)].join(' or ')}`,
  );
  return {
    name: 'arena',
    summary: `used on entering ${summaries.join('; ')}`,
    isFlat: !courses.some(({ used }) => leaks(used)),
  };
}

/** Fits one slope through each group of like moments: those with the same use of the arena, and the same signs seen. */
function heapCourse(samples: Sample[]): Course {
  const groups = new Map<string, Sample[]>();
  for (const sample of samples) {
    const key = `${sample.usedArenaBytes} ${sample.signsSeen}`;
    groups.set(key, [...(groups.get(key) ?? []), sample]);
  }
  let [covariance, variance] = [0, 0];
  for (const group of groups.values()) {
    const middle = mean(group.map(({ frame }) => frame));
    for (const { frame, freeHeapBytes } of group) {
      covariance += (frame - middle) * freeHeapBytes!;
      variance += (frame - middle) ** 2;
    }
  }
  const drift = Math.round((covariance / variance) * samples.at(-1)!.frame);
  const least = Math.min(...samples.map(({ freeHeapBytes }) => freeHeapBytes!));
  return {
    name: 'heap',
    summary: `at least ${least} free; between like moments it drifts by ${drift} over the run`,
    // With no two moments alike the drift is NaN, which is not flat.
    isFlat: drift >= -MOST_HEAP_LOSS_BYTES,
  };
}

/** The arena's course, by entries to levels if there are enough, and the heap's if there is one. */
export function coursesOf(samples: Sample[], entries: Entry[] = []): Course[] {
  const arena = entriesCourse(entries) ?? arenaCourse(samples);
  return [arena, ...(samples[0].freeHeapBytes === undefined ? [] : [heapCourse(samples)])];
}
