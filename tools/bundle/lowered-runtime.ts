import { readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Cache } from '../base/cache.js';
import { lower } from './lowering/lower.ts';
import { typedProgram } from './program.ts';
import type { Sources } from './sources.ts';

const runtimes = new Cache<[name: string, code: string][]>('runtime', 50);

/** The path of each of the runtime's files. */
export function runtimeFiles({ library }: Sources): string[] {
  return readdirSync(dirname(library), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(dirname(library), name));
}

/** The JavaScript of each of the runtime's files, by its path. It is the same for every game, and slow to make. */
export async function loweredRuntime(sources: Sources): Promise<Record<string, string>> {
  const folder = dirname(sources.library);
  const paths = runtimeFiles(sources);
  const entries = await runtimes.getOrMake(
    paths.map((path) => relative(folder, path)),
    async (inputs) => {
      const { program } = typedProgram({ ...sources, story: undefined }, paths, inputs);
      const lowered = lower(
        program,
        paths.map((path) => program.getSourceFile(path)!),
      );
      return Object.entries(lowered).map(([path, code]) => [relative(folder, path), code]);
    },
    folder,
  );
  return Object.fromEntries(entries.map(([name, code]) => [join(folder, name), code]));
}
