// JerryScript reports the line of a statement and no column. So each statement of a game's own code starts a line of
// the blob, and the blob carries a `LineTable`. The runtime itself then prints `picogame: at main.ts:12` before an
// error's message, on every back end: whoever reads the console has nothing to map, and needs no build.
import { dirname, relative } from 'node:path';
import ts from '../../base/typescript.cjs';
import { type LineTable, Place } from '../../../runtime/core/board/line-table.ts';
import { type Insertion, parseScript, textBefore, withInsertions } from './script.ts';

const MARK = 'PICOGAME_LINE';
const NOTE = /\/\*PICOGAME_LINE (\d+)\*\/\s*$/;

/** Terser merges no statements across a `debugger`. A negative place is one that a loop's condition needs again. */
const marker = (place: number): string => `debugger;${MARK}(${place});debugger;`;

function mayThrow(node: ts.Node): boolean {
  if (ts.isFunctionLike(node) || ts.isBlock(node) || ts.isBreakOrContinueStatement(node)) return false;
  if (ts.isVariableDeclaration(node) && ts.isIdentifier(node.name)) {
    return Boolean(node.initializer && mayThrow(node.initializer));
  }
  const isValue =
    ts.isIdentifier(node) ||
    ts.isCallExpression(node) ||
    ts.isThrowStatement(node) ||
    ts.isYieldExpression(node);
  return isValue || Boolean(ts.forEachChild(node, mayThrow));
}

/** Whether part of a loop's head could throw on a later round, having passed the first. */
function mayThrowLater(node: ts.Node): boolean {
  const readsDeeper =
    ts.isPropertyAccessExpression(node) &&
    node.name.text !== 'length' &&
    node.expression.kind !== ts.SyntaxKind.ThisKeyword;
  const reads = readsDeeper || ts.isElementAccessExpression(node) || ts.isCallOrNewExpression(node);
  return reads || Boolean(ts.forEachChild(node, mayThrowLater));
}

function repeatsItsHead(node: ts.Node): boolean {
  if (ts.isForStatement(node)) return [node.condition, node.incrementor].some((n) => n && mayThrowLater(n));
  return (ts.isWhileStatement(node) || ts.isDoStatement(node)) && mayThrowLater(node.expression);
}

/** Carries the lines of a game's own files through the compiler, rollup and terser, and lays the blob out by them. */
export class SourceLines {
  private readonly files: string[] = [];
  /** The place of each line that has been laid out. */
  private readonly places = [0];

  /** @param entry The game's first file. Files are named from its folder. */
  constructor(private readonly entry: string) {}

  /** For the compiler: puts a comment with its place before each statement, and each arrow's bare value. */
  annotate(file: ts.SourceFile): ts.SourceFile {
    const base = (this.files.push(file.fileName) - 1) * Place.LinesInFile;
    const note = (node: ts.Node, start: number): void => {
      const line = Math.min(file.getLineAndCharacterOfPosition(start).line + 1, Place.LinesInFile - 1);
      ts.addSyntheticLeadingComment(node, ts.SyntaxKind.MultiLineCommentTrivia, `${MARK} ${base + line}`);
    };
    const visit = (node: ts.Node): void => {
      if (ts.isArrowFunction(node) && !ts.isBlock(node.body)) note(node, node.body.getStart());
      else if (ts.isStatement(node) && !ts.isBlock(node) && mayThrow(node)) note(node, node.getStart());
      else if (ts.isPropertyDeclaration(node) && node.initializer) note(node.initializer, node.getStart());
      ts.forEachChild(node, visit);
    };
    visit(file);
    return file;
  }

  /** Turns those comments into statements that terser keeps in order. */
  mark(code: string): string {
    const file = parseScript(code);
    const edits: Insertion[] = [];
    const insert = (at: number, text: string) => edits.push([at, text]);
    const placeOf = (node: ts.Node) => Number(NOTE.exec(textBefore(node))?.[1] ?? 0);
    // A field has become an assignment, with the comment before its value.
    const fieldPlace = (node: ts.Node) =>
      ts.isExpressionStatement(node) && ts.isBinaryExpression(node.expression)
        ? placeOf(node.expression.right)
        : 0;
    let topPlace = 0;
    const visit = (node: ts.Node): void => {
      const { parent } = node;
      const isStatement = ts.isStatement(node) && !ts.isFunctionDeclaration(node);
      const place = isStatement ? placeOf(node) || fieldPlace(node) : 0;
      let closing = '';
      if (ts.isArrowFunction(parent) && node === parent.body && !ts.isBlock(node) && placeOf(parent)) {
        insert(node.getStart(), `{${marker(placeOf(parent))}return `);
        closing = '}';
      } else if (isStatement && parent === file) {
        if (place || (topPlace && mayThrow(node))) insert(node.pos, `;${marker((topPlace = place))}`);
      } else if (place && !ts.isLabeledStatement(parent)) {
        closing = 'statements' in parent ? '' : '}';
        insert(node.pos, (closing && '{') + marker(place));
      }
      if (ts.isIterationStatement(parent, false) && node === parent.statement && repeatsItsHead(parent)) {
        const head = placeOf(parent);
        if (head) edits.splice(closing ? -1 : edits.length, 0, [node.pos, '{']);
        if (head) closing += `;${marker(-head)}}`;
      }
      ts.forEachChild(node, visit);
      if (closing) insert(node.end, closing);
    };
    ts.forEachChild(file, visit);
    return withInsertions(code, edits);
  }

  /** Replaces the markers in the minified script with line breaks. */
  layOut(code: string): string {
    const file = parseScript(code);
    let text = '';
    let copied = 0;
    const copyTo = (end: number): void => {
      text += code.slice(copied, end);
      copied = end;
    };
    const startLine = (position: number, place: number): void => {
      if (place === this.places.at(-1)) return;
      copyTo(position);
      text += '\n';
      this.places.push(place);
    };
    const visit = (node: ts.Node, outerPlace: number): void => {
      // Terser moves a class or a function of the runtime's into the one statement that uses it. It runs long after that
      // statement has, so it has no part in its place.
      const runsLater = ts.isFunctionLike(node) || ts.isClassLike(node);
      let place = runsLater ? 0 : outerPlace;
      ts.forEachChild(node, (child) => {
        const marked = markedPlace(child);
        if (marked === undefined && !ts.isDebuggerStatement(child)) {
          const isBareValue = ts.isArrowFunction(node) && child === node.body && !ts.isBlock(child);
          const isStep = (ts.isStatement(child) && !ts.isBlock(child)) || isBareValue;
          if (isStep && (!place || mayThrow(child))) startLine(child.getStart(), place);
          return visit(child, place);
        }
        if (marked !== undefined) place = Math.abs(marked);
        if (marked! < 0) startLine(child.getStart(), place);
        copyTo(child.getStart());
        // The engine learns a line only from a statement.
        if (marked! < 0) text += '0;';
        else if (!('statements' in node)) text += ';';
        copied = child.end;
      });
      // A host tells the line of each part of an expression, so the rest of the statement needs its place again.
      if (runsLater && outerPlace && !ts.isStatement(node)) startLine(node.end, outerPlace);
    };
    visit(file, 0);
    copyTo(code.length);
    return text;
  }

  /** The `LineTable` of what has been laid out. */
  table(): LineTable {
    return {
      files: this.files.map((file) => relative(dirname(this.entry), file).replaceAll('\\', '/')).join('\0'),
      places: this.places.map((place) => place.toString(Place.Radix).padStart(Place.Width, '0')).join(''),
    };
  }
}

function markedPlace(node: ts.Node): number | undefined {
  const call = ts.isExpressionStatement(node) && node.expression;
  if (!call || !ts.isCallExpression(call) || call.expression.getText() !== MARK) return undefined;
  return Number(call.arguments[0].getText());
}
