import { dirname, resolve, sep } from 'node:path';

/** The TypeScript that a bundle is made from, as absolute paths. */
export interface Sources {
  /** Run in this order. */
  modules: string[];
  /** What `import ... from 'picogame-ts'` means. */
  library: string;
  /** What `import ... from 'picogame-story'` means. */
  story?: string;
  /** The globals that exist beside ES2017's. */
  declarations: string[];
}

/** Whether a file is the runtime's, and not the game's own. */
export function isInRuntime(sources: Sources, path: string): boolean {
  return resolve(path).startsWith(dirname(sources.library) + sep);
}

/** The game's own first file, if it has any code. */
export function gameEntry(sources: Sources): string | undefined {
  return [...sources.modules, sources.story].find((path) => path && !isInRuntime(sources, path));
}
