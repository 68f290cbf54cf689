import ts from '../base/typescript.cjs';
import type { Problem } from '../base/fault.ts';

/** Code that cannot run on the board, and code that may run differently there. */
export interface Findings {
  faults: Problem[];
  warnings: Problem[];
}

const lacks = (what: string, remedy: string) => `JerryScript has no ${what}; ${remedy}`;

/** Matched against a pattern whose escapes and character classes are blanked out. */
const ABSENT_GROUPS: [RegExp, string][] = [
  [/\(\?<[=!]/, lacks('look-behind', 'capture the text before it in a group instead')],
  [/\(\?<[^=!]/, lacks('named groups', 'use numbered groups')],
  [/\(\?[ims-]+:/, lacks('inline flags', 'put the flag on the whole expression')],
];
const REGEXP_FLAGS = 'gimsuy';

/** Methods from after ES2017 that the board lacks, with what to do instead. */
const NEWER_METHODS = new Map([
  ['at', 'use an index, such as `list[list.length - 1]`'],
  ['findLast', 'loop from the end'],
  ['findLastIndex', 'loop from the end'],
  ['toSorted', 'use `slice().sort()`'],
  ['toReversed', 'use `slice().reverse()`'],
]);

const eachWith = (names: string, remedy: string) => names.split(' ').map((name) => [name, remedy] as const);

/** All that TypeScript's ES2017 library declares and Kaluma 1.2.1 lacks, as found on the emulator. */
const ABSENT_FROM_ES2017 = new Map([
  ...eachWith('Intl Atomics SharedArrayBuffer', 'do without it'),
  ...eachWith('normalize', 'normalise the text before it goes into the game'),
  ...eachWith(
    'anchor big blink bold fixed fontcolor fontsize italics link small strike sub sup',
    'join strings',
  ),
]);

/** Finds what JerryScript 2.4 lacks and the compiler cannot lower, and what breaks repeatable play. */
export function checkDialect(file: ts.SourceFile, program: ts.Program): Findings {
  const findings: Findings = { faults: [], warnings: [] };
  const problemAt = (offset: number, message: string): Problem => {
    const { line, character } = file.getLineAndCharacterOfPosition(offset);
    return { file: file.fileName, line: line + 1, col: character + 1, message };
  };
  for (const { pos, fileName } of [...file.libReferenceDirectives, ...file.typeReferenceDirectives]) {
    findings.faults.push(problemAt(pos, `the board does not have "${fileName}"; remove this reference`));
  }
  const visit = (node: ts.Node): void => {
    if (ts.isPartOfTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
    const fault = syntaxFault(node) ?? libraryFault(node, program);
    if (fault) findings.faults.push(problemAt(node.getStart(file), fault));
    const warning = repeatabilityWarning(node, program) ?? nameWarning(node, program);
    if (warning) findings.warnings.push(problemAt(node.getStart(file), warning));
    ts.forEachChild(node, visit);
  };
  visit(file);
  return findings;
}

/** Replaces the compiler's advice to change its settings, which a game cannot do. */
export function explainTypeError(message: string): string {
  const advice =
    /\.? (Do you need to (change your target library|install type definitions)|Consider using '--).*$/;
  if (/^BigInt literals/.test(message)) return 'a game is ES2017, which has no BigInt; use numbers';
  if (!advice.test(message)) return message;
  const member = /^Property '(\w+)'/.exec(message)?.[1] ?? '';
  const remedy = NEWER_METHODS.get(member);
  if (remedy) return lacks(`\`${member}\``, remedy);
  return `${message.replace(advice, '')}; a game has only ES2017, Kaluma's API and picogame-ts`;
}

function syntaxFault(node: ts.Node): string | undefined {
  if (ts.isRegularExpressionLiteral(node)) {
    const end = node.text.lastIndexOf('/');
    return regExpFault(node.text.slice(1, end), node.text.slice(end + 1));
  }
  if ((ts.isNewExpression(node) || ts.isCallExpression(node)) && isNamed(node.expression, 'RegExp')) {
    const [pattern = '', flags = ''] = (node.arguments ?? []).map(literalText);
    return regExpFault(pattern, flags);
  }
  if (ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword) {
    return lacks('`import.meta`', 'remove it');
  }
  const awaits = ts.isAwaitExpression(node) || (ts.isForOfStatement(node) && node.awaitModifier);
  if (awaits && !ts.findAncestor(node, ts.isFunctionLike)) {
    return lacks('top-level `await`', 'move it into an async function');
  }
  return undefined;
}

const isNamed = (node: ts.Node, name: string) => ts.isIdentifier(node) && node.text === name;

/** The parts of a string expression that are known before it runs. */
function literalText(node: ts.Expression): string {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isBinaryExpression(node)) return literalText(node.left) + literalText(node.right);
  if (!ts.isTemplateExpression(node)) return '';
  return node.head.text + node.templateSpans.map((span) => span.literal.text).join('');
}

function regExpFault(pattern: string, flags: string): string | undefined {
  const flag = [...flags].find((letter) => !REGEXP_FLAGS.includes(letter));
  if (flag) return lacks(`/${flag} flag`, 'remove it');
  if (flags.includes('u') && pattern.match(/\\./gs)?.some((escape) => /p/i.test(escape))) {
    return lacks('\\p{...} classes', 'list the characters');
  }
  const structure = pattern.replace(/\\./gs, '_').replace(/\[[^\]]*\]/g, '_');
  return ABSENT_GROUPS.find(([group]) => group.test(structure))?.[1];
}

function libraryFault(node: ts.Node, program: ts.Program): string | undefined {
  if (!ts.isIdentifier(node)) return undefined;
  if (ABSENT_FROM_ES2017.has(node.text) && isBuiltIn(node, program)) {
    return lacks(`\`${node.text}\``, ABSENT_FROM_ES2017.get(node.text)!);
  }
  const access = node.parent;
  if (!ts.isPropertyAccessExpression(access) || access.name !== node) return undefined;
  if (isNamed(access.expression, 'RegExp') && node.text !== 'prototype') {
    return lacks(`\`RegExp.${node.text}\``, 'use the result of `exec`');
  }
  const remedy = NEWER_METHODS.get(node.text);
  if (!remedy) return undefined;
  // On a typed value the compiler reports it. On `any` it would get through, and fail only on the board.
  const isCalled = ts.isCallExpression(access.parent) && access.parent.expression === access;
  const isUntyped = program.getTypeChecker().getTypeAtLocation(access.expression).flags & ts.TypeFlags.Any;
  return isCalled && isUntyped ? lacks(`\`${node.text}\``, remedy) : undefined;
}

function repeatabilityWarning(node: ts.Node, program: ts.Program): string | undefined {
  if (!ts.isIdentifier(node) || node.text !== 'Date' || !isBuiltIn(node, program)) return undefined;
  return '`Date` makes each run different, and the board has no calendar; count ticks instead';
}

/** Finds code that needs names as they were written. */
function nameWarning(node: ts.Node, program: ts.Program): string | undefined {
  if (ts.isCallExpression(node) && isNamed(node.expression, 'eval')) {
    return '`build` drops and renames variables, so `eval` may not find them; pass them to a `new Function`';
  }
  if (!ts.isPropertyAccessExpression(node) || node.name.text !== 'name') return undefined;
  const owner = program.getTypeChecker().getSymbolAtLocation(node.name)?.valueDeclaration?.parent;
  const isFunctionName = owner && ts.isInterfaceDeclaration(owner) && owner.name.text === 'Function';
  if (!isFunctionName || !isBuiltIn(node.name, program)) return undefined;
  return '`build` renames functions and classes, so this is not the name as written; use `instanceof`, or a field that holds the name';
}

function isBuiltIn(name: ts.MemberName, program: ts.Program): boolean {
  const declarations = program.getTypeChecker().getSymbolAtLocation(name)?.declarations ?? [];
  return declarations.some((declaration) => program.isSourceFileDefaultLibrary(declaration.getSourceFile()));
}
