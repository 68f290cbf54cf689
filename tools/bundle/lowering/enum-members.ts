import ts from '../../base/typescript.cjs';

/** Puts the value of each enum member where it is read, as the compiler does by itself for a `const enum`. */
export const enumMemberLowering =
  (checker: ts.TypeChecker): ts.TransformerFactory<ts.SourceFile> =>
  (context) =>
  (file) => {
    const { factory } = context;

    function valueOf(node: ts.Node): string | number | undefined {
      const parsed = ts.getParseTreeNode(node);
      if (!parsed || !ts.isPropertyAccessExpression(parsed) || !ts.isIdentifier(parsed.expression))
        return undefined;
      const member = checker.getSymbolAtLocation(parsed)?.valueDeclaration;
      if (!member || !ts.isEnumMember(member)) return undefined;
      // A variable may have the enum's type, and yet hold another object.
      const owner = checker.getSymbolAtLocation(parsed.expression)!;
      const isEnum =
        (owner.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(owner) : owner).flags &
        ts.SymbolFlags.Enum;
      return isEnum ? checker.getConstantValue(member) : undefined;
    }

    const visit = (node: ts.Node): ts.Node => {
      const value = valueOf(node);
      if (typeof value === 'string') return factory.createStringLiteral(value);
      if (value === undefined || !Number.isFinite(value) || Object.is(value, -0))
        return ts.visitEachChild(node, visit, context);
      const size = factory.createNumericLiteral(Math.abs(value));
      return factory.createParenthesizedExpression(value < 0 ? factory.createPrefixMinus(size) : size);
    };
    return ts.visitEachChild(file, visit, context);
  };
