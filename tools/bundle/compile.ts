import { rollup, type RollupLog } from 'rollup';
import ts from 'typescript';
import { bundleOptions, type Sources } from './rollup-options.ts';
import { Fault, type Problem } from '../base/fault.ts';
import { displayPath } from '../base/files.ts';
import type { Bundle, InputLog } from './bundle-cache.ts';
import { checkDialect, explainTypeError, type Findings } from './dialect.ts';
import { memberNotes } from './member-notes.ts';
import { isInRuntime, slimming } from './slimming.ts';
import { SourceLines } from './source-lines.ts';

/** The compiler's errors for regular expression flags and named groups, which `checkDialect` words better. */
const ALREADY_EXPLAINED: unknown[] = ['TS1501', 'TS1503'];

/**
 * Type-checks, lowers, bundles and minifies `sources`. This takes seconds; `cachedBundle` saves the
 * result. Each file that the compiler looks at is noted in `inputs`. Problems carry absolute paths.
 */
export async function compile(sources: Sources, inputs: InputLog): Promise<Bundle> {
  const findings: Findings = { faults: [], warnings: [] };
  const isRuntime = (path: string): boolean => isInRuntime(sources, path);
  const entry = [...sources.modules, sources.story].find((path) => path && !isRuntime(path));
  const lines = entry ? new SourceLines(entry) : undefined;
  let noteMembers: ReturnType<typeof memberNotes> | undefined;
  // The plugin shows its typed program only to a transformer.
  const inspect = (program: ts.Program) => () => (file: ts.SourceFile) => {
    const { faults, warnings } = checkDialect(file, program);
    // Ahead of the compiler's errors, since at the same place these have the better remedy.
    findings.faults.unshift(...faults);
    if (isRuntime(file.fileName)) return (noteMembers ??= memberNotes(program, isRuntime))(file);
    findings.warnings.push(...warnings);
    return lines!.annotate(file);
  };
  const options = bundleOptions(sources, slimming(sources, lines), {
    typescript: observedCompiler(inputs),
    // The plugin would stop at the first error. Here they are all collected, and then thrown.
    noEmitOnError: false,
    transformers: { before: [{ type: 'program', factory: inspect }] },
  });
  try {
    const build = await rollup({ ...options, onwarn: (log) => noteLog(log, findings) });
    try {
      const { output } = await build.generate(options.output);
      findings.faults.push(...output[0].moduleIds.filter(isUncompiled).map(uncompiledProblem));
      if (findings.faults.length === 0) return { code: output[0].code.trim(), warnings: findings.warnings };
    } finally {
      await build.close();
    }
  } catch (error) {
    // Once the compiler has found faults, whatever rollup trips over follows from them.
    if (findings.faults.length === 0) {
      const { loc, message } = error as RollupLog;
      if (!loc) throw error;
      // Its line and column are those of the compiler's output, which the user never sees.
      findings.faults.push({ file: loc.file, message: message.replace(/^.*? \(\d+:\d+\): /, '') });
    }
  }
  throw new Fault(firstAtEachPlace(findings.faults));
}

/** Rollup takes a JavaScript file as it is, so nothing would check it or lower its syntax. */
const isUncompiled = (id: string) => !/^\0|\.m?ts$|[/\\]tslib\.es6\.m?js$/.test(id);

const uncompiledProblem = (file: string): Problem => ({
  file,
  message: 'only TypeScript can go into a game; rename this to .ts',
});

/** The compiler with its reads noted, and without the file watchers that the plugin starts for any build. */
function observedCompiler(inputs: InputLog): typeof ts {
  const noWatcher = () => ({ close() {} });
  const sys: ts.System = {
    ...ts.sys,
    watchFile: noWatcher,
    watchDirectory: noWatcher,
    readFile(path) {
      inputs.note(path);
      return ts.sys.readFile(path);
    },
    fileExists(path) {
      const exists = ts.sys.fileExists(path);
      if (!exists) inputs.note(path);
      return exists;
    },
    // Otherwise a missing folder would hide the files looked for in it.
    directoryExists: (path) => !path.includes('node_modules') || ts.sys.directoryExists(path),
  };
  return { ...ts, sys };
}

function noteLog(log: RollupLog, findings: Findings): void {
  if (ALREADY_EXPLAINED.includes(log.pluginCode)) return;
  if (log.plugin === 'typescript') findings.faults.push(toProblem(log));
  else if (log.code === 'UNRESOLVED_IMPORT' && findings.faults.length === 0) {
    const message = `"${log.exporter}" cannot be bundled; import only .ts files and 'picogame-ts'`;
    findings.faults.push({ file: log.id, message });
  }
}

function toProblem({ loc, message }: RollupLog): Problem {
  const text = message.replace(/^.*?@rollup\/plugin-typescript TS\d+: /, '').replace(/\s*\n\s*/g, ' ');
  return { file: loc?.file, line: loc?.line, col: loc?.column, message: explainTypeError(text) };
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
