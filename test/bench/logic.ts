import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { geometricMean, type Suite } from './measure.ts';
import { workMs } from './work.ts';

const CASES = new Map(
  readFileSync(join(PACKAGE_ROOT, 'games/bench/logic/CASES.tsv'), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'))
    .map(([name, returns, , makeCode]) => [
      name,
      { expected: Number(returns), makeCodeMs: Number(makeCode) },
    ]),
);

/** The programs in `games/bench/logic`, beside MakeCode Arcade's times for the same text on the same emulated chip. */
export const logic: Suite = {
  parts: [...CASES.keys()],
  async *measure(parts) {
    const speeds: number[] = [];
    for (const name of parts) {
      const { expected, makeCodeMs } = CASES.get(name)!;
      const value = await workMs(`logic/${name}`, { expected });
      const speed = makeCodeMs / value;
      speeds.push(speed);
      const upstream = `MakeCode: ${makeCodeMs} ms; ${speed.toFixed(2)} x its speed`;
      yield { name: `logic: ${name}`, value, unit: 'ms', budget: makeCodeMs, upstream };
    }
    if (parts.length < CASES.size) return;
    const value = geometricMean(speeds);
    yield { name: "logic: speed / MakeCode's, geometric mean", value, unit: 'x', budget: 2, atLeast: true };
  },
};
