// What the passes over a bundle have in common: reading its text as a tree, and editing it.
import MagicString from 'magic-string';
import ts from '../../base/typescript.cjs';

/** The tree of a script, in which each node knows its parent. */
export function parseScript(code: string): ts.SourceFile {
  const options = {
    languageVersion: ts.ScriptTarget.ES2017,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  };
  return ts.createSourceFile('bundle.js', code, options, true);
}

/** The spaces and comments before a node. */
export function textBefore(node: ts.Node): string {
  return node.getSourceFile().text.slice(node.pos, node.getStart());
}

/** Text to put in at a position of a script. */
export type Insertion = [at: number, text: string];

/** A script with insertions. Those at one place keep their order. */
export function withInsertions(code: string, insertions: Insertion[]): string {
  const script = new MagicString(code);
  for (const [at, text] of insertions) script.appendLeft(at, text);
  return script.toString();
}

/** The nodes below `root` that pass a test, in the text's order. It does not look inside those that `stopsAt` picks. */
export function findAll<Found extends ts.Node>(
  root: ts.Node,
  test: (node: ts.Node) => node is Found,
  stopsAt?: (node: ts.Node) => boolean,
): Found[] {
  const found: Found[] = [];
  const visit = (node: ts.Node): void => {
    if (test(node)) found.push(node);
    if (!stopsAt?.(node)) ts.forEachChild(node, visit);
  };
  ts.forEachChild(root, visit);
  return found;
}

/** The parts of `a, b, c`. Any other expression is its own one part. */
export function partsOf(node: ts.Expression): ts.Expression[] {
  const isSequence = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.CommaToken;
  return isSequence ? [...partsOf(node.left), node.right] : [node];
}

/** Whether an identifier names a property. In `{ name }` it is a variable's name as well. */
function isPropertyName(node: ts.Identifier): boolean {
  const { parent } = node;
  if (ts.isBindingElement(parent)) {
    return ts.isObjectBindingPattern(parent.parent) && (parent.propertyName ?? parent.name) === node;
  }
  const namesProperty =
    ts.isPropertyAccessExpression(parent) || ts.isObjectLiteralElement(parent) || ts.isClassElement(parent);
  return namesProperty && parent.name === node;
}

/** Whether a node is a variable's name, where it is used or where it is declared. */
export function isVariable(node: ts.Node): node is ts.Identifier {
  if (!ts.isIdentifier(node)) return false;
  const { parent } = node;
  const isBoth =
    ts.isShorthandPropertyAssignment(parent) || (ts.isBindingElement(parent) && !parent.propertyName);
  return isBoth || !isPropertyName(node);
}

/** The names that a statement declares. */
export function declaredNames(statement: ts.Statement): string[] {
  const namesIn = ({ name }: { name?: ts.BindingName }): string[] => {
    if (!name) return [];
    return ts.isIdentifier(name)
      ? [name.text]
      : [...name.elements].filter(ts.isBindingElement).flatMap(namesIn);
  };
  if (ts.isVariableStatement(statement)) return statement.declarationList.declarations.flatMap(namesIn);
  return ts.isFunctionDeclaration(statement) || ts.isClassDeclaration(statement) ? namesIn(statement) : [];
}
