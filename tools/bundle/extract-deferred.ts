// Takes deferred functions, and what only they use, out of a minified script and into a comment at the blob's start.
import ts from '../base/typescript.cjs';
import { edited, findAll, isVariable, parseScript, replacing, type Edit } from './script.ts';
import { isMark, lazyParts, movableMarks, type Definition, type LazyPart } from './lazy-parts.ts';
import { hasLineMarks, type SourceLines } from './source-lines.ts';

/** An expression in the comment. */
interface Piece {
  /** It refers to other pieces as `\0INDEX\0`, since their places depend on its length. */
  text: string;
  /** The line breaks before it. */
  line: number;
}

/** The names in `loader` that a piece can see. No variable of the bundle may have one. */
export const LOADER_NAMES = ['$', '_', '$a', '$n', '$l'];

/**
 * `$` is a direct `eval`, so that a piece sees the bundle's variables, and on the line that it has in the blob.
 * `_` makes a stand-in, which gives way to the real function at its first call.
 */
const loader = (hasLines: boolean): string => {
  const [line, breaks] = hasLines ? [',$l', '"\\n".repeat($l)+'] : ['', ''];
  // A game may have put a method of its own in the stand-in's place.
  const isInPlace = hasLines ? 's&&s.prototype[i]==n' : 's';
  return (
    `function $($a,$n${line}){return eval(${breaks}\`(\${picogame.code($a,$n)})\`)}` +
    `function _(e,t${line},s,i){function n(){e=e.call?e:$(e,t${line});${isInPlace}&&(s.prototype[i]=e);` +
    'return e.apply(this,arguments)}return s?s.prototype[i]=n:n}'
  );
};

/** A statement of the top level, or one variable of a declaration. */
interface TopLevelItem {
  keyword?: 'let' | 'var';
  text: string;
}

/** Neighbours with the same keyword share a statement, unless the first ends on a line of the game's. */
function joined(items: TopLevelItem[]): string {
  const shares = (item?: TopLevelItem, next?: TopLevelItem): boolean =>
    Boolean(item?.keyword) && item!.keyword === next?.keyword && !hasLineMarks(item!.text);
  const texts = items.map((item, index) => {
    if (!item.keyword) return item.text;
    const opening = shares(items[index - 1], item) ? '' : `${item.keyword} `;
    return opening + item.text + (shares(item, items[index + 1]) ? ',' : ';');
  });
  return texts.join('');
}

const reference = (index: number): string => `\0${index}\0`;

/** Spells each string and pattern without the end of a comment. A tagged template's spelling is its meaning. */
function withoutCommentEnds(code: string): string {
  if (!code.includes('*/')) return code;
  const edits: Edit[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isTaggedTemplateExpression(node)) return;
    const isPattern = ts.isRegularExpressionLiteral(node);
    if (!isPattern && !ts.isStringLiteral(node) && !ts.isTemplateLiteralToken(node))
      return ts.forEachChild(node, visit);
    const text = isPattern ? node.getText().replace(/\*(\/\w*)$/, '*(?:)$1') : node.getText();
    edits.push(replacing(node, text.replaceAll('*/', '*\\/')));
  };
  visit(parseScript(code));
  return edited(code, edits);
}

/** Joins the pieces into a comment that is `start` bytes into the blob, and fills in every reference. */
function link(pieces: Piece[], script: string, start: number, hasLines: boolean): string {
  let places = pieces.map(() => '');
  const resolved = (text: string) => text.replace(/\0(\d+)\0/g, (_, index) => places[index]);
  // Places only grow from round to round, so this ends.
  for (;;) {
    let comment = '/*';
    const next = pieces.map(({ text, line }) => {
      const at = comment.length;
      comment += resolved(text);
      return [start + at, comment.length - at, ...(hasLines ? [line] : [])].join();
    });
    if (next.join(' ') === places.join(' ')) return `${comment}*/${resolved(script)}`;
    places = next;
  }
}

/**
 * The script with its marked functions moved out, and the variables in `outer` declared by `var`. With `lines`, it is
 * laid out, and their table comes first.
 */
export function extractDeferred(minified: string, outer = new Set<string>(), lines?: SourceLines): string {
  const code = withoutCommentEnds(minified);
  const file = parseScript(code);
  const marks = movableMarks(file);
  const parts = lazyParts(file);
  const lazy = new Set<ts.Node | undefined>(
    parts.flatMap((part) => part.definitions.flatMap(({ node, methods }) => [node, methods])),
  );

  /** A node's text, with a stand-in for each function that moves. */
  function textOf(root: ts.Node): string {
    const edits: Edit[] = [];
    const visit = (node: ts.Node): void => {
      if (!isMark(node)) return ts.forEachChild(node, visit);
      const [source, owner, name] = node.arguments.map((argument) => argument.getText());
      const index = marks.indexOf(node);
      const inPlace = owner ? `(${owner}.prototype[${name}]=${source})` : `(${source})`;
      const standIn = `_("${reference(index)}"${owner ? `,${owner},${name}` : ''})`;
      const start = node.getStart() - root.getStart();
      edits.push({ start, end: start + node.getWidth(), text: index < 0 ? inPlace : standIn });
    };
    visit(root);
    return edited(root.getText(), edits);
  }

  /** A game may compare these, or give them properties, so a stand-in that one of them holds must stay. */
  const usedAsValues = new Set(
    (lines ? findAll(file, isVariable) : [])
      .filter(
        ({ parent }) =>
          !ts.isVariableDeclaration(parent) || parent.initializer?.kind === ts.SyntaxKind.Identifier,
      )
      .filter((name) => !ts.isCallExpression(name.parent) || name.parent.expression !== name)
      .map(({ text }) => text),
  );

  /** The variable in which a deferred function takes its stand-in's place, if there is one. */
  const variableOf = ({ parent }: ts.CallExpression): string | undefined =>
    ts.isVariableDeclaration(parent) && !usedAsValues.has(parent.name.getText())
      ? parent.name.getText()
      : undefined;

  function functionText(mark: ts.CallExpression): string {
    const loads = parts.flatMap((part, index) =>
      part.users.includes(mark)
        ? [`${part.definitions[0].name}||$("${reference(marks.length + index)}")`]
        : [],
    );
    return [...loads, [variableOf(mark) ?? [], mark.arguments[0].getText()].flat().join('=')].join();
  }

  function definitionText({ name, node, methods }: Definition): string {
    if (ts.isVariableDeclaration(node)) return textOf(node);
    const keyword = code.slice(node.getStart(), node.name!.getStart()).trimEnd();
    const value = `${name}=${keyword}${code.slice(node.name!.end, node.end)}`;
    return methods ? `${value},${textOf(methods).replace(/;$/, '')}` : value;
  }

  // A deferred function replaces its stand-in, so no variable is a constant.
  const keywordOf = (name: string) => (outer.has(name) ? 'var' : 'let');

  function itemsOf(statement: ts.Statement): TopLevelItem[] {
    if (lazy.has(statement) || ts.isDebuggerStatement(statement)) return [];
    if (ts.isClassDeclaration(statement) && outer.has(statement.name!.text)) {
      return [{ keyword: 'var', text: definitionText({ name: statement.name!.text, node: statement }) }];
    }
    if (!ts.isVariableStatement(statement)) return [{ text: textOf(statement) }];
    const { declarations, flags } = statement.declarationList;
    return declarations
      .filter((declaration) => !lazy.has(declaration))
      .map((declaration) => ({
        keyword: flags & ts.NodeFlags.BlockScoped ? keywordOf(declaration.name.getText()) : 'var',
        text: textOf(declaration),
      }));
  }

  const unquoted = (text: string): string => text.replace(/"(\0\d+\0)"/g, '$1');
  const piece = (text: string): Piece => ({
    line: lines?.breaks ?? 0,
    text: unquoted(lines?.layOut(`(${text})`).replace(/^(\n?)\(([^]*)\)$/, '$1$2') ?? text),
  });
  const partText = ({ definitions }: LazyPart): string => definitions.map(definitionText).join();
  const pieces = [...marks.map(functionText), ...parts.map(partText)].map(piece);
  const names = parts.flatMap((part) => part.definitions.map(({ name }) => name));
  const unmade = names.map((name): TopLevelItem => ({ keyword: keywordOf(name), text: name }));
  const rest =
    (pieces.length ? loader(Boolean(lines)) : '') + joined([...unmade, ...file.statements.flatMap(itemsOf)]);
  const script = unquoted(lines?.layOut(rest) ?? rest);
  const table = lines?.table() ?? '';
  return table + (pieces.length ? link(pieces, script, table.length, Boolean(lines)) : script);
}
