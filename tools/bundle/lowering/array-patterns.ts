import ts from '../../base/typescript.cjs';
import { isIndirectTarget } from './super-writes.ts';

const { SyntaxKind } = ts;

/** Steps and closes an iterator as a pattern does. One that has ended or thrown is not touched again. */
const OPEN_PATTERN: ts.EmitHelper = {
  name: '$openPattern',
  scoped: true,
  text: `
    function $openPattern(source) {
      const iterator = source[Symbol.iterator](), next = iterator.next;
      let isDone = false;
      const checked = (result) => {
        if (Object(result) !== result) throw new TypeError('An iterator must give an object');
        return result;
      };
      const take = (isSkipped) => {
        if (isDone) return;
        isDone = true;
        const result = checked(next.call(iterator));
        if (result.done) return;
        const value = isSkipped ? undefined : result.value;
        isDone = false;
        return value;
      };
      const close = () => {
        const end = isDone ? undefined : iterator.return;
        isDone = true;
        if (end !== undefined && end !== null) checked(end.call(iterator));
      };
      const rest = () => {
        const values = [];
        for (let value = take(); !isDone; value = take()) values.push(value);
        return values;
      };
      const fail = (error) => {
        try { close(); } finally { throw error; }
      };
      return { source, take, rest, close, fail };
    }`,
};

type NodeTest = (node: ts.Node) => boolean;

/** Whether some part of `node` passes `test`, apart from what is inside the functions that `isApart` picks. */
function holds(node: ts.Node, test: NodeTest, isApart: NodeTest = ts.isFunctionLike): boolean {
  return test(node) || (!isApart(node) && !!ts.forEachChild(node, (part) => holds(part, test, isApart)));
}

const isAssignment = (node: ts.Node): node is ts.BinaryExpression =>
  ts.isBinaryExpression(node) && node.operatorToken.kind === SyntaxKind.EqualsToken;

const isOfItsFunction = (node: ts.Node) =>
  node.kind === SyntaxKind.SuperKeyword || (ts.isIdentifier(node) && node.text === 'arguments');

const isAssigning = (kind: ts.SyntaxKind) =>
  kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment;

/**
 * A unary operator or a template can call `valueOf` or `toString`. So can `i + 1`, but that is common in loops, and on the
 * emulator the steps take 40 times as long as a compiled pattern.
 */
const mayHaveEffect: NodeTest = (node) =>
  ts.isCallLikeExpression(node) ||
  (ts.isBinaryExpression(node) && isAssigning(node.operatorToken.kind)) ||
  ts.isPrefixUnaryExpression(node) ||
  ts.isPostfixUnaryExpression(node) ||
  ts.isTemplateExpression(node);

function hasEffectInTarget(element: ts.Node): boolean {
  if (isAssignment(element)) return hasEffectInTarget(element.left);
  if (ts.isSpreadElement(element)) return hasEffectInTarget(element.expression);
  if (ts.isArrayLiteralExpression(element)) return element.elements.some(hasEffectInTarget);
  return !ts.isObjectLiteralExpression(element) && holds(element, mayHaveEffect);
}

/** The steps go into a function of their own, so a pattern that needs the one around it is left as it is. */
function needsSteps(pattern: ts.Node): pattern is ts.ArrayLiteralExpression {
  if (!ts.isArrayLiteralExpression(pattern) || holds(pattern, ts.isAwaitExpression)) return false;
  if (!holds(pattern, ts.isYieldExpression)) return hasEffectInTarget(pattern);
  return !holds(pattern, isOfItsFunction, ts.isFunctionExpression);
}

/**
 * Spells out the steps of an assignment to an array pattern that has an effect in a target, or a `yield`.
 * JerryScript takes an item before it works out the target, and does not close the iterator of a pattern that is left half
 * way. Other patterns, and a swap through an array literal, keep the engine's quicker code.
 */
export const lowerArrayPatterns: ts.TransformerFactory<ts.SourceFile> = (context) => (file) => {
  const { factory } = context;
  let isLowered = false;
  const call = (object: ts.Expression, method: string, ...values: ts.Expression[]) =>
    factory.createCallExpression(factory.createPropertyAccessExpression(object, method), undefined, values);
  const block = (...steps: ts.Expression[]) =>
    factory.createBlock(steps.map(factory.createExpressionStatement));
  const assign = (target: ts.Expression, value: ts.Expression) =>
    needsSteps(target) ? inSteps(target, value) : factory.createAssignment(target, value);

  function stepOf(element: ts.Expression, items: ts.Identifier): ts.Expression {
    if (ts.isOmittedExpression(element)) return call(items, 'take', factory.createTrue());
    if (ts.isSpreadElement(element)) return assign(element.expression, call(items, 'rest'));
    const item = call(items, 'take');
    if (!isAssignment(element)) return assign(element, item);
    // Only a pattern gives a variable's name to the function that is its default.
    if (ts.isIdentifier(element.left))
      return factory.createAssignment(
        factory.createArrayLiteralExpression([element]),
        factory.createArrayLiteralExpression([item]),
      );
    const held = factory.createPropertyAccessExpression(items, 'held');
    const isMissing = factory.createStrictEquality(
      factory.createAssignment(held, item),
      factory.createVoidZero(),
    );
    return assign(
      element.left,
      factory.createConditionalExpression(isMissing, undefined, element.right, undefined, held),
    );
  }

  function inSteps(pattern: ts.ArrayLiteralExpression, value: ts.Expression): ts.Expression {
    isLowered = true;
    const [items, error] = ['items', 'error'].map((name) => factory.createUniqueName(name));
    const parameters = [factory.createParameterDeclaration(undefined, undefined, items)];
    const body = factory.createBlock([
      factory.createTryStatement(
        block(...pattern.elements.map((element) => stepOf(element, items))),
        factory.createCatchClause(
          factory.createVariableDeclaration(error),
          block(call(items, 'fail', error)),
        ),
        block(call(items, 'close')),
      ),
      factory.createReturnStatement(factory.createPropertyAccessExpression(items, 'source')),
    ]);
    const opened = factory.createCallExpression(factory.createIdentifier(OPEN_PATTERN.name), undefined, [
      value,
    ]);
    if (!holds(pattern, ts.isYieldExpression)) {
      const steps = factory.createArrowFunction(undefined, undefined, parameters, undefined, undefined, body);
      return factory.createCallExpression(steps, undefined, [opened]);
    }
    const star = factory.createToken(SyntaxKind.AsteriskToken);
    const steps = factory.createFunctionExpression(
      undefined,
      star,
      undefined,
      undefined,
      parameters,
      undefined,
      body,
    );
    return factory.createParenthesizedExpression(
      factory.createYieldExpression(star, call(steps, 'call', factory.createThis(), opened)),
    );
  }

  const visit = (original: ts.Node): ts.Node => {
    const node = ts.visitEachChild(original, visit, context);
    if (ts.isForOfStatement(node) && needsSteps(node.initializer)) {
      const item = factory.createUniqueName('item');
      const head = factory.createVariableDeclarationList(
        [factory.createVariableDeclaration(item)],
        ts.NodeFlags.Const,
      );
      const body = factory.createBlock([
        factory.createExpressionStatement(inSteps(node.initializer, item)),
        node.statement,
      ]);
      return factory.updateForOfStatement(node, node.awaitModifier, head, node.expression, body);
    }
    if (!isAssignment(node) || !needsSteps(node.left) || ts.isArrayLiteralExpression(node.right)) return node;
    // Inside another pattern, `=` gives a default.
    const parsed = ts.getOriginalNode(node);
    return parsed.parent && isIndirectTarget(parsed) ? node : inSteps(node.left, node.right);
  };

  const lowered = ts.visitEachChild(file, visit, context);
  return isLowered ? ts.addEmitHelper(lowered, OPEN_PATTERN) : lowered;
};
