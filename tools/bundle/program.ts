// The TypeScript compiler's settings, and its view of the files. A game needs no tsconfig.json.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import ts from '../base/typescript.cjs';
import type { Inputs } from '../base/cache.js';
import { readText } from '../base/files.ts';
import { PRIVATE_MEMBERS_MODULE } from './lowering/private-members.ts';
import { parseSource } from './nesting.ts';
import { isInRuntime, type Sources } from './sources.ts';

/** The folder of the helpers that lowered syntax calls. */
export const TSLIB_FOLDER = dirname(createRequire(import.meta.url).resolve('tslib'));

const COMPILER_OPTIONS: ts.CompilerOptions = {
  strict: true,
  // JerryScript 2.4 has all of ES2017's syntax; `?.`, `||=` and class fields are lowered to it.
  target: ts.ScriptTarget.ES2017,
  lib: ['lib.es2017.d.ts'],
  types: [],
  skipLibCheck: true,
  importHelpers: true,
  // Plain assignment: Object.defineProperty for each field is bigger and slower.
  useDefineForClassFields: false,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  // It allows `.ts` in an import, which rollup then sees as `.js`.
  rewriteRelativeImportExtensions: true,
  resolveJsonModule: false,
  // A game is a module even if it imports nothing, so its names cannot clash with Kaluma's globals.
  moduleDetection: ts.ModuleDetectionKind.Force,
};

/** The runtime's files and the libraries' declarations, for the next game that this process compiles. */
const parsed = new Map<string, ts.SourceFile>();

/** The typed program of a bundle. */
export interface TypedProgram {
  program: ts.Program;
  /** The file that an import means, if the compiler finds one. */
  resolveImport(name: string, importer: string): string | undefined;
}

/** Reads and parses `roots`, and what they import. Each file that the compiler reads or looks for is noted in `inputs`. */
export function typedProgram(sources: Sources, roots: string[], inputs: Inputs): TypedProgram {
  const { library, story, declarations } = sources;
  const paths = {
    'picogame-ts': [library],
    'picogame-ts/cards': [join(dirname(library), 'rea/index.ts')],
    [PRIVATE_MEMBERS_MODULE]: [join(dirname(library), 'built-ins/private-members.ts')],
    ...(story && { 'picogame-story': [story] }),
    tslib: [join(TSLIB_FOLDER, 'tslib.d.ts')],
  };
  const options = { ...COMPILER_OPTIONS, paths };
  const host = ts.createCompilerHost(options);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  host.getSourceFile = (path, version) => {
    inputs.note(path);
    // The runtime is checked before it is released, and checking it again would slow every build.
    const head = isInRuntime(sources, path) ? '// @ts-nocheck\n' : '';
    if (!ts.sys.fileExists(path)) return undefined;
    const text = head + readText(path);
    const known = parsed.get(path);
    if (known?.text === text) return known;
    const file = parseSource(path, text, version);
    if (head || (/[/\\]node_modules[/\\]/.test(path) && file.isDeclarationFile)) parsed.set(path, file);
    return file;
  };
  host.fileExists = (path) => {
    inputs.note(path);
    return ts.sys.fileExists(path);
  };
  // Otherwise a missing folder would hide the files looked for in it.
  host.directoryExists = (path) => !path.includes('node_modules') || ts.sys.directoryExists(path);
  const resolutions = ts.createModuleResolutionCache(
    host.getCurrentDirectory(),
    host.getCanonicalFileName,
    options,
  );
  host.getModuleResolutionCache = () => resolutions;
  return {
    program: ts.createProgram([...roots, ...declarations], options, host),
    resolveImport: (name, importer) =>
      ts.resolveModuleName(name, importer, options, host, resolutions).resolvedModule?.resolvedFileName,
  };
}
