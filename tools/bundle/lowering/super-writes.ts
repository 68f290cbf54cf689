import ts from '../../base/typescript.cjs';

const { SyntaxKind } = ts;

/** The operator within each compound assignment. */
const OPERATORS = new Map<ts.SyntaxKind, ts.BinaryOperator>([
  [SyntaxKind.PlusEqualsToken, SyntaxKind.PlusToken],
  [SyntaxKind.MinusEqualsToken, SyntaxKind.MinusToken],
  [SyntaxKind.AsteriskEqualsToken, SyntaxKind.AsteriskToken],
  [SyntaxKind.AsteriskAsteriskEqualsToken, SyntaxKind.AsteriskAsteriskToken],
  [SyntaxKind.SlashEqualsToken, SyntaxKind.SlashToken],
  [SyntaxKind.PercentEqualsToken, SyntaxKind.PercentToken],
  [SyntaxKind.LessThanLessThanEqualsToken, SyntaxKind.LessThanLessThanToken],
  [SyntaxKind.GreaterThanGreaterThanEqualsToken, SyntaxKind.GreaterThanGreaterThanToken],
  [
    SyntaxKind.GreaterThanGreaterThanGreaterThanEqualsToken,
    SyntaxKind.GreaterThanGreaterThanGreaterThanToken,
  ],
  [SyntaxKind.AmpersandEqualsToken, SyntaxKind.AmpersandToken],
  [SyntaxKind.BarEqualsToken, SyntaxKind.BarToken],
  [SyntaxKind.CaretEqualsToken, SyntaxKind.CaretToken],
]);

type Access = ts.PropertyAccessExpression | ts.ElementAccessExpression;

/** The `super.x` or `super[key]` that `node` is, within any brackets and casts. */
function superAccess(node: ts.Node): Access | undefined {
  if (ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node))
    return superAccess(node.expression);
  if (ts.isNonNullExpression(node) || ts.isSatisfiesExpression(node)) return superAccess(node.expression);
  const isAccess = ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
  return isAccess && node.expression.kind === SyntaxKind.SuperKeyword ? node : undefined;
}

/** Whether a pattern or a loop's head writes to `node`, which is as it was parsed. */
export function isIndirectTarget(node: ts.Node, isInPattern = false): boolean {
  const { parent } = node;
  if (ts.isBinaryExpression(parent)) {
    const isAssigned = parent.left === node && parent.operatorToken.kind === SyntaxKind.EqualsToken;
    // Otherwise it is a plain assignment, unless that gives a pattern's default.
    return isAssigned && (isInPattern || isIndirectTarget(parent));
  }
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === node;
  if (superAccess(parent)) return superAccess(parent) === superAccess(node) && isIndirectTarget(parent);
  const isPart =
    ts.isArrayLiteralExpression(parent) ||
    ts.isObjectLiteralExpression(parent) ||
    ts.isSpreadElement(parent) ||
    ts.isSpreadAssignment(parent) ||
    (ts.isPropertyAssignment(parent) && parent.initializer === node);
  return isPart && isIndirectTarget(parent, true);
}

/**
 * Spells each write to `super.x` as a plain assignment, which is the only one that JerryScript can parse: `+=` and its
 * kin, `++` and `--`, and a target in a pattern or a loop's head. The compiler itself does so for `||=`.
 */
export const lowerSuperWrites: ts.TransformerFactory<ts.SourceFile> = (context) => (file) => {
  const { factory } = context;
  const temporary = () => factory.createTempVariable(context.hoistVariableDeclaration);
  const onSuper = (key: ts.Expression) => factory.createElementAccessExpression(factory.createSuper(), key);

  /** The place to write and the place to read, such that a key is worked out once. */
  function placesOf(access: Access): [ts.Expression, ts.Expression] {
    if (ts.isPropertyAccessExpression(access)) return [access, access];
    const key = temporary();
    return [onSuper(factory.createAssignment(key, access.argumentExpression)), onSuper(key)];
  }

  function step(access: Access, node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression): ts.Expression {
    const [target, source] = placesOf(access);
    const by = node.operator === SyntaxKind.PlusPlusToken ? factory.createAdd : factory.createSubtract;
    const from = (old: ts.Expression) =>
      factory.createAssignment(target, by(old, factory.createNumericLiteral(1)));
    const number = factory.createPrefixPlus(source);
    if (ts.isPrefixUnaryExpression(node)) return from(number);
    const old = temporary();
    return factory.createComma(from(factory.createAssignment(old, number)), old);
  }

  /** `new Proxy({}, { set: (_, key, value) => (super[key] = value, true) })[key]`, which any pattern can write to. */
  function standIn(access: Access): ts.Expression {
    const names = ['target', 'key', 'value'].map((name) => factory.createIdentifier(name));
    const parameters = names.map((name) => factory.createParameterDeclaration(undefined, undefined, name));
    const write = factory.createComma(
      factory.createAssignment(onSuper(names[1]), names[2]),
      factory.createTrue(),
    );
    const trap = factory.createArrowFunction(undefined, undefined, parameters, undefined, undefined, write);
    const proxy = factory.createNewExpression(factory.createIdentifier('Proxy'), undefined, [
      factory.createObjectLiteralExpression(),
      factory.createObjectLiteralExpression([factory.createPropertyAssignment('set', trap)]),
    ]);
    return ts.isPropertyAccessExpression(access)
      ? factory.createPropertyAccessExpression(proxy, access.name)
      : factory.createElementAccessExpression(proxy, access.argumentExpression);
  }

  const visit = (original: ts.Node): ts.Node => {
    const node = ts.visitEachChild(original, visit, context);
    const replacedBy = (value: ts.Expression) =>
      ts.setOriginalNode(factory.createParenthesizedExpression(value), node);
    if (superAccess(node) === node)
      return isIndirectTarget(ts.getOriginalNode(node)) ? standIn(node as Access) : node;
    if (ts.isBinaryExpression(node)) {
      const operator = OPERATORS.get(node.operatorToken.kind);
      const access = operator && superAccess(node.left);
      if (!access) return node;
      const [target, source] = placesOf(access);
      return replacedBy(
        factory.createAssignment(target, factory.createBinaryExpression(source, operator, node.right)),
      );
    }
    if (!ts.isPrefixUnaryExpression(node) && !ts.isPostfixUnaryExpression(node)) return node;
    const isStep = node.operator === SyntaxKind.PlusPlusToken || node.operator === SyntaxKind.MinusMinusToken;
    const access = isStep && superAccess(node.operand);
    return access ? replacedBy(step(access, node)) : node;
  };

  return ts.visitEachChild(file, visit, context);
};
