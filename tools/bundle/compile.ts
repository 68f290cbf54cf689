import { dirname, join, resolve } from 'node:path';
import {
  type OutputChunk,
  type OutputOptions,
  type Plugin,
  rollup,
  type RollupLog,
  type RollupOptions,
} from 'rollup';
import ts from '../base/typescript.cjs';
import { Inputs } from '../base/cache.js';
import { Fault, type Problem } from '../base/fault.ts';
import { displayPath } from '../base/files.ts';
import type { Bundle } from './bundle-cache.ts';
import { checkDialect, explainTypeError } from './dialect.ts';
import { loweredRuntime } from './lowered-runtime.ts';
import { lower } from './lowering/lower.ts';
import { mathModulesFor } from './math-in-use.ts';
import { isStackOverflow, nestingFault } from './nesting.ts';
import { finish } from './passes/finish.ts';
import { SourceLines } from './passes/source-lines.ts';
import { TSLIB_FOLDER, typedProgram, type TypedProgram } from './program.ts';
import { gameEntry, isInRuntime, type Sources } from './sources.ts';

type BundleOptions = RollupOptions & { output: OutputOptions };

const ENTRY_ID = '\0picogame-entry';
const TSLIB = join(TSLIB_FOLDER, 'tslib.es6.js');
/** The compiler's errors for regular expression flags and named groups, which `checkDialect` words better. */
const ALREADY_EXPLAINED = [1501, 1503];

/** Gives rollup each module as it has been lowered, under a first one that imports `sources.modules` in turn. */
function loweredModules(sources: Sources, typed: TypedProgram, lowered: Record<string, string>): Plugin {
  const entry = sources.modules.map((path) => `import ${JSON.stringify(path)};`).join('');
  return {
    name: 'lowered-modules',
    resolveId(name, importer) {
      if (!importer || importer === ENTRY_ID) return name;
      if (name === 'tslib') return TSLIB;
      const found = typed.resolveImport(name, importer);
      const path = found && resolve(found);
      return path && path in lowered ? path : null;
    },
    load: (id) => (id === ENTRY_ID ? entry : lowered[id]),
  };
}

/** The game's own files, and what they import. */
function gameProgram(sources: Sources, inputs: Inputs): TypedProgram {
  const roots = [...sources.modules, ...(sources.story ? [sources.story] : [])];
  return typedProgram(
    sources,
    roots.filter((path) => !isInRuntime(sources, path)),
    inputs,
  );
}

const gameFiles = (sources: Sources, program: ts.Program): ts.SourceFile[] =>
  program.getSourceFiles().filter((file) => !file.isDeclarationFile && !isInRuntime(sources, file.fileName));

/** Rollup's options for bundling `sources` into statements that need no module system. */
export async function bundleOptions(
  sources: Sources,
  typed = gameProgram(sources, new Inputs()),
  lines?: SourceLines,
): Promise<BundleOptions> {
  const runtime = await loweredRuntime(sources);
  const game = lower(typed.program, gameFiles(sources, typed.program), (file) => lines!.annotate(file));
  const math = mathModulesFor(Object.values(game).join('\n')).map((path) =>
    join(dirname(sources.library), path),
  );
  return {
    input: ENTRY_ID,
    plugins: [
      loweredModules({ ...sources, modules: [...math, ...sources.modules] }, typed, { ...runtime, ...game }),
      { name: 'finish', renderChunk: (code) => finish(code, lines) },
    ],
    output: { format: 'es', inlineDynamicImports: true },
  };
}

/**
 * Type-checks, lowers, bundles and minifies `sources`. This takes seconds; `cachedBundle` saves the
 * result. Each file that the compiler looks at is noted in `inputs`. Warnings carry absolute paths.
 */
export async function compile(sources: Sources, inputs: Inputs): Promise<Bundle> {
  const typed = gameProgram(sources, inputs);
  const { program } = typed;
  const files = gameFiles(sources, program);
  const entry = gameEntry(sources);
  const lines = entry ? new SourceLines(entry) : undefined;
  try {
    const findings = files.map((file) => checkDialect(file, program));
    const typeErrors = (entry ? ts.getPreEmitDiagnostics(program) : []).filter(
      ({ code }) => !ALREADY_EXPLAINED.includes(code),
    );
    // The dialect's come first, since at the same place they have the better remedy.
    const faults = [...findings.flatMap((found) => found.faults), ...typeErrors.map(toProblem)];
    const chunk = faults.length === 0 && (await bundled(await bundleOptions(sources, typed, lines), faults));
    if (!chunk || faults.length > 0) throw new Fault(firstAtEachPlace(faults));
    const paths = [
      ...sources.modules,
      ...chunk.moduleIds,
      ...program.getSourceFiles().map((file) => resolve(file.fileName)),
    ];
    const sourcePaths = [...new Set(paths)].filter(
      (path) => path !== ENTRY_ID && !path.includes('node_modules'),
    );
    return {
      // What follows a game's last statement must not seem to be on its line.
      code: chunk.code.trim() + (lines ? '\n' : ''),
      lines: lines?.table(),
      warnings: findings.flatMap((found) => found.warnings),
      sourcePaths,
    };
  } catch (error) {
    throw isStackOverflow(error) && files.length > 0 ? nestingFault(files) : error;
  }
}

/** Runs rollup, and adds what it cannot bundle to `faults`. */
async function bundled(options: BundleOptions, faults: Problem[]): Promise<OutputChunk | undefined> {
  const onwarn = ({ code, id, exporter }: RollupLog): void => {
    if (code !== 'UNRESOLVED_IMPORT') return;
    const message = `"${exporter}" cannot be bundled; import only .ts files and 'picogame-ts'`;
    faults.push({ file: id, message });
  };
  try {
    const build = await rollup({ ...options, onwarn });
    const [chunk] = (await build.generate(options.output)).output;
    faults.push(...chunk.moduleIds.filter(isUncompiled).map(uncompiledProblem));
    return chunk;
  } catch (error) {
    const { loc, message } = error as RollupLog;
    if (faults.length > 0) return undefined;
    if (!loc || isStackOverflow(error)) throw error;
    // Its line and column are those of the compiler's output, which the user never sees.
    faults.push({ file: loc.file, message: message.replace(/^.*? \(\d+:\d+\): /, '') });
    return undefined;
  }
}

/** Rollup takes a JavaScript file as it is, so nothing would check it or lower its syntax. */
const isUncompiled = (id: string) => id !== ENTRY_ID && id !== TSLIB && !/\.m?ts$/.test(id);

const uncompiledProblem = (file: string): Problem => ({
  file,
  message: 'only TypeScript can go into a game; rename this to .ts',
});

function toProblem({ file, start, messageText }: ts.Diagnostic): Problem {
  const message = explainTypeError(
    ts.flattenDiagnosticMessageText(messageText, '\n').replace(/\s*\n\s*/g, ' '),
  );
  if (!file) return { message };
  const { line, character } = file.getLineAndCharacterOfPosition(start!);
  return { file: file.fileName, line: line + 1, col: character + 1, message };
}

function firstAtEachPlace(problems: Problem[]): Problem[] {
  const byPlace = new Map<string, Problem>();
  for (const problem of problems) {
    const place = [problem.file, problem.line, problem.col ?? problem.message].join(':');
    if (!byPlace.has(place))
      byPlace.set(place, { ...problem, file: problem.file && displayPath(problem.file) });
  }
  return [...byPlace.values()].sort(
    (a, b) => (a.file ?? '').localeCompare(b.file ?? '') || a.line! - b.line! || a.col! - b.col!,
  );
}
