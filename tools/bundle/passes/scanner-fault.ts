import ts from '../../base/typescript.cjs';
import { findAll, type Insertion, isVariable, parseScript, partsOf, withInsertions } from './script.ts';

/** Whether a part of a sequence starts with a name, or with a pattern, after a function that has that name in it. */
function reusesCapturedName({ expression }: ts.ParenthesizedExpression): boolean {
  const captured = new Set<string>();
  return partsOf(expression).some((part) => {
    const [start] = /^[\w$]*/.exec(part.getText())!;
    if (captured.has(start) || (captured.size > 0 && /^[[{]/.test(part.getText()))) return true;
    for (const closure of findAll(part, ts.isFunctionLike, ts.isFunctionLike)) {
      for (const { text } of findAll(closure, isVariable)) captured.add(text);
    }
    return false;
  });
}

const startsWithAsync = (node: ts.Node): boolean => /^async\b/.test(node.getText());

/** Whether a value starts with an array or an object that holds, at any depth, `name => ...` or an async function. */
function holdsBareArrow(node: ts.Node): boolean {
  if (ts.isArrayLiteralExpression(node)) return node.elements.some(isOrHoldsBareArrow);
  if (ts.isObjectLiteralExpression(node)) {
    return node.properties.some((one) => ts.isPropertyAssignment(one) && isOrHoldsBareArrow(one.initializer));
  }
  const first = ts.forEachChild(node, (child) => child);
  return first?.getStart() === node.getStart() && holdsBareArrow(first);
}

const isOrHoldsBareArrow = (node: ts.Node): boolean =>
  startsWithAsync(node) || /^[\w$]+=>/.test(node.getText()) || holdsBareArrow(node);

const hasMisreadFunction = ({ expression }: ts.ParenthesizedExpression): boolean =>
  partsOf(expression).some((part, index) => holdsBareArrow(part) || (index > 0 && startsWithAsync(part)));

/** Whether a node is a property's name such as `.5`, whose point JerryScript takes for the start of `...`. */
function isBareFractionName(node: ts.Node): node is ts.NumericLiteral {
  if (!ts.isNumericLiteral(node) || !node.getText().startsWith('.')) return false;
  const { name, propertyName } = node.parent as ts.Node & { name?: ts.Node; propertyName?: ts.Node };
  return node === name || node === propertyName;
}

/** Whether a node is a class with a name in another's `extends` or computed key. JerryScript counts too few scopes there. */
function isClassInClass(node: ts.Node): node is ts.ClassExpression {
  if (!ts.isClassExpression(node) || !node.name) return false;
  const isScope = (outer: ts.Node) => ts.isClassLike(outer) || ts.isBlock(outer) || ts.isArrowFunction(outer);
  const scope = ts.findAncestor(node.parent, isScope);
  return scope !== undefined && ts.isClassLike(scope);
}

/** Whether a node is the body of an object's method that uses `super`. JerryScript overlooks a use in an inner scope. */
const isBodyWithSuper = (node: ts.Node): node is ts.Block =>
  ts.isBlock(node) &&
  node.parent.parent?.kind === ts.SyntaxKind.ObjectLiteralExpression &&
  /\bsuper\b/.test(node.getText());

/**
 * JerryScript first reads what is in parentheses as an arrow's parameters, and does not recover from two things. In
 * `(f = () => a, a.b)` it takes the second `a` for a new one, so that calling `f` is a ReferenceError. In
 * `({ f: a => 1 })` it takes `a` for a parameter, as it does `async`, and what follows is a SyntaxError. Both get a `0,` first.
 * A name such as `.5` gets its zero back, and a class in a class's head gets a function of its own. A method that
 * needs `super` says so first.
 */
export function withoutScannerFault(code: string): string {
  const script = parseScript(code);
  const risky = findAll(script, ts.isParenthesizedExpression).filter(
    (node) => reusesCapturedName(node) || hasMisreadFunction(node),
  );
  return withInsertions(code, [
    ...risky.map(({ expression }): Insertion => [expression.getStart(), '0,']),
    ...findAll(script, isBareFractionName).map((name): Insertion => [name.getStart(), ' 0']),
    ...findAll(script, isBodyWithSuper).map((body): Insertion => [body.getStart() + 1, '0&&super._;']),
    ...findAll(script, isClassInClass).flatMap((node): Insertion[] => [
      [node.getStart(), '((()=>'],
      [node.end, ')())'],
    ]),
  ]);
}
