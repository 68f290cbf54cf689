// Parsing costs 25 ms and 1.4 kB of heap for each kB of code. A deferred function is taken out of the program, kept
// in a comment at the blob's start, and evaluated from flash when it is first called.
import ts from '../base/typescript.cjs';
import { findAll, inserting, replacing, type Edit } from './script.ts';
import { DEFER_MARK as MARK } from './lazy-parts.ts';
import { notedMembers } from './member-notes.ts';
import { hasLineNote } from './source-lines.ts';

function uses(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return node.kind === kind || Boolean(ts.forEachChild(node, (child) => uses(child, kind)));
}

function asExpression(node: ts.FunctionDeclaration | ts.MethodDeclaration): string {
  const isAsync = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Async;
  const rest = node.getSourceFile().text.slice(node.name!.end, node.end);
  return `${isAsync ? 'async ' : ''}function${node.asteriskToken ? '*' : ''}${rest}`;
}

/**
 * The edits that mark a top-level function, or a method of a top-level class, as deferred. Anything else, a static
 * method and one that uses `super` are left as it is.
 */
function markOne(node: ts.Node, hasForIn: boolean): Edit[] {
  const { parent } = node;
  const removal = replacing(node, '');
  if (ts.isFunctionDeclaration(node) && ts.isSourceFile(parent)) {
    // At the top, as a declaration would be.
    return [removal, inserting(0, `const ${node.name!.text}=/*#__PURE__*/${MARK}(${asExpression(node)});`)];
  }
  const isPlainMethod =
    ts.isMethodDeclaration(node) && ts.isIdentifier(node.name) && !uses(node, ts.SyntaxKind.SuperKeyword);
  if (!isPlainMethod || !ts.isClassDeclaration(parent) || !ts.isSourceFile(parent.parent)) return [];
  if (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Static) return [];
  const text = `${MARK}(${asExpression(node)},${parent.name!.text},"${node.name.getText()}");`;
  // A game's `for...in` would list a method of its own, unless its class has a blank one.
  const mayBeListed = hasForIn && !notedMembers(node.name);
  return [mayBeListed ? replacing(node, `${node.name.getText()}(){}`) : removal, inserting(parent.end, text)];
}

/** The edits that mark `nodes` as deferred. Terser makes one statement of a class's marks, and adds nothing to it. */
export function markDeferred(file: ts.SourceFile, nodes: ts.Node[]): Edit[] {
  const hasForIn = findAll(file, ts.isForInStatement).some(hasLineNote);
  const classes = new Set(nodes.map(({ parent }) => parent).filter(ts.isClassDeclaration));
  const fences = [...classes].map(({ end }) => inserting(end, 'debugger;'));
  return [...fences, ...nodes.flatMap((node) => markOne(node, hasForIn)), ...fences];
}
