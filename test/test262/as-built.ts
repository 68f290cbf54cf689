// What `build` does to a game's code that bears on the engine, done to a test. Minifying is left out, since tests ask
// for the names of their functions.
import { join } from 'node:path';
import { Inputs } from '../../tools/base/cache.js';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import ts from '../../tools/base/typescript.cjs';
import { compile } from '../../tools/bundle/compile.ts';
import { LOWERINGS } from '../../tools/bundle/lowering/lower.ts';
import { withoutScannerFault } from '../../tools/bundle/passes/scanner-fault.ts';
import { parseScript } from '../../tools/bundle/passes/script.ts';

/** A script that installs runtime/built-ins. */
export async function builtInsScript(): Promise<string> {
  const sources = {
    modules: [join(PACKAGE_ROOT, 'runtime/built-ins/index.ts')],
    library: join(PACKAGE_ROOT, 'runtime/index.ts'),
    declarations: [join(PACKAGE_ROOT, 'firmware/kaluma.d.ts')],
  };
  return `"use strict";(() => {${(await compile(sources, new Inputs())).code}})()`;
}

const printer = ts.createPrinter({ removeComments: true });

/** A script after our lowerings, and after the pass that steers round the parser's faults. */
export function lowered(code: string): string {
  const file = parseScript(code);
  const [result] = ts.transform(file, LOWERINGS, { target: ts.ScriptTarget.ES2017 }).transformed;
  const text = result === file ? code : printer.printFile(result);
  return /=>|async|function/.test(text) ? withoutScannerFault(text) : text;
}

/** Whether the compiler finds a mistake of syntax. It is given the script as JavaScript, so that types play no part. */
export function compilerRefuses(code: string): boolean {
  const options = { allowJs: true, noLib: true, noResolve: true, types: [], target: ts.ScriptTarget.ES2017 };
  const file = ts.createSourceFile('test.js', code, options.target);
  const host = { ...ts.createCompilerHost(options), getSourceFile: () => file };
  const program = ts.createProgram([file.fileName], options, host);
  return program.getSyntacticDiagnostics(file).length > 0 || program.getSemanticDiagnostics(file).length > 0;
}
