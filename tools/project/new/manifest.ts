import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../base/files.ts';
import { safeId } from '../read/project.ts';
import { ownSource } from './own-source.ts';

/**
 * A new project's `package.json`. Its tools have the versions that this installation is tested with.
 * `settings` are for a project with no `game.json` to hold them.
 */
export function manifestFor(name: string, settings?: { id: string }): string {
  const own = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  const versions = { ...own.dependencies, ...own.devDependencies };
  const manifest = {
    // npm takes only lower case, and no mark at the start.
    name:
      safeId(name)
        .toLowerCase()
        .replace(/^[_-]+/, '') || 'game',
    private: true,
    type: 'module',
    picogame: settings,
    scripts: {
      start: 'picogame play',
      test: 'ava',
      check: 'picogame check && tsc',
      build: 'picogame build -o game.uf2',
    },
    devDependencies: {
      ava: versions.ava,
      // It is in no registry.
      'picogame-ts': ownSource(),
      tsx: versions.tsx,
      typescript: versions.typescript,
    },
    ava: {
      files: ['test/**/*.test.ts'],
      extensions: { ts: 'module' },
      nodeArguments: ['--import=tsx'],
      // tsx's loader does not reach ava's worker threads.
      workerThreads: false,
      // The first test waits for the compiler.
      timeout: '5m',
    },
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}
