// What `build` does to a game's code that bears on the engine, done to a test. Minifying is left out, since tests ask
// for the names of their functions.
import { join } from 'node:path';
import { minify_sync } from 'terser';
import { Inputs } from '../../tools/base/cache.js';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import ts from '../../tools/base/typescript.cjs';
import { compile } from '../../tools/bundle/compile.ts';
import { LOWERINGS } from '../../tools/bundle/lowering/lower.ts';
import { withoutScannerFault } from '../../tools/bundle/passes/scanner-fault.ts';
import { parseScript } from '../../tools/bundle/passes/script.ts';
import { withoutUnusualNames } from '../../tools/bundle/passes/unusual-names.ts';

/** A script that installs runtime/built-ins. */
export async function builtInsScript(): Promise<string> {
  const sources = {
    modules: ['index.ts', 'math/index.ts'].map((name) => join(PACKAGE_ROOT, 'runtime/built-ins', name)),
    library: join(PACKAGE_ROOT, 'runtime/index.ts'),
    declarations: [join(PACKAGE_ROOT, 'firmware/kaluma.d.ts')],
  };
  return `"use strict";(() => {${(await compile(sources, new Inputs())).code}})()`;
}

const printer = ts.createPrinter({ removeComments: true });

/** A blob is always ASCII. A script that terser cannot read goes to the chip as it is. */
function inAscii(code: string): string {
  try {
    return minify_sync(code, { ecma: 2017, compress: false, mangle: false, format: { ascii_only: true } })
      .code!;
  } catch {
    return code;
  }
}

/** A script after our lowerings, and after the passes that steer round the parser's faults. */
export function lowered(code: string): string {
  const file = parseScript(code);
  const [result] = ts.transform(file, LOWERINGS, { target: ts.ScriptTarget.ES2017 }).transformed;
  const text = result === file ? code : printer.printFile(result);
  return withoutScannerFault(withoutUnusualNames(/[^\0-\x7f]/.test(text) ? inAscii(text) : text));
}

/** The compiler's errors for a name that is declared twice. */
const REDECLARED = [2300, 2393, 2451];

function compilerErrors(fileName: string, code: string): number[] {
  const options = { allowJs: true, noLib: true, noResolve: true, types: [], target: ts.ScriptTarget.ES2017 };
  const file = ts.createSourceFile(fileName, code, options.target);
  const host = { ...ts.createCompilerHost(options), getSourceFile: () => file };
  const program = ts.createProgram([fileName], options, host);
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
    (one) => one.code,
  );
}

/** Whether the compiler finds a mistake of syntax. In JavaScript it looks for no others, but lets a function repeat. */
export function compilerRefuses(code: string): boolean {
  if (compilerErrors('test.js', code).length > 0) return true;
  return compilerErrors('test.ts', code).some((error) => REDECLARED.includes(error));
}
