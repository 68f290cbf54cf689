import { dirname, relative, resolve } from 'node:path';
import type { LineTable } from '../../runtime/core/board/line-table.ts';
import { Cache, Inputs } from '../base/cache.js';
import type { Problem } from '../base/fault.ts';
import { newQueue } from '../base/queue.ts';
import { gameEntry, type Sources } from './sources.ts';

/** The runtime and a game as minified statements, before a board's settings are put in. */
export interface Bundle {
  code: string;
  /** Only if the game has code of its own. */
  lines?: LineTable;
  warnings: Problem[];
  /** The TypeScript files that it was made from. */
  sourcePaths: string[];
}

/** An entry is about as big as its blob. */
const bundles = new Cache<Bundle>('bundles', 200);
const inTurn = newQueue();

const withPaths = ({ warnings, sourcePaths, ...rest }: Bundle, change: (path: string) => string): Bundle => ({
  ...rest,
  warnings: warnings.map((warning) => ({ ...warning, file: warning.file && change(warning.file) })),
  sourcePaths: sourcePaths.map(change),
});

/** The bundle of `sources`, compiled only if the cache has none for the same code. */
export async function cachedBundle(sources: Sources): Promise<Bundle> {
  // Every path is kept relative to the game's folder, so that a copy of a game finds the original's entry.
  const folder = dirname(gameEntry(sources) ?? sources.library);
  const fromFolder = (path: string) => relative(folder, path);
  // Games in different folders then have the same paths. What tells them apart is their first files' content.
  const firstFiles = new Inputs(folder);
  for (const path of [...sources.modules, sources.story ?? sources.library]) firstFiles.note(path);
  const paths = JSON.stringify(sources, (_, value) =>
    typeof value === 'string' ? fromFolder(value) : value,
  );
  const compileNow = async (inputs: Inputs) => {
    // Loading the compiler alone takes longer than a cached build.
    const { compile } = await import('./compile.ts');
    return withPaths(await compile(sources, inputs), fromFolder);
  };
  // One at a time, so that requests made together for the same game compile it once.
  const bundle = await inTurn(() => bundles.getOrMake([paths, firstFiles.digests], compileNow, folder));
  return withPaths(bundle, (path) => resolve(folder, path));
}
