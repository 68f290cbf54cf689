import { join } from 'node:path';
import ts from '../../tools/base/typescript.cjs';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';

const OPTIONS: ts.CompilerOptions = {
  strict: true,
  noEmit: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowImportingTsExtensions: true,
  lib: ['lib.es2023.d.ts'],
  types: [],
};

/** The compiler's view of `paths`. `texts` are files that are not on the disk. */
export function programOf(paths: string[], texts = new Map<string, string>()): ts.Program {
  const host = ts.createCompilerHost(OPTIONS);
  host.readFile = (path) => texts.get(path) ?? ts.sys.readFile(path);
  host.fileExists = (path) => texts.has(path) || ts.sys.fileExists(path);
  const globals = ['firmware/kaluma.d.ts', 'node_modules/@types/node/url.d.ts'].map((path) =>
    join(PACKAGE_ROOT, path),
  );
  return ts.createProgram([...paths, ...globals], OPTIONS, host);
}

function exportsOf(program: ts.Program, path: string): ts.Symbol[] {
  const checker = program.getTypeChecker();
  return checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)!)!);
}

/** The names of the values and types that a module exports. */
export function exportedNames(path: string): string[] {
  return exportsOf(programOf([path]), path).map(({ name }) => name);
}

/** Each export of a module, with its public members as `.member`, or its choices as ` = "choice"`. */
export function surfaceOf(program: ts.Program, path: string): { name: string; parts: string[] }[] {
  const checker = program.getTypeChecker();
  const isPublic = ({ declarations = [] }: ts.Symbol): boolean =>
    declarations.some(
      (node) =>
        !program.isSourceFileDefaultLibrary(node.getSourceFile()) &&
        !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier) &&
        !ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal'),
    );
  const partsOf = (type: ts.Type): string[] => {
    if (type.isUnion()) return type.types.flatMap(partsOf);
    if (type.isStringLiteral()) return [` = ${JSON.stringify(type.value)}`];
    return type
      .getProperties()
      .flatMap((member) => (isPublic(member) ? [`.${member.name.replace(/@\d+$/, '')}`] : []));
  };
  return exportsOf(program, path).map((alias) => {
    const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
    const types = [
      ...(symbol.flags & ts.SymbolFlags.Type ? [checker.getDeclaredTypeOfSymbol(symbol)] : []),
      ...(symbol.flags & (ts.SymbolFlags.Variable | ts.SymbolFlags.Class | ts.SymbolFlags.Enum)
        ? [checker.getTypeOfSymbol(symbol)]
        : []),
    ];
    return { name: alias.name, parts: [...new Set(types.flatMap(partsOf))].sort() };
  });
}
