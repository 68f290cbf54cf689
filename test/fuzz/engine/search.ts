// The fuzzing loop: an input that takes new branches is kept, and mutated in its turn.
import type { Target } from './target.ts';
import type { Coverage } from './coverage.ts';
import { Mutator } from './mutator.ts';

/** An input that the oracle objects to. */
export interface Finding {
  input: Uint8Array;
  /** The error, with its trace. */
  report: string;
}

export interface SearchOptions {
  seed: number;
  words: string[];
  /** Inputs that earlier searches kept. */
  kept: Buffer[];
  /** Asked before each new input, with how many have been run. */
  isOver(runs: number): boolean;
  /** Told of each input before it runs, since it may never return. */
  onRun?(input: Buffer): void;
  onKept?(input: Buffer): void;
  /** Told once of each kind of failure, with an input made as short as it easily can be. */
  onFinding(finding: Finding): void;
}

export interface Tally {
  runs: number;
  accepted: number;
  /** Branches taken by the target's own corpus, and by the end. */
  firstBranches: number;
  branches: number;
}

const MOST_SHRINK_RUNS = 600;

/** Failures are of one kind if they are thrown in one place, with messages that start alike. */
function kindOf(report: string): string {
  const start = report.split('\n')[0].replace(/\(byte|["'].*|-?\d+/g, '');
  return start.slice(0, 60) + (/overflow|call stack/.test(start) ? '' : /^ +at .*/m.exec(report)?.[0]);
}

/** Fuzzes a target, whose code reports to `coverage`. */
export async function search(target: Target, coverage: Coverage, options: SearchOptions): Promise<Tally> {
  const mutator = new Mutator(options.seed, options.words);
  const tally: Tally = { runs: 0, accepted: 0, firstBranches: 0, branches: 0 };
  const kinds = new Set<string>();

  /** Whether the input was accepted, or the report of its failure. */
  async function run(input: Buffer): Promise<boolean | string> {
    options.onRun?.(input);
    try {
      return await target.run(input);
    } catch (error) {
      return (error as Error)?.stack ?? `${JSON.stringify(error)} was thrown`;
    }
  }

  async function shrink(input: Buffer, report: string): Promise<Finding> {
    let runs = 0;
    for (let size = input.length >> 1; size > 0; size >>= 1) {
      for (let at = 0; at < input.length && runs++ < MOST_SHRINK_RUNS;) {
        const shorter = Buffer.concat([input.subarray(0, at), input.subarray(at + size)]);
        const result = await run(shorter);
        if (typeof result !== 'string' || kindOf(result) !== kindOf(report)) at += size;
        else [input, report] = [shorter, result];
      }
    }
    return { input, report };
  }

  async function isWorthKeeping(input: Buffer): Promise<boolean> {
    const result = await run(input);
    tally.runs++;
    if (result === true) tally.accepted++;
    if (typeof result === 'string' && !kinds.has(kindOf(result))) {
      kinds.add(kindOf(result));
      options.onFinding(await shrink(input, result));
    }
    return coverage.takeNews() && typeof result !== 'string';
  }

  const pool = target.corpus();
  for (const input of pool) await isWorthKeeping(input);
  tally.firstBranches = coverage.branches;
  for (const input of options.kept) if (await isWorthKeeping(input)) pool.push(input);
  while (!options.isOver(tally.runs)) {
    // The shorter of two runs sooner, and has less that does not matter.
    const [one, two] = [mutator.pick(pool), mutator.pick(pool)];
    const input = mutator
      .mutate(one.length < two.length ? one : two, mutator.pick(pool))
      .subarray(0, target.maxBytes);
    if (!(await isWorthKeeping(input))) continue;
    pool.push(input);
    options.onKept?.(input);
  }
  return { ...tally, branches: coverage.branches };
}
