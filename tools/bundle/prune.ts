import ts from '../base/typescript.cjs';
import { isMember, notedMembers, variableHolding } from './member-notes.ts';
import { findAll, isPropertyName, isVariable } from './script.ts';

/** Methods that the engine calls without anyone naming them. */
const CALLED_BY_THE_ENGINE = ['toString', 'valueOf', 'toJSON', 'next', 'return', 'throw', 'then'];

/**
 * The functions, classes and members of a bundle that nothing can reach. Rollup keeps every member of a class that is
 * used. Here one that `mayDrop` allows stays only if reachable code means it: in the runtime as `memberNotes` found,
 * and in the game by having its name, even as a string.
 */
export function unreachable(
  file: ts.SourceFile,
  isRuntime: (node: ts.Node) => boolean,
  mayDrop: (member: ts.Node) => boolean,
): Set<ts.Node> {
  const variables = new Set<string>();
  const constructed = new Set<string>();
  /** Names, and the numbers of noted members. */
  const properties = new Set<string | number>(CALLED_BY_THE_ENGINE);
  /** Each waiting declaration, and the test of whether it has been reached. */
  const waiting = new Map<ts.Node, () => boolean>();

  /** An object that is handed on, or indexed, may have its members listed. */
  const handedOn = new Set<string | undefined>(
    findAll(file, isVariable)
      .filter(isHandedOn)
      .map(({ text }) => text),
  );

  function scan(node: ts.Node): void {
    const { parent } = node;
    if (isVariable(node)) variables.add(node.text);
    if (isVariable(node) && mayBeConstructed(node)) constructed.add(node.text);
    if (ts.isIdentifier(node) && isPropertyName(node) && !ts.isClassElement(parent) && !isMember(parent)) {
      const byName = isRuntime(node) && isFieldMade(parent) ? [] : [node.text];
      for (const meant of notedMembers(node) ?? byName) properties.add(meant);
    }
    if (ts.isElementAccessExpression(node)) {
      for (const meant of notedMembers(node.argumentExpression) ?? []) properties.add(meant);
    }
    if (ts.isStringLiteralLike(node) && (!isRuntime(node) || isKey(node))) properties.add(node.text);
    ts.forEachChild(node, visit);
  }

  function visit(node: ts.Node): void {
    const name = (node as ts.NamedDeclaration).name;
    if (
      ts.isConstructorDeclaration(node) &&
      node.parent.parent === file &&
      isRuntime(node) &&
      mayDrop(node)
    ) {
      return void waiting.set(
        node,
        () => constructed.has(node.parent.name!.text) || properties.has('constructor'),
      );
    }
    if (!name || !ts.isIdentifier(name)) return scan(node);
    if (node.parent === file && (ts.isFunctionDeclaration(node) || isInertClass(node))) {
      waiting.set(node, () => variables.has(name.text));
    } else if (
      isMember(node) &&
      isRuntime(node) &&
      mayDrop(node) &&
      !handedOn.has(variableHolding(node.parent))
    ) {
      const number = notedMembers(name)?.[0];
      if (number === undefined) return scan(node);
      waiting.set(node, () => properties.has(number) || properties.has(name.text));
    } else {
      scan(node);
    }
  }

  scan(file);
  for (let changed = true; changed;) {
    changed = false;
    for (const [node, reached] of waiting) {
      if (!reached()) continue;
      waiting.delete(node);
      scan(node);
      changed = true;
    }
  }
  return new Set(waiting.keys());
}

/** Those of some overriding members whose base class still has all that they are used for, once `dropped` is gone. */
export function inheritable(members: ts.Node[], dropped: Set<ts.Node>): ts.Node[] {
  return members.filter(isMember).filter(({ name, parent }) => {
    const kindsIn = (owner?: ts.ClassLikeDeclaration): ts.SyntaxKind[] =>
      (owner?.members ?? [])
        .filter((one) => one.name?.getText() === name.getText() && !dropped.has(one))
        .map(({ kind }) => kind);
    const owner = parent as ts.ClassDeclaration;
    const baseName = owner.heritageClauses?.[0].types[0].getText();
    const classes = owner.getSourceFile().statements.filter(ts.isClassDeclaration);
    const inherited = kindsIn(classes.find((one) => one.name?.text === baseName));
    return kindsIn(owner).every((kind) => inherited.includes(kind));
  });
}

/** Whether a node declares a class, and runs no code for its base or for its members' names. */
function isInertClass(node: ts.Node): boolean {
  if (!ts.isClassDeclaration(node)) return false;
  const base = node.heritageClauses?.[0].types[0].expression;
  const keys = node.members.flatMap(({ name }) =>
    name && ts.isComputedPropertyName(name) ? [name.expression] : [],
  );
  return [base ?? [], keys].flat().every((one) => /^[\w$.]+$/.test(one.getText()));
}

/** Whether a class's name is there for more than to declare it, to test an object, or to reach its prototype. */
function mayBeConstructed(name: ts.Identifier): boolean {
  const { parent } = name;
  if (ts.isPropertyAccessExpression(parent)) return parent.name.text !== 'prototype';
  if (ts.isBinaryExpression(parent)) return parent.operatorToken.kind !== ts.SyntaxKind.InstanceOfKeyword;
  return !ts.isClassDeclaration(parent);
}

/** Whether a string stands where only a property's name can. */
function isKey({ parent }: ts.Node): boolean {
  if (ts.isBinaryExpression(parent)) return parent.operatorToken.kind === ts.SyntaxKind.InKeyword;
  return (
    ts.isElementAccessExpression(parent) || ts.isComputedPropertyName(parent) || ts.isBindingElement(parent)
  );
}

/** `this.name = value` has no note where the compiler wrote it, for a field or a parameter of a constructor. */
function isFieldMade(access: ts.Node): boolean {
  if (!ts.isPropertyAccessExpression(access) || access.expression.kind !== ts.SyntaxKind.ThisKeyword)
    return false;
  const { parent } = access;
  return (
    ts.isBinaryExpression(parent) &&
    parent.left === access &&
    parent.operatorToken.kind === ts.SyntaxKind.EqualsToken
  );
}

/** Whether a variable is used for more than to reach properties by their names. */
function isHandedOn(variable: ts.Identifier): boolean {
  const { parent } = variable;
  if (ts.isPropertyAccessExpression(parent) || (parent as ts.NamedDeclaration).name === variable) {
    return ts.isShorthandPropertyAssignment(parent);
  }
  const pattern = ts.isVariableDeclaration(parent) && parent.name;
  return (
    !pattern || !ts.isObjectBindingPattern(pattern) || pattern.elements.some((one) => one.dotDotDotToken)
  );
}
