// Fuzzes one target: bundles it with counters, runs it in a thread, and watches that thread.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { build, type Plugin } from 'esbuild';
import { instrumenting } from './instrument.ts';
import type { Finding, Tally } from './search.ts';
import type { Job, News } from './worker.ts';

export interface FuzzOptions {
  /** Takes the bundles, and keeps inputs from one run to the next. It must be in the package, to find node_modules. */
  folder: string;
  seed: number;
  seconds: number;
  /** An input that takes longer than this has hung. */
  hangSeconds: number;
  /** Given the path at which the input has been stored. */
  onFinding(path: string, report: string): void;
}

const MOST_INPUT_BYTES = 2 ** 20;
const MOST_HEAP_MEGABYTES = 1024;
/** That of Node's main thread, where the product runs. A worker's is four times as deep. */
const STACK_MEGABYTES = 1;
/** CommonJS files that are bundled into a module have no `require` of their own. */
const GIVE_REQUIRE = `const require = (await import('node:module')).createRequire(import.meta.url);`;

async function bundle(source: string, outfile: string, plugins: Plugin[] = []): Promise<URL> {
  await build({
    entryPoints: [source],
    outfile,
    plugins,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    sourcemap: true,
    banner: { js: GIVE_REQUIRE },
  });
  return pathToFileURL(outfile);
}

function store(folder: string, input: Uint8Array): string {
  const path = join(folder, createHash('sha1').update(input).digest('hex').slice(0, 12));
  writeFileSync(path, input);
  return path;
}

/** Fuzzes the default export of `source`. A hang ends the search early, with a finding and no tally. */
export async function fuzz(source: string, options: FuzzOptions): Promise<Tally | undefined> {
  const { folder, seed, seconds, hangSeconds } = options;
  const [corpus, findings] = ['corpus', 'findings'].map((name) => join(folder, name));
  for (const path of [corpus, findings]) mkdirSync(path, { recursive: true });
  const words = new Set<string>();
  const target = await bundle(source, join(folder, 'target.mjs'), [instrumenting(words)]);
  const job: Job = {
    bundle: target.href,
    seed,
    seconds,
    words: [...words].sort(),
    kept: readdirSync(corpus).map((name) => readFileSync(join(corpus, name))),
    progress: new Int32Array(new SharedArrayBuffer(8)),
    running: new Uint8Array(new SharedArrayBuffer(MOST_INPUT_BYTES)),
  };
  const main = await bundle(fileURLToPath(new URL('worker.ts', import.meta.url)), join(folder, 'worker.mjs'));
  const worker = new Worker(main, {
    workerData: job,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: MOST_HEAP_MEGABYTES, stackSizeMb: STACK_MEGABYTES },
  });
  const found = ({ input, report }: Finding): void => options.onFinding(store(findings, input), report);
  let watch: NodeJS.Timeout | undefined;
  try {
    return await new Promise((resolve, reject) => {
      const blameInput = (report: string): void => {
        found({ input: job.running.slice(0, job.progress[1]), report });
        resolve(undefined);
      };
      let lastRuns = 0;
      watch = setInterval(() => {
        if (lastRuns && lastRuns === job.progress[0]) blameInput(`it did not end in ${hangSeconds} s`);
        lastRuns = job.progress[0];
      }, hangSeconds * 1000);
      worker.on('error', (error: Error) => (job.progress[0] ? blameInput(`${error.stack}`) : reject(error)));
      worker.on('message', (news: News) => {
        if ('kept' in news) store(corpus, news.kept);
        else if ('finding' in news) found(news.finding);
        else resolve(news.tally);
      });
    });
  } finally {
    clearInterval(watch);
    await worker.terminate();
  }
}
