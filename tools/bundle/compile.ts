import { join, resolve } from 'node:path';
import { type OutputOptions, type Plugin, rollup, type RollupLog, type RollupOptions } from 'rollup';
import ts from '../base/typescript.cjs';
import { Inputs } from '../base/cache.js';
import { Fault, type Problem } from '../base/fault.ts';
import { displayPath } from '../base/files.ts';
import type { Bundle } from './bundle-cache.ts';
import { checkDialect, explainTypeError } from './dialect.ts';
import { memberNotes } from './member-notes.ts';
import { TSLIB_FOLDER, typedProgram, type TypedProgram } from './program.ts';
import { slimming } from './slimming.ts';
import { SourceLines } from './source-lines.ts';
import { gameEntry, isInRuntime, type Sources } from './sources.ts';

const ENTRY_ID = '\0picogame-entry';
const TSLIB = join(TSLIB_FOLDER, 'tslib.es6.js');
/** The compiler's errors for regular expression flags and named groups, which `checkDialect` words better. */
const ALREADY_EXPLAINED = [1501, 1503];

/** Gives rollup each module as the compiler lowers it, under a first one that imports `sources.modules` in turn. */
function lowering(sources: Sources, { program, resolveImport }: TypedProgram, lines?: SourceLines): Plugin {
  const isRuntime = (path: string): boolean => isInRuntime(sources, path);
  const noteMembers = memberNotes(program, isRuntime);
  const annotate = (file: ts.SourceFile) =>
    isRuntime(file.fileName) ? noteMembers(file) : lines!.annotate(file);
  const lowered = new Map<string, string>();
  const keep: ts.WriteFileCallback = (_name, text, _bom, _onError, files) =>
    void lowered.set(resolve(files![0].fileName), text);
  program.emit(undefined, keep, undefined, false, { before: [() => annotate] });
  lowered.set(ENTRY_ID, sources.modules.map((path) => `import ${JSON.stringify(path)};`).join(''));
  return {
    name: 'lowering',
    resolveId(name, importer) {
      if (!importer || importer === ENTRY_ID) return name;
      if (name === 'tslib') return TSLIB;
      const found = resolveImport(name, importer);
      const path = found && resolve(found);
      return path && lowered.has(path) ? (sources.replacements?.[path] ?? path) : null;
    },
    load: (id) => lowered.get(id),
  };
}

/** Rollup's options for bundling `sources` into statements that need no module system. */
export function bundleOptions(
  sources: Sources,
  typed = typedProgram(sources, new Inputs()),
): RollupOptions & { output: OutputOptions } {
  const entry = gameEntry(sources);
  const lines = entry ? new SourceLines(entry) : undefined;
  return {
    input: ENTRY_ID,
    plugins: [lowering(sources, typed, lines), { name: 'slimming', renderChunk: slimming(sources, lines) }],
    output: { format: 'es', inlineDynamicImports: true },
  };
}

/**
 * Type-checks, lowers, bundles and minifies `sources`. This takes seconds; `cachedBundle` saves the
 * result. Each file that the compiler looks at is noted in `inputs`. Warnings carry absolute paths.
 */
export async function compile(sources: Sources, inputs: Inputs): Promise<Bundle> {
  const typed = typedProgram(sources, inputs);
  const { program } = typed;
  const files = program.getSourceFiles();
  const findings = files
    .filter((file) => !file.isDeclarationFile && !isInRuntime(sources, file.fileName))
    .map((file) => checkDialect(file, program));
  const typeErrors = ts
    .getPreEmitDiagnostics(program)
    .filter(({ code }) => !ALREADY_EXPLAINED.includes(code));
  // The dialect's come first, since at the same place they have the better remedy.
  const faults = [...findings.flatMap((found) => found.faults), ...typeErrors.map(toProblem)];
  const code = faults.length === 0 ? await bundled(bundleOptions(sources, typed), faults) : '';
  if (faults.length > 0) throw new Fault(firstAtEachPlace(faults));
  return {
    code,
    warnings: findings.flatMap((found) => found.warnings),
    sourcePaths: files.map((file) => resolve(file.fileName)).filter((path) => !path.includes('node_modules')),
  };
}

/** Runs rollup, and adds what it cannot bundle to `faults`. */
async function bundled(options: ReturnType<typeof bundleOptions>, faults: Problem[]): Promise<string> {
  const onwarn = ({ code, id, exporter }: RollupLog): void => {
    if (code !== 'UNRESOLVED_IMPORT') return;
    const message = `"${exporter}" cannot be bundled; import only .ts files and 'picogame-ts'`;
    faults.push({ file: id, message });
  };
  try {
    const build = await rollup({ ...options, onwarn });
    const [chunk] = (await build.generate(options.output)).output;
    faults.push(...chunk.moduleIds.filter(isUncompiled).map(uncompiledProblem));
    return chunk.code.trim();
  } catch (error) {
    const { loc, message } = error as RollupLog;
    if (faults.length > 0) return '';
    if (!loc) throw error;
    // Its line and column are those of the compiler's output, which the user never sees.
    faults.push({ file: loc.file, message: message.replace(/^.*? \(\d+:\d+\): /, '') });
    return '';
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
