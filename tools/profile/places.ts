import { resolve } from 'node:path';
import ts from '../base/typescript.cjs';
import { placeOfLine, type SourcePlace } from '../../runtime/core/board/line-table.ts';
import type { Build } from '../bundle/assemble.ts';
import { readText } from '../base/files.ts';

/** The place of each line of a build's blob. Index 0 is no line, and the runtime's lines have none. */
export function placesOfLines({ blob, config }: Build): (SourcePlace | undefined)[] {
  return Array.from({ length: blob.split('\n').length + 1 }, (_, line) => placeOfLine(config.lines, line));
}

/** Gives a function that finds a place's text, and the name of the innermost named function around it. */
export function sourceReader(folder: string): (place: SourcePlace) => { name: string; text: string } {
  const files = new Map<string, ts.SourceFile>();
  return ({ file, line }) => {
    if (!files.has(file)) {
      const path = resolve(folder, file);
      const text = readText(path);
      files.set(file, ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
    }
    const source = files.get(file)!;
    const startOf = (one: number): number => source.getLineStarts()[one - 1] ?? source.end;
    const textOf = (one: number): string =>
      source.text.slice(startOf(one), source.getLineEndOfPosition(startOf(one)));
    const [start, text] = [startOf(line), textOf(line).trimEnd()];
    const position = start + text.length - 1;
    let name: string | undefined;
    const visit = (node: ts.Node): void => {
      if (position < node.getStart() || position >= node.end + 1) return;
      if (ts.isFunctionLike(node)) name = nameOf(node) ?? name ?? callOf(node);
      else if (ts.isPropertyDeclaration(node)) name = nameOf(node);
      ts.forEachChild(node, visit);
    };
    visit(source);
    // A line such as `return (` says nothing by itself.
    const more = text.endsWith('(') ? textOf(line + 1).trim() : '';
    return { name: name ?? '(top level)', text: text.trim() + more };
  };
}

function nameOf(node: ts.SignatureDeclaration | ts.PropertyDeclaration): string | undefined {
  const { parent } = node;
  const own = ts.isConstructorDeclaration(node) ? 'constructor' : ts.getNameOfDeclaration(node)?.getText();
  if (ts.isClassLike(parent) && parent.name) return `${parent.name.text}.${own}`;
  return own ?? (callOf(node) === 'run(...)' ? 'run(...)' : undefined);
}

/** A name for a callback, from the function or the method that it is given to. */
function callOf({ parent }: ts.Node): string | undefined {
  if (!ts.isCallExpression(parent)) return undefined;
  const callee = ts.isPropertyAccessExpression(parent.expression)
    ? parent.expression.name
    : parent.expression;
  return ts.isIdentifier(callee) ? `${callee.text}(...)` : undefined;
}
