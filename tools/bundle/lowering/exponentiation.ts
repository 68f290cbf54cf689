import { power } from '../../../runtime/built-ins/math/power.ts';
import ts from '../../base/typescript.cjs';

const { AsteriskAsteriskToken, AsteriskAsteriskEqualsToken, SuperKeyword } = ts.SyntaxKind;

/** An expression without its brackets and what only the type checker reads. */
function bare(node: ts.Expression): ts.Expression {
  const isWrapper =
    ts.isParenthesizedExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node);
  return isWrapper ? bare(node.expression) : node;
}

/** Whether something in the file has the name `Math`, which may then hide the global. */
function namesMath(node: ts.Node): boolean {
  const { name } = node as ts.NamedDeclaration;
  if (name && ts.isIdentifier(name) && name.text === 'Math') return true;
  return ts.forEachChild(node, namesMath) ?? false;
}

/**
 * Turns `**` and `**=` into calls of `Math.pow`, which is ours. Each engine's own operator rounds in its own way, and
 * terser would work out a constant one with the computer's.
 */
export const lowerExponentiation: ts.TransformerFactory<ts.SourceFile> = (context) => (file) => {
  const { factory } = context;

  function pow(base: ts.Expression, exponent: ts.Expression): ts.Expression {
    if (ts.isNumericLiteral(base) && ts.isNumericLiteral(exponent)) {
      const value = power(Number(base.text), Number(exponent.text));
      if (value < Infinity) return factory.createNumericLiteral(value);
    }
    const math = namesMath(file)
      ? factory.createPropertyAccessExpression(factory.createIdentifier('globalThis'), 'Math')
      : factory.createIdentifier('Math');
    const callee = factory.createPropertyAccessExpression(math, 'pow');
    return factory.createCallExpression(callee, undefined, [base, exponent]);
  }

  /** An expression that works out `node`, and one that gives that value again. */
  function once(node: ts.Expression): ts.Expression[] {
    if (node.kind === SuperKeyword) return [node, node];
    const kept = factory.createTempVariable(context.hoistVariableDeclaration);
    return [factory.createAssignment(kept, node), kept];
  }

  /** The place to assign to, and the same place to read. */
  function twice(target: ts.Expression): ts.Expression[] {
    if (ts.isPropertyAccessExpression(target)) {
      return once(target.expression).map((owner) =>
        factory.createPropertyAccessExpression(owner, target.name),
      );
    }
    if (!ts.isElementAccessExpression(target)) return [target, target];
    const owners = once(target.expression);
    return once(target.argumentExpression).map((key, i) =>
      factory.createElementAccessExpression(owners[i], key),
    );
  }

  const visit = (original: ts.Node): ts.Node => {
    const node = ts.visitEachChild(original, visit, context);
    if (!ts.isBinaryExpression(node)) return node;
    if (node.operatorToken.kind === AsteriskAsteriskToken) return pow(node.left, node.right);
    if (node.operatorToken.kind !== AsteriskAsteriskEqualsToken) return node;
    const [target, value] = twice(bare(node.left));
    return factory.createAssignment(target, pow(value, node.right));
  };
  return file.text.includes('**') ? ts.visitEachChild(file, visit, context) : file;
};
