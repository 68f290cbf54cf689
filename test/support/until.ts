import { setTimeout as sleep } from 'node:timers/promises';

/** Only a test that is failing waits this long, so it is far more than the slowest machine needs. */
export const PATIENCE_MS = 300_000;

/** Waits for something that another process is to do. If that never comes, `describe` adds to the error. */
export async function until(done: () => unknown, describe: () => string = () => ''): Promise<void> {
  for (const endMs = Date.now() + PATIENCE_MS; !(await done()); await sleep(50)) {
    if (Date.now() > endMs) throw new Error(`waited in vain for ${done}\n${describe()}`);
  }
}
