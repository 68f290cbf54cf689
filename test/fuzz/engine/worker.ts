// The thread in which a target runs, so that one that hangs or eats all memory can be stopped.
import { parentPort, workerData } from 'node:worker_threads';
import type { Target } from './target.ts';
import { Coverage } from './coverage.ts';
import { type Finding, search, type Tally } from './search.ts';

/** What the thread is given. */
export interface Job {
  /** The URL of the target's instrumented bundle. */
  bundle: string;
  seed: number;
  seconds: number;
  words: string[];
  kept: Uint8Array[];
  /** Shared: how many inputs have been started, and the length of the last. */
  progress: Int32Array;
  /** Shared: that input. */
  running: Uint8Array;
}

/** What it answers. A tally comes last. */
export type News = { kept: Uint8Array } | { finding: Finding } | { tally: Tally };

const { bundle, seed, seconds, words, kept, progress, running } = workerData as Job;
const tell = (news: News): void => parentPort!.postMessage(news);

process.setSourceMapsEnabled(true);
const coverage = new Coverage();
const target: Target = (await import(bundle)).default;
let endMs: number | undefined;
const tally = await search(target, coverage, {
  seed,
  words,
  kept: kept.map((input) => Buffer.from(input)),
  isOver: () => performance.now() > (endMs ??= performance.now() + seconds * 1000),
  onRun(input) {
    running.set(input);
    progress.set([progress[0] + 1, input.length]);
  },
  onKept: (input) => tell({ kept: input }),
  onFinding: (finding) => tell({ finding }),
});
tell({ tally });
