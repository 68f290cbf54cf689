import test from 'ava';
import { coursesOf } from './flatness.ts';

/** Two minutes in which three screens take turns, a first save takes its memory, and each second leaks so many bytes. */
function leaksIn(arenaLeak: number, heapLeak: number): string[] {
  const samples = Array.from({ length: 120 }, (_, second) => {
    const screenBytes = 900 * (Math.floor(second / 7) % 3);
    const signsSeen = second < 60 ? 0 : 1;
    return {
      frame: second * 30,
      usedArenaBytes: 2000 + screenBytes + arenaLeak * second,
      freeHeapBytes: 40_000 - 2 * screenBytes - ((second * 136) % 400) - 900 * signsSeen - heapLeak * second,
      signsSeen,
    };
  });
  return coursesOf(samples).flatMap(({ name, isFlat }) => (isFlat ? [] : [name]));
}

test('changing screens and a first save count as flat memory, and a slow leak does not', (t) => {
  t.deepEqual(leaksIn(0, 0), []);
  t.deepEqual(leaksIn(0, 16), ['heap']);
  t.true(leaksIn(8, 0).includes('arena'));
});

test("a new level's art counts as flat memory, and a few bytes lost at each load do not", (t) => {
  const isFlat = (leakBytes: number) => {
    const entries = [...'aaaababbab'].map((level, n) => ({
      level,
      usedArenaBytes: 2000 + (n < 4 ? 0 : 800) + (level === 'b' ? 5000 : 0) + leakBytes * n,
    }));
    return coursesOf([{ frame: 0, usedArenaBytes: 2000 }], entries)[0].isFlat;
  };
  t.true(isFlat(0));
  t.false(isFlat(8));
});
