// The compiler would keep each `#private` field in a WeakMap. A plain property costs far less, so each private name
// becomes a reserved one that no other class has. firmware/engine/properties.c hides those names on the board, and
// runtime/built-ins/private-members.ts does elsewhere.
import ts from '../../base/typescript.cjs';
import { Member } from '../../../runtime/built-ins/private-members.ts';

/** What lowered code imports the runtime's part as. */
export const PRIVATE_MEMBERS_MODULE = 'picogame-private-members';

const PREFIX = '$private$';
/** Enough to know a member by in an error. A name of more than 32 bytes is slower to look up. */
const KEPT_LETTERS = 16;

type PrivateElement = ts.ClassElement & { name: ts.PrivateIdentifier };

const isPrivate = (member: ts.ClassElement): member is PrivateElement =>
  Boolean(member.name && ts.isPrivateIdentifier(member.name));

const isStatic = (member: ts.ClassElement) =>
  Boolean(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static);

const isField = (member: ts.ClassElement) =>
  ts.isPropertyDeclaration(member) && !ts.isAutoAccessorPropertyDeclaration(member);

/** A decorator is told a member's name, and whether it is private. So such a member is left to the compiler. */
const isDecorated = (member: ts.ClassElement) =>
  ts.canHaveDecorators(member) && Boolean(ts.getDecorators(member));

/** The members that declare `name`, in the nearest class around it that has any. */
function declarationsOf(name: ts.PrivateIdentifier): PrivateElement[] {
  for (let node: ts.Node = name; node.parent; node = node.parent) {
    if (!ts.isClassLike(node.parent) || ts.isHeritageClause(node)) continue;
    const found = node.parent.members.filter(isPrivate).filter((member) => member.name.text === name.text);
    if (found.length > 0) return found;
  }
  return [];
}

/** Whether a statement of the constructor itself gives the field a value. */
function isSetByConstructor(field: PrivateElement): boolean {
  const sets = (statement: ts.Statement) => {
    if (!ts.isExpressionStatement(statement) || !ts.isBinaryExpression(statement.expression)) return false;
    const { left, operatorToken } = statement.expression;
    return (
      operatorToken.kind === ts.SyntaxKind.EqualsToken &&
      ts.isPropertyAccessExpression(left) &&
      left.expression.kind === ts.SyntaxKind.ThisKeyword &&
      left.name.text === field.name.text
    );
  };
  const { members } = field.parent as ts.ClassLikeDeclaration;
  return members.some((member) => ts.isConstructorDeclaration(member) && member.body?.statements.some(sets));
}

/**
 * Makes a transformer that numbers the private members of all the files that it is given, as they were parsed. The
 * runtime is lowered apart from a game, so lint lets it have none.
 */
export function privateMemberLowering(): ts.TransformerFactory<ts.SourceFile> {
  const numbers = new Map<ts.Node, number>();

  function reservedName(name: ts.PrivateIdentifier): string | undefined {
    const members = declarationsOf(name);
    if (members.length === 0 || members.some(isDecorated)) return undefined;
    if (!numbers.has(members[0])) numbers.set(members[0], numbers.size);
    return `${PREFIX}${name.text.slice(1, 1 + KEPT_LETTERS)}$${numbers.get(members[0])}`;
  }

  return (context) => (file) => {
    const { factory } = context;
    let helpers: ts.Identifier | undefined;
    const callHelper = (name: string, ...values: ts.Expression[]) => {
      helpers ??= factory.createUniqueName('privateMembers');
      return factory.createCallExpression(
        factory.createPropertyAccessExpression(helpers, name),
        undefined,
        values,
      );
    };

    function brandCheck(name: ts.PrivateIdentifier, object: ts.Expression): ts.Expression {
      const [member] = declarationsOf(name);
      const kind = isField(member) ? Member.Field : isStatic(member) ? Member.StaticMethod : Member.Method;
      const reserved = factory.createStringLiteral(reservedName(name)!);
      return callHelper('hasPrivate', object, reserved, factory.createNumericLiteral(kind));
    }

    /** A static block that hides a class's fields, if it has any. It must run before an instance can be made. */
    function hidingBlocks({ members }: ts.ClassLikeDeclaration): ts.ClassElement[] {
      const fields = members.filter(isPrivate).filter((member) => isField(member) && !isDecorated(member));
      const calls = [false, true].flatMap((statics) => {
        const names = fields
          .filter((field) => isStatic(field) === statics)
          .map((field) => factory.createStringLiteral(reservedName(field.name)!));
        if (names.length === 0) return [];
        const self = factory.createThis();
        const home = statics ? self : factory.createPropertyAccessExpression(self, 'prototype');
        return factory.createExpressionStatement(callHelper('hideFields', home, ...names));
      });
      return calls.length > 0 ? [factory.createClassStaticBlockDeclaration(factory.createBlock(calls))] : [];
    }

    function withMembers(node: ts.ClassLikeDeclaration, members: ts.ClassElement[]): ts.Node {
      const head = [node.modifiers, node.name, node.typeParameters, node.heritageClauses] as const;
      return ts.isClassDeclaration(node)
        ? factory.updateClassDeclaration(node, ...head, members)
        : factory.updateClassExpression(node, ...head, members);
    }

    const visit = (original: ts.Node): ts.Node => {
      if (ts.isPrivateIdentifier(original)) {
        const name = reservedName(original);
        return name ? factory.createIdentifier(name) : original;
      }
      if (
        ts.isBinaryExpression(original) &&
        ts.isPrivateIdentifier(original.left) &&
        reservedName(original.left)
      ) {
        return ts.setOriginalNode(
          brandCheck(original.left, visit(original.right) as ts.Expression),
          original,
        );
      }
      const node = ts.visitEachChild(original, visit, context);
      if (node === original) return node;
      if (ts.isClassLike(node)) {
        return withMembers(node, [...hidingBlocks(original as ts.ClassLikeDeclaration), ...node.members]);
      }
      // A private field exists from the start, even with no value.
      const member = original as ts.ClassElement;
      if (
        ts.isPropertyDeclaration(node) &&
        !node.initializer &&
        isPrivate(member) &&
        !isSetByConstructor(member)
      ) {
        const { modifiers, name, type } = node;
        return factory.updatePropertyDeclaration(
          node,
          modifiers,
          name,
          undefined,
          type,
          factory.createVoidZero(),
        );
      }
      return node;
    };

    const lowered = ts.visitEachChild(file, visit, context);
    if (!helpers) return lowered;
    const clause = factory.createImportClause(undefined, undefined, factory.createNamespaceImport(helpers));
    const source = factory.createStringLiteral(PRIVATE_MEMBERS_MODULE);
    return factory.updateSourceFile(lowered, [
      factory.createImportDeclaration(undefined, clause, source),
      ...lowered.statements,
    ]);
  };
}
