// Puts a counter in each branch of the product's TypeScript as esbuild loads it. No line moves, so traces stay true.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import ts from '../../../tools/base/typescript.cjs';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { COUNTERS, HIT } from './coverage.ts';

/** The harness's own branches would only dilute the parser's. */
const HARNESS = /^(test|tools[/\\]fuzz)[/\\]/;
const LONGEST_WORD = 20;
const { AmpersandAmpersandToken, BarBarToken, QuestionQuestionToken } = ts.SyntaxKind;

/** The statements and expressions in a node that run only sometimes. */
function branchesOf(node: ts.Node): (ts.Node | undefined)[] {
  if (ts.isIfStatement(node)) return [node.thenStatement, node.elseStatement];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (ts.isIterationStatement(node, false)) return [node.statement];
  if (ts.isCatchClause(node)) return [node.block];
  if (ts.isCaseClause(node) || ts.isDefaultClause(node)) return [node.statements[0]];
  if (ts.isFunctionLike(node)) return ['body' in node ? node.body : undefined];
  const isLazy =
    ts.isBinaryExpression(node) &&
    [AmpersandAmpersandToken, BarBarToken, QuestionQuestionToken].includes(node.operatorToken.kind);
  return isLazy ? [node.right] : [];
}

/** The source with its counters. Its short strings are added to `words`. */
export function instrument(file: string, text: string, words = new Set<string>()): string {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  let result = '';
  let copied = 0;
  const insert = (position: number, code: string): void => {
    result += text.slice(copied, position) + code;
    copied = position;
  };
  const visit = (node: ts.Node, parent: ts.Node, isBranch: boolean): void => {
    if (ts.isImportDeclaration(node)) return;
    if (ts.isStringLiteral(node) && node.text && node.text.length <= LONGEST_WORD) words.add(node.text);
    const start = node.getStart(source);
    let closer = '';
    if (isBranch) {
      const hash = createHash('sha1').update(`${file} ${start} ${node.end}`).digest();
      const hit = `${HIT}(${hash.readUInt32LE() % COUNTERS})`;
      if (ts.isBlock(node)) insert(start + 1, `${hit};`);
      else if (ts.isCaseClause(parent) || ts.isDefaultClause(parent)) insert(start, `${hit};`);
      else {
        closer = ts.isStatement(node) ? '}' : ')';
        insert(start, closer === '}' ? `{${hit};` : `(${hit},`);
      }
    }
    const branches = branchesOf(node);
    node.forEachChild((child) => visit(child, node, branches.includes(child)));
    if (closer) insert(node.end, closer);
  };
  source.forEachChild((child) => visit(child, source, false));
  return result + text.slice(copied);
}

/** Instruments all of the product that a bundle holds, and gathers its short strings in `words`. */
export function instrumenting(words?: Set<string>): Plugin {
  return {
    name: 'instrument',
    setup(build) {
      build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const file = relative(PACKAGE_ROOT, path);
        const url = JSON.stringify(pathToFileURL(path));
        // Written in two parts, since this file is bundled too.
        const text = readFileSync(path, 'utf8').replaceAll(['import.meta', 'url'].join('.'), url);
        return { contents: HARNESS.test(file) ? text : instrument(file, text, words), loader: 'ts' };
      });
    },
  };
}
