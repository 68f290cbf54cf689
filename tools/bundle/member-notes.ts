// A name alone says little: `bytes.fill` would keep `Tilemap.fill` in every blob. So while the compiler still has the
// types, each member of the runtime gets a number, and each use in the runtime the numbers of those that it can mean.
// Both travel to `unreachable` as comments. The runtime must therefore not reach a member through a key of type `string`.
// A game may: what the types say that its `object[key]()` can mean gets no number, and stays.
import ts from '../base/typescript.cjs';
import { findAll, isPropertyName, textBefore } from './script.ts';

const MARK = 'PICOGAME_MEMBERS';
const NOTE = /\/\*PICOGAME_MEMBERS([ \d]*)\*\/\s*$/;

/** The numbers noted at a node of the bundle: a member's own at its name, or those that a use can mean. */
export function notedMembers(node: ts.Node): number[] | undefined {
  const note = NOTE.exec(textBefore(node));
  return note?.[1].split(' ').slice(1).map(Number);
}

/** Whether a node is a method, an accessor, or an object's property that is an arrow. */
export function isMember(
  node: ts.Node,
): node is ts.MethodDeclaration | ts.AccessorDeclaration | ts.PropertyAssignment {
  const isArrow = ts.isPropertyAssignment(node) && ts.isArrowFunction(node.initializer);
  if (!isArrow && !ts.isAccessor(node) && !ts.isMethodDeclaration(node)) return false;
  return ts.isClassLike(node.parent) || variableHolding(node.parent) !== undefined;
}

/** The name of the top-level variable that starts as `object`, if one does. */
export function variableHolding({ parent }: ts.Node): string | undefined {
  const isTopLevel = ts.isVariableDeclaration(parent) && ts.isSourceFile(parent.parent.parent.parent);
  return isTopLevel ? parent.name.getText() : undefined;
}

const isOptional = ({ flags }: ts.Symbol): boolean => Boolean(flags & ts.SymbolFlags.Optional);

/** The kinds of member that an expression calls on, by whether it is read, assigned or both. */
function kindsUsedBy(access: ts.Node): (member: ts.Node) => boolean {
  const { parent } = access;
  const operator = ts.isBinaryExpression(parent) && parent.left === access && parent.operatorToken.kind;
  if (operator === ts.SyntaxKind.EqualsToken) return ts.isSetAccessor;
  const isAssigned = operator
    ? operator >= ts.SyntaxKind.FirstAssignment && operator <= ts.SyntaxKind.LastAssignment
    : !isOnlyRead(parent);
  return (member) => isAssigned || !ts.isSetAccessor(member);
}

/** Whether a child of `parent` is sure not to be the target of `++`, of a loop or of a pattern. */
function isOnlyRead(parent: ts.Node): boolean {
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) {
    return ![ts.SyntaxKind.PlusPlusToken, ts.SyntaxKind.MinusMinusToken].includes(parent.operator);
  }
  const outermost = ts.findAncestor(parent, (node) => !isPartOfTarget(node))!;
  if (ts.isForOfStatement(outermost) || ts.isForInStatement(outermost)) return false;
  if (outermost === parent) return true;
  return ts.isBinaryExpression(outermost) ? parent.pos >= outermost.right.pos : isOnlyRead(outermost);
}

const isPartOfTarget = (node: ts.Node): boolean =>
  ts.isArrayLiteralExpression(node) ||
  ts.isObjectLiteralExpression(node) ||
  ts.isPropertyAssignment(node) ||
  ts.isParenthesizedExpression(node) ||
  ts.isNonNullExpression(node) ||
  ts.isAsExpression(node);

/** An object's type, or those of a class and of its instances. */
function typesMadeBy(owner: ts.Node, checker: ts.TypeChecker): ts.Type[] {
  const type = checker.getTypeAtLocation(owner);
  if (!ts.isClassLike(owner)) return [type];
  // A mixin's type is that of its class and of its base at once.
  const { symbol } = type.isIntersection()
    ? type.types.find((one) => one.symbol?.valueDeclaration === owner)!
    : type;
  return [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)];
}

const isWrapper = (
  node: ts.Node,
): node is ts.AssertionExpression | ts.ParenthesizedExpression | ts.NonNullExpression =>
  ts.isAssertionExpression(node) || ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node);

const unwrapped = (node: ts.Expression): ts.Expression =>
  isWrapper(node) ? unwrapped(node.expression) : node;

/** Whether a value is called where it stands, be it through `call`, `apply` or `bind`. */
function isCalled(node: ts.Node): boolean {
  const { parent } = node;
  if (isWrapper(parent)) return isCalled(parent);
  if (ts.isPropertyAccessExpression(parent)) return /^(call|apply|bind)$/.test(parent.name.text);
  return ts.isCallExpression(parent) && parent.expression === node;
}

const choicesOf = (type: ts.Type): ts.Type[] => (type.isUnion() ? type.types : [type]);

/** Gives the function that puts the notes into one of the runtime's files. */
export function memberNotes(
  program: ts.Program,
  isRuntime: (path: string) => boolean,
): (file: ts.SourceFile) => ts.SourceFile {
  const checker = program.getTypeChecker();
  const files = program.getSourceFiles().filter((file) => !file.isDeclarationFile);
  const members = files.flatMap((file) => findAll(file, isMember));
  const numbers = new Map<ts.Node, number>(members.map((member, index) => [member, index]));
  const owners = new Set([
    ...files.flatMap((file) => findAll(file, ts.isClassLike)),
    ...members.map((m) => m.parent),
  ]);

  /** For each name, the types of object that have such a member, inherited or not. */
  const holders = new Map<string, { type: ts.Type; declarations: ts.Node[] }[]>();
  for (const owner of owners) {
    for (const type of typesMadeBy(owner, checker)) {
      for (const { name, declarations = [] } of type.getProperties()) {
        if (declarations.some(isMember))
          holders.set(name, [...(holders.get(name) ?? []), { type, declarations }]);
      }
    }
  }

  /** The members of a name in objects that may be of the type `wanted`. It compares only their properties' names. */
  function meant(name: string, wanted: ts.Type | undefined, isKind: (member: ts.Node) => boolean): ts.Node[] {
    if (wanted?.isUnion()) return wanted.types.flatMap((one) => meant(name, one, isKind));
    const properties = wanted ? checker.getApparentType(wanted).getProperties() : [];
    const required = properties.filter((property) => !isOptional(property));
    // A type with nothing required describes settings, which the runtime never takes from an object with accessors.
    const isSettings = properties.length > 0 && required.length === 0;
    return (holders.get(name) ?? [])
      .filter(({ type }) => required.every((property) => checker.getPropertyOfType(type, property.name)))
      .flatMap(({ declarations }) => declarations)
      .filter((one) => isMember(one) && isKind(one) && !(isSettings && ts.isAccessor(one)));
  }

  const typeOf = (node: ts.Node): ts.Type => checker.getTypeAtLocation(node).getNonNullableType();

  /** The members that `object.name` can mean. A constant that is written out as an object has only its own. */
  function meantIn(object: ts.Node, name: string, isKind: (member: ts.Node) => boolean): ts.Node[] {
    const symbol = ts.isIdentifier(object) ? checker.getSymbolAtLocation(object) : undefined;
    const original =
      symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    const variable = original?.valueDeclaration;
    const value =
      variable &&
      ts.isVariableDeclaration(variable) &&
      variable.parent.flags & ts.NodeFlags.Const &&
      variable.initializer;
    const isWrittenOut =
      value && ts.isObjectLiteralExpression(value) && !value.properties.some(ts.isSpreadAssignment);
    return meant(name, typeOf(object), isKind).filter((member) => !isWrittenOut || member.parent === value);
  }

  /** `configure` assigns each of an object's options, so a key means setters, unless its type shows it to be no option. */
  function meantByOption(name: string, object: ts.ObjectLiteralExpression): ts.Node[] {
    if (ts.isNewExpression(object.parent)) return meant(name, typeOf(object.parent), ts.isSetAccessor);
    const expected = checker.getContextualType(object)?.getNonNullableType();
    const property = expected?.getProperty(name);
    const isNoOption = property ? !isOptional(property) : expected?.getStringIndexType();
    return isNoOption ? [] : meant(name, undefined, ts.isSetAccessor);
  }

  function meantByName(name: ts.Identifier): ts.Node[] | undefined {
    const { parent, text } = name;
    if (isMember(parent)) return pinned.has(parent) ? undefined : [parent];
    if (!holders.has(text)) return undefined;
    if (ts.isPropertyAccessExpression(parent)) return meantIn(parent.expression, text, kindsUsedBy(parent));
    if (ts.isBindingElement(parent)) {
      const holder = parent.parent.parent;
      const object = (ts.isVariableDeclaration(holder) && holder.initializer) || parent.parent;
      return meantIn(object, text, (member) => !ts.isSetAccessor(member));
    }
    // An object that is assigned to is a pattern, which reads.
    return ts.isObjectLiteralExpression(parent.parent) && isOnlyRead(parent.parent)
      ? meantByOption(text, parent.parent)
      : undefined;
  }

  function keysOf(access: ts.ElementAccessExpression): ts.Type[] {
    const key = checker.getTypeAtLocation(access.argumentExpression);
    return choicesOf(checker.getBaseConstraintOfType(key) ?? key);
  }

  function meantByKey(access: ts.ElementAccessExpression): ts.Node[] {
    return keysOf(access).flatMap((key) =>
      key.isStringLiteral() ? meant(key.value, typeOf(access.expression), kindsUsedBy(access)) : [],
    );
  }

  /** The methods that a game's `object[key]` can mean, though their names may be only in its data. */
  function meantByData(access: ts.ElementAccessExpression): ts.Node[] {
    const isFunction = choicesOf(typeOf(access)).every((type) => type.getCallSignatures().length);
    if (!isFunction && !isCalled(access)) return [];
    const objects = choicesOf(checker.getApparentType(typeOf(unwrapped(access.expression))));
    return keysOf(access).flatMap((key) => {
      if (key.flags & (ts.TypeFlags.NumberLike | ts.TypeFlags.ESSymbolLike)) return [];
      return objects.flatMap((object) => {
        const names = key.isStringLiteral() ? [key.value] : object.getProperties().map(({ name }) => name);
        return names.flatMap((name) => meant(name, object, () => true));
      });
    });
  }

  const pinned = new Set(
    files
      .filter(({ fileName }) => !isRuntime(fileName))
      .flatMap((file) => findAll(file, ts.isElementAccessExpression))
      .flatMap(meantByData),
  );

  function note(node: ts.Node, found: ts.Node[]): void {
    const text = [MARK, ...new Set(found.map((member) => numbers.get(member)))].join(' ');
    ts.addSyntheticLeadingComment(node, ts.SyntaxKind.MultiLineCommentTrivia, text);
  }

  return (file) => {
    for (const name of findAll(file, ts.isIdentifier, ts.isTypeNode).filter(isPropertyName)) {
      const found = meantByName(name);
      if (found) note(name, found);
    }
    for (const access of findAll(file, ts.isElementAccessExpression)) {
      const found = meantByKey(access);
      if (found.length) note(access.argumentExpression, found);
    }
    return file;
  };
}
