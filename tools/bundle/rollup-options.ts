// How the runtime and a game become one script.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import typescript, { type RollupTypescriptOptions } from '@rollup/plugin-typescript';
import type { OutputOptions, Plugin, RenderedChunk, RollupOptions } from 'rollup';

/** The TypeScript that a bundle is made from, as absolute paths. */
export interface Sources {
  /** Run in this order. */
  modules: string[];
  /** What `import ... from 'picogame-ts'` means. */
  library: string;
  /** What `import ... from 'picogame-story'` means. Its functions are deferred. */
  story?: string;
  /** Modules to bundle in place of others. */
  replacements?: Record<string, string>;
  /** The globals that exist beside ES2017's. */
  declarations: string[];
}

/** Minifies a bundle. */
export type Slimming = (code: string, chunk: RenderedChunk) => Promise<string>;

const ENTRY_ID = '\0picogame-entry';
const TSLIB_TYPES = join(dirname(createRequire(import.meta.url).resolve('tslib')), 'tslib.d.ts');

const COMPILER_OPTIONS = {
  strict: true,
  noEmitOnError: true,
  // JerryScript 2.4 has all of ES2017's syntax; `?.`, `||=` and class fields are lowered to it.
  target: 'ES2017',
  lib: ['ES2017'],
  types: [],
  skipDefaultLibCheck: true,
  // Plain assignment: Object.defineProperty for each field is bigger and slower.
  useDefineForClassFields: false,
  module: 'ESNext',
  moduleResolution: 'Bundler',
  rewriteRelativeImportExtensions: true,
  resolveJsonModule: false,
  // A game is a module even if it imports nothing, so its names cannot clash with Kaluma's globals.
  moduleDetection: 'force',
  sourceMap: false,
};

/** Imports each of `modules` in turn, for its side effects. */
function entry(modules: string[]): Plugin {
  return {
    name: 'entry',
    resolveId: (id, importer) => (id === ENTRY_ID || importer === ENTRY_ID ? id : null),
    load: (id) =>
      id === ENTRY_ID ? modules.map((path) => `import ${JSON.stringify(path)};`).join('') : null,
  };
}

/** Bundles one module wherever another is imported. */
function replace(replacements: Record<string, string> = {}): Plugin {
  return {
    name: 'replace',
    async resolveId(id, importer) {
      const resolved = await this.resolve(id, importer);
      return (resolved && replacements[resolved.id]) ?? resolved;
    },
  };
}

/** The plugin takes its list of files only from a tsconfig file, and a game need not have one. */
function typescriptFor(
  { modules, library, story, replacements = {}, declarations }: Sources,
  pluginOptions: RollupTypescriptOptions,
): Plugin {
  const paths = {
    'picogame-ts': [library],
    'picogame-ts/cards': [join(dirname(library), 'rea/index.ts')],
    ...(story && { 'picogame-story': [story] }),
    tslib: [TSLIB_TYPES],
  };
  const config = {
    compilerOptions: { ...COMPILER_OPTIONS, paths },
    files: [...modules, ...Object.values(replacements), ...declarations],
  };
  const folder = mkdtempSync(join(tmpdir(), 'picogame-'));
  try {
    const tsconfig = join(folder, 'tsconfig.json');
    writeFileSync(tsconfig, JSON.stringify(config));
    return typescript({ tsconfig, include: /\.m?ts$/, filterRoot: false, ...pluginOptions });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Rollup's options for bundling `sources` into statements that need no module system. */
export function bundleOptions(
  sources: Sources,
  slimming: Slimming,
  pluginOptions: RollupTypescriptOptions = {},
): RollupOptions & { output: OutputOptions } {
  return {
    input: ENTRY_ID,
    plugins: [
      entry(sources.modules),
      replace(sources.replacements),
      typescriptFor(sources, pluginOptions),
      { name: 'slimming', renderChunk: slimming },
    ],
    output: { format: 'es', inlineDynamicImports: true },
  };
}
