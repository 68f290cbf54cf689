// Whether memory is flat. It rises and falls with what is on the screen, so two moments cannot simply be compared.
import { mean } from '../../bench/measure.ts';
import type { Entry, Sample } from './play.ts';

const PARTS = 4;
/** Two in a row may differ, by the art of a level that was first seen in between, or by a fade. */
const FALLING_ENTRIES = 3;
/** Within one screen the heap varies by some hundreds of bytes, as numbers and labels come and go. */
const MOST_HEAP_LOSS_BYTES = 1024;

/** One kind of memory over a run. */
export interface Course {
  name: 'arena' | 'heap';
  summary: string;
  isFlat: boolean;
}

const falls = (values: number[]): boolean => values.slice(1).every((value, n) => value < values[n]);

/** A leak drags the whole range down, quarter after quarter. */
function arenaCourse(samples: Sample[]): Course {
  const free = samples.map(({ freeArenaBytes }) => freeArenaBytes);
  const parts = Array.from({ length: PARTS }, (_, part) =>
    free.slice((part * free.length) / PARTS, ((part + 1) * free.length) / PARTS).sort((a, b) => a - b),
  );
  const most = parts.map((part) => part.at(-1)!);
  const median = parts.map((part) => part[part.length >> 1]);
  return {
    name: 'arena',
    summary: `free by quarter, at most ${most.join(', ')}; median ${median.join(', ')}`,
    isFlat: !falls(most) && !falls(median),
  };
}

/** A leak leaves less at each entry to a level than at the one before, if only by a byte. */
function entriesCourse(entries: Entry[]): Course | undefined {
  const courses = [...new Set(entries.map(({ level }) => level))]
    .map((level) => ({
      level,
      free: entries.filter((entry) => entry.level === level).map(({ freeArenaBytes }) => freeArenaBytes),
    }))
    .filter(({ free }) => free.length >= FALLING_ENTRIES);
  if (courses.length === 0) return undefined;
  const leaks = (free: number[]) =>
    free.slice(FALLING_ENTRIES - 1).some((_, n) => falls(free.slice(n, n + FALLING_ENTRIES)));
  const summaries = courses.map(
    ({ level, free }) => `${level} x${free.length}, ${[...new Set(free)].join(' or ')}`,
  );
  return {
    name: 'arena',
    summary: `free on entering ${summaries.join('; ')}`,
    isFlat: !courses.some(({ free }) => leaks(free)),
  };
}

/** Fits one slope through each group of like moments: those with the same free arena. */
function heapCourse(samples: Sample[]): Course {
  const groups = new Map<string, Sample[]>();
  for (const sample of samples) {
    const key = `${sample.freeArenaBytes}`;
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
