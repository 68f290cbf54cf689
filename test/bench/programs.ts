import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { geometricMean, type Suite } from './measure.ts';
import { workMs } from './work.ts';

const FOLDER = join(PACKAGE_ROOT, 'games/bench/programs');
const NAMES = readdirSync(FOLDER).map((file) => basename(file, '.ts'));
/** Bytecode is slow to emulate. */
const BYTECODE_CALLS = 4;

async function resultInNode(name: string): Promise<number> {
  const { work }: { work(): number } = await import(pathToFileURL(join(FOLDER, `${name}.ts`)).href);
  return work();
}

/** How many times faster each program in `games/bench/programs` is when it is compiled. */
export const programs: Suite = {
  parts: NAMES,
  async *measure(parts) {
    const gain = { unit: 'x', atLeast: true };
    const gains: number[] = [];
    for (const name of parts) {
      const expected = await resultInNode(name);
      const bytecodeMs = await workMs(`programs/${name}`, {
        expected,
        calls: BYTECODE_CALLS,
        compile: false,
      });
      const compiledMs = await workMs(`programs/${name}`, { expected });
      const value = bytecodeMs / compiledMs;
      gains.push(value);
      const times = `${bytecodeMs.toFixed(1)} / ${compiledMs.toFixed(2)} ms`;
      yield { ...gain, name: `programs: ${name}, ${times}`, value, budget: 6 };
    }
    if (parts.length < NAMES.length) return;
    yield {
      ...gain,
      name: 'programs: bytecode / compiled, geometric mean',
      value: geometricMean(gains),
      budget: 15,
    };
  },
};
