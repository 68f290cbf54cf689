import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Fault, type Problem } from '../../base/fault.ts';
import { PACKAGE_ROOT } from '../../base/files.ts';
import type { News } from '../model/protocol.ts';
import type { JOBS, Tell } from './jobs.ts';

type Jobs = typeof JOBS;

/** To the process. */
export interface ToJob {
  id: number;
  name: keyof Jobs;
  order: unknown;
}

/** From it. */
export type FromJob = { news: News } | { id: number; result?: unknown; problems?: Problem[] };

/** Runs jobs in another process. A compilation holds its thread for seconds, and saving must not wait for that. */
export class JobRunner {
  private child: ChildProcess | undefined;
  private readonly waiting = new Map<number, { resolve(result: never): void; reject(error: Fault): void }>();
  private lastId = 0;

  constructor(private readonly tell: Tell) {
    this.start();
  }

  /** A job's result, or its Fault. */
  run<Name extends keyof Jobs>(
    name: Name,
    order: Parameters<Jobs[Name]>[0],
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const message: ToJob = { id: ++this.lastId, name, order };
    return new Promise((resolve, reject) => {
      this.waiting.set(message.id, { resolve, reject });
      (this.child ?? this.start()).send(message);
    });
  }

  /** Ends the process, and any job in it. */
  close(): void {
    this.child?.kill();
  }

  private start(): ChildProcess {
    const loader = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
    const child = fork(join(PACKAGE_ROOT, 'tools/editor/server/job-process.ts'), {
      execArgv: ['--import', loader],
      env: { ...process.env, TSX_TSCONFIG_PATH: join(PACKAGE_ROOT, 'tsconfig.json') },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    child.on('message', (message: FromJob) => {
      if ('news' in message) return this.tell(message.news);
      const job = this.waiting.get(message.id);
      this.waiting.delete(message.id);
      if (message.problems) job?.reject(new Fault(message.problems));
      else job?.resolve(message.result as never);
    });
    const onEnd = (): void => {
      if (this.child !== child) return;
      this.child = undefined;
      for (const { reject } of this.waiting.values()) reject(new Fault('the build stopped short; try again'));
      this.waiting.clear();
    };
    return (this.child = child.on('exit', onEnd).on('error', onEnd));
  }
}
