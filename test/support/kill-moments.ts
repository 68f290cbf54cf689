import fs, { cpSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { tempFolder } from './setup.ts';

/** A copy of `folder` from just before each change that `work` makes to the disk: all that a kill could leave. */
export function momentsOf(t: ExecutionContext, folder: string, work: () => void): string[] {
  const [real, copies] = [{ ...fs }, tempFolder(t)];
  const moments: string[] = [];
  const hook = (isOn: boolean): void => {
    for (const name of ['writeFileSync', 'copyFileSync', 'renameSync', 'rmSync', 'mkdirSync']) {
      const copyFirst = (...args: unknown[]) => {
        hook(false);
        moments.push(join(copies, `${moments.length}`));
        cpSync(folder, moments.at(-1)!, { recursive: true, verbatimSymlinks: true });
        try {
          return real[name](...args);
        } finally {
          hook(true);
        }
      };
      fs[name] = isOn ? copyFirst : real[name];
    }
    syncBuiltinESMExports();
  };
  hook(true);
  try {
    work();
  } finally {
    hook(false);
  }
  return moments;
}
