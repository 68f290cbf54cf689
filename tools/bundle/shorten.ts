// Shorter ways to say the same thing that terser does not take.
import ts from '../base/typescript.cjs';
import {
  edited,
  findAll,
  inserting,
  isVariable,
  parseScript,
  partsOf,
  replacing,
  type Edit,
} from './script.ts';
import { isMark } from './lazy-parts.ts';
import { isRuntimeCode } from './source-lines.ts';

/** `{ a, b } = object` as `a = object.a, b = object.b`, where that is no longer or lets terser take the object apart. */
function unpacked(
  { name, initializer: object }: ts.VariableDeclaration,
  isShared: (name: string) => boolean,
) {
  if (!object || !ts.isObjectBindingPattern(name)) return undefined;
  const { elements } = name;
  const arePlain = elements.every(
    (one) =>
      ts.isIdentifier(one.name) &&
      ts.isIdentifier(one.propertyName ?? one.name) &&
      !one.initializer &&
      !one.dotDotDotToken,
  );
  const pays = ts.isIdentifier(object)
    ? elements.length <= 2 || isShared(object.text)
    : elements.length === 1 &&
      (object.kind === ts.SyntaxKind.ThisKeyword || ts.isPropertyAccessExpression(object));
  if (!arePlain || !pays || elements.length === 0) return undefined;
  return elements
    .map((one) => `${one.name.getText()}=${object.getText()}.${(one.propertyName ?? one.name).getText()}`)
    .join();
}

/** For terser: every variable below the top level as a `let`, so that neighbours merge, and simple patterns spelled out. */
export function withPlainDeclarations(code: string): string {
  const file = parseScript(code);
  const lists = findAll(file, ts.isVariableDeclarationList).filter(
    ({ flags }) => flags & ts.NodeFlags.BlockScoped,
  );
  const isTopLevel = (list: ts.Node): boolean =>
    ts.isVariableStatement(list.parent) && list.parent.parent === file;
  const shared = new Set(['Math']);
  for (const { name, initializer } of lists.filter(isTopLevel).flatMap((list) => [...list.declarations])) {
    if (initializer && ts.isObjectLiteralExpression(initializer)) shared.add(name.getText());
  }
  const edits: Edit[] = [];
  for (const list of lists) {
    const start = list.getStart();
    if (list.flags & ts.NodeFlags.Const && !isTopLevel(list)) {
      edits.push({ start, end: start + 'const'.length, text: 'let' });
    }
    for (const declaration of list.declarations) {
      const text = unpacked(declaration, (name) => shared.has(name));
      if (text) edits.push(replacing(declaration, ` ${text}`));
    }
  }
  return edited(code, edits);
}

const hasOwnThis = (node: ts.Node): boolean => ts.isFunctionLike(node) && !ts.isArrowFunction(node);

/** A function as an arrow, unless it needs what only a function has. */
function asArrow(source: ts.FunctionDeclaration | ts.FunctionExpression): string | undefined {
  const needsFunction = (node: ts.Node): node is ts.Node =>
    node.kind === ts.SyntaxKind.ThisKeyword ||
    ts.isMetaProperty(node) ||
    (isVariable(node) && node.text === 'arguments');
  const namesItself = ts.isFunctionExpression(source) && source.name;
  if (source.asteriskToken || namesItself || findAll(source, needsFunction, hasOwnThis).length)
    return undefined;
  const [first] = source.body!.statements;
  const isBare =
    first && source.body!.statements.length === 1 && ts.isReturnStatement(first) && first.expression;
  const body = isBare ? `(${first.expression.getText()})` : source.body!.getText();
  return `${source.modifiers ? 'async' : ''}(${source.parameters.map((one) => one.getText())})=>${body}`;
}

/** Whether a name stands where a constructor must. */
function isConstructed(name: ts.Identifier): boolean {
  const { parent } = name;
  if (ts.isPropertyAccessExpression(parent)) return parent.name.text === 'prototype';
  if (ts.isBinaryExpression(parent)) return parent.operatorToken.kind === ts.SyntaxKind.InstanceOfKeyword;
  return (
    (ts.isNewExpression(parent) && parent.expression === name) || ts.isExpressionWithTypeArguments(parent)
  );
}

/**
 * A minified script with its top-level and deferred functions as arrows, which are also quicker to call. Declarations
 * move to the top, as the engine would move them, with those in `outer` together so that they can share a statement.
 */
export function withArrows(file: ts.SourceFile, outer: Set<string>): string {
  const rank = ({ name }: ts.FunctionDeclaration): number => Number(outer.has(name!.text));
  const constructed = new Set(
    findAll(file, isVariable)
      .filter(isConstructed)
      .map(({ text }) => text),
  );
  const edits: Edit[] = [];
  for (const source of file.statements.filter(ts.isFunctionDeclaration).sort((a, b) => rank(a) - rank(b))) {
    const arrow = !constructed.has(source.name!.text) && asArrow(source);
    if (arrow) edits.push(inserting(0, `const ${source.name!.text}=${arrow};`), replacing(source, ''));
  }
  for (const source of findAll(file, ts.isFunctionExpression, ts.isFunctionLike)) {
    const arrow = isMark(source.parent) && asArrow(source);
    if (arrow) edits.push(replacing(source, arrow));
  }
  return edited(file.text, edits);
}

/** A script whose runtime throws through one function, so that terser can make each check an expression. */
export function withOneThrow(code: string): string {
  const edits = findAll(parseScript(code), ts.isThrowStatement).flatMap((node): Edit[] => {
    // Terser moves the statements before a `throw` into its expression.
    const error = partsOf(node.expression).at(-1)!;
    if (!ts.isCallExpression(error) || error.expression.getText() !== 'Error' || !isRuntimeCode(node))
      return [];
    return [replacing(node.getFirstToken()!, ''), replacing(error.expression, 'PICOGAME_THROW')];
  });
  return `function PICOGAME_THROW(PICOGAME_TEXT){throw Error(PICOGAME_TEXT)}${edited(code, edits)}`;
}

/** From this many tests on, a function for them makes the script shorter. */
const MIN_TYPE_TESTS = 4;

/** The parts of an expression such as `"string"==typeof value`, if it is one of the runtime's. */
function typeTestOf(node: ts.BinaryExpression) {
  const { left, right } = node;
  const operator = node.operatorToken.getText();
  const isTest = ts.isStringLiteral(left) && ts.isTypeOfExpression(right) && /^[=!]==?$/.test(operator);
  if (!isTest || !isRuntimeCode(node)) return undefined;
  return {
    start: node.getStart(),
    not: operator.startsWith('!') ? '!' : '',
    type: left.text,
    value: right.expression,
  };
}

/** A compressed script whose runtime tests for each common type through one function. */
export function withSharedTypeTests(code: string): string {
  const tests = findAll(parseScript(code), ts.isBinaryExpression).flatMap((node) => typeTestOf(node) ?? []);
  const edits: Edit[] = [];
  for (const type of new Set(tests.map((test) => test.type))) {
    const ofType = tests.filter((test) => test.type === type);
    if (ofType.length < MIN_TYPE_TESTS) continue;
    const name = `PICOGAME_IS_${type}`;
    edits.push(inserting(0, `function ${name}(PICOGAME_${type}){return"${type}"==typeof PICOGAME_${type}}`));
    for (const { start, not, value } of ofType) {
      edits.push({ start, end: value.getStart(), text: ` ${not}${name}(` }, inserting(value.end, ')'));
    }
  }
  return edited(code, edits);
}
