import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import type { Sources } from './rollup-options.ts';
import type { Problem } from '../base/fault.ts';
import { PACKAGE_ROOT } from '../base/files.ts';
import { newQueue } from '../base/queue.ts';
import { sha256 } from '../base/sha256.ts';
import { Shelf } from '../base/cache.ts';

/** The runtime and a game as minified statements, before a board's settings are put in. */
export interface Bundle {
  code: string;
  warnings: Problem[];
}

/** A bundle, and the TypeScript files that it was made from. */
export interface TrackedBundle extends Bundle {
  sourcePaths: string[];
}

/** The SHA-256 of each file by its path, or null for one that was looked for and is absent. */
type Digests = Record<string, string | null>;

interface CacheEntry extends Bundle {
  inputs: Digests;
}

/** The code and the packages that decide what a compilation gives. */
const RECIPE_STEPS =
  `built-ins compile defer dense-mark dialect extract-deferred heat lazy-parts locals member-notes minify prune
  rollup-options scanner-fault scope-names script shorten slimming source-lines`.split(/\s+/);
export const RECIPE_FILES = RECIPE_STEPS.map((step) => `tools/bundle/${step}.ts`);
const RECIPE_PACKAGES = ['typescript', 'rollup', 'terser', 'tslib', '@rollup/plugin-typescript'];
/** An entry is about as big as its blob. */
const shelf = new Shelf('bundles', 200);

function digestOf(path: string): string | null {
  try {
    return sha256(readFileSync(path));
  } catch {
    return null;
  }
}

/** The files that a compilation depends on. */
export class InputLog {
  readonly digests: Digests = {};

  /** Call it before reading the file: an edit in between then makes the entry stale, never wrong. */
  note(path: string): void {
    if (!(resolve(path) in this.digests)) this.digests[resolve(path)] = digestOf(path);
  }
}

const inTurn = newQueue();

/** The bundle of `sources`, compiled only if some input's content has changed since the last time. */
export function cachedBundle(sources: Sources): Promise<TrackedBundle> {
  // One at a time, so that requests made together for the same game compile it once.
  return inTurn(() => readOrCompile(sources));
}

async function readOrCompile(sources: Sources): Promise<TrackedBundle> {
  const key = keyOf(sources);
  let entry = freshEntry(key);
  if (!entry) {
    // Loading the compiler alone takes longer than a cached build.
    const { compile } = await import('./compile.ts');
    const inputs = new InputLog();
    entry = { ...(await compile(sources, inputs)), inputs: inputs.digests };
    shelf.write(key, JSON.stringify(entry));
  }
  const { code, warnings, inputs } = entry;
  const isSource = (path: string) => inputs[path] && /\.m?ts$/.test(path) && !path.includes('node_modules');
  return { code, warnings, sourcePaths: Object.keys(inputs).filter(isSource) };
}

function recipeDigests(): (string | null)[] {
  const { resolve: resolvePackage } = createRequire(import.meta.url);
  const manifestOf = (name: string) =>
    resolvePackage
      .paths(name)!
      .map((folder) => digestOf(join(folder, name, 'package.json')))
      .find(Boolean) ?? null;
  return [
    ...RECIPE_FILES.map((file) => digestOf(join(PACKAGE_ROOT, file))),
    ...RECIPE_PACKAGES.map(manifestOf),
  ];
}

const keyOf = (sources: Sources): string => sha256(JSON.stringify([sources, recipeDigests()]));

function freshEntry(key: string): CacheEntry | undefined {
  const entry = shelf.readJson<CacheEntry>(key);
  const isFresh =
    entry?.inputs && Object.entries(entry.inputs).every(([path, digest]) => digestOf(path) === digest);
  return isFresh ? entry : undefined;
}
