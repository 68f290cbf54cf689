import { dirname, resolve } from 'node:path';
import type {
  CallExpression,
  CompilerOptions,
  Expression,
  Node,
  Program,
  SourceFile,
  TypeChecker,
} from 'typescript';
import type { Place } from '../base/fault.ts';
import { displayPath, readText } from '../base/files.ts';
import ts from '../base/typescript.cjs';
import { parseSource } from '../bundle/nesting.ts';
import { type CodeFacts, type Literal, noCode } from './code-facts.ts';

/** No library is loaded: only the project's own constants and exports are wanted. */
const OPTIONS: CompilerOptions = {
  noLib: true,
  types: [],
  strict: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowImportingTsExtensions: true,
};

/** `game.flags`, `director.events`, and a variable that is called the same. */
const FLAG_SET = /\b(flags|events)$/;

function createProgram(roots: string[], onRead: (path: string) => void): Program {
  const host = ts.createCompilerHost(OPTIONS);
  host.getSourceFile = (path, version) => parseSource(path, readText(path), version);
  const exists = (path: string) => (onRead(path), ts.sys.fileExists(path));
  host.resolveModuleNameLiterals = (literals, importer) =>
    literals.map(({ text }) => {
      const stem = resolve(dirname(importer), text).replace(/\.[jt]s$/, '');
      const resolvedFileName = text.startsWith('.') && [`${stem}.ts`, `${stem}/index.ts`].find(exists);
      return {
        resolvedModule: resolvedFileName ? { resolvedFileName, extension: ts.Extension.Ts } : undefined,
      };
    });
  return ts.createProgram(roots.filter(exists), OPTIONS, host);
}

function placeAt(source: SourceFile, offset: number): Place {
  const { line, character } = source.getLineAndCharacterOfPosition(offset);
  return { file: displayPath(source.fileName), line: line + 1, col: character + 1 };
}

/** The strings that an expression can be, as far as the compiler knows: constants and enums count. */
function literalsOf(node: Expression | undefined, checker: TypeChecker): Literal[] {
  if (!node) return [];
  if (ts.isArrayLiteralExpression(node)) return node.elements.flatMap((item) => literalsOf(item, checker));
  const place = placeAt(node.getSourceFile(), node.getStart());
  const type = checker.getTypeAtLocation(node);
  const options = type.isUnion() ? type.types : [type];
  return options.flatMap((option) => (option.isStringLiteral() ? [{ text: option.value, place }] : []));
}

function scanCall(call: CallExpression, checker: TypeChecker, facts: CodeFacts): void {
  if (!ts.isPropertyAccessExpression(call.expression)) return;
  const [first, second] = call.arguments;
  const method = call.expression.name.text;
  const onFlags = () => FLAG_SET.test(call.expression.getChildAt(0).getText());
  const strings = () => literalsOf(first, checker);
  // A Director's dialogs and journeys are generators, which tells them from other methods of those names.
  const isYielded = ts.isYieldExpression(call.parent);
  if (
    (method === 'set' && second?.kind !== ts.SyntaxKind.FalseKeyword) ||
    method === 'evSet' ||
    (method === 'add' && onFlags())
  ) {
    const flags = strings().map(({ text }) => text);
    facts.flagsSet.push(...flags);
    if (flags.length === 0 && first && ts.isTemplateExpression(first)) {
      const parts = [first.head.text, ...first.templateSpans.map(({ literal }) => literal.text)];
      if (parts.some(Boolean)) facts.flagForms.push(parts);
    }
  } else if (method === 'ev' || (method === 'has' && onFlags())) {
    facts.flagsTested.push(...strings());
  } else if (method === 'on') {
    facts.scripts.push(...strings().map(({ text }) => text));
  } else if (isYielded && (method === 'text' || method === 'ask')) {
    facts.texts.push(...strings(), ...literalsOf(second, checker));
  } else if (isYielded && method === 'goto') {
    const [levels, points] = [strings(), literalsOf(second, checker)];
    const point = levels.length === 1 && points.length === 1 ? points[0].text : undefined;
    facts.gotos.push(...levels.map((level) => ({ ...level, point })));
  }
}

/** Finds scripts, flags and dialogs with TypeScript's compiler. `onRead` is told of each file that is looked for. */
export function scanCode(
  storyPath: string | undefined,
  mainPath: string | undefined,
  onRead: (path: string) => void,
): CodeFacts {
  const program = createProgram(
    [storyPath, mainPath].filter((path) => path !== undefined),
    onRead,
  );
  const checker = program.getTypeChecker();
  const facts = { ...noCode(), hasStory: storyPath !== undefined };

  const story = storyPath === undefined ? undefined : program.getSourceFile(storyPath);
  const storyModule = story && checker.getSymbolAtLocation(story);
  for (const symbol of storyModule ? checker.getExportsOfModule(storyModule) : []) {
    const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    if (target.flags & ts.SymbolFlags.Value) facts.scripts.push(symbol.name);
  }

  const visit = (node: Node): void => {
    if (ts.isCallExpression(node)) scanCall(node, checker, facts);
    if (ts.isNewExpression(node) && node.expression.getText() === 'Font') facts.hasOwnFont = true;
    ts.forEachChild(node, visit);
  };
  for (const source of program.getSourceFiles()) {
    visit(source);
    // What follows a file's first syntax error is mostly its echo.
    const [error] = program.getSyntacticDiagnostics(source);
    if (!error) continue;
    const message = `syntax error: ${ts.flattenDiagnosticMessageText(error.messageText, ' ')}`;
    facts.syntaxErrors.push({ ...placeAt(source, error.start), message });
  }
  return facts;
}
