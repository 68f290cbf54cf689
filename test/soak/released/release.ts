// The released package, taken from the repository's history.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import type { boot } from '../../../tools/testing/index.ts';

/** The commit that users have. */
export const RELEASE = 'f491a56';

const MENDS = fileURLToPath(new URL('mends.patch', import.meta.url));

/** Puts some of the release's folders, or all of it, in a new folder. */
export function unpack(into: string, paths: string[] = []): void {
  mkdirSync(into);
  const input = execFileSync('git', ['archive', RELEASE, ...paths], {
    cwd: PACKAGE_ROOT,
    maxBuffer: Infinity,
  });
  execFileSync('tar', ['-x', '-C', into], { input });
}

/** Installs the release in a new folder, with the packages that it had, and gives its own `boot`. */
export async function install(into: string, { mended }: { mended: boolean }): Promise<typeof boot> {
  unpack(into);
  if (mended) execFileSync('git', ['apply', MENDS], { cwd: into });
  execFileSync('npm', ['ci', '--omit=dev', '--ignore-scripts', '--prefer-offline', '--no-audit'], {
    cwd: into,
  });
  return (await import(pathToFileURL(join(into, 'host-sim/test-api/index.ts')).href)).boot;
}
