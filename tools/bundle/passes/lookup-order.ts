// JerryScript searches a scope from its last variable to its first, at 0.09 µs each, and a bundle has hundreds at its
// top level. This guesses from the text alone how often each is looked up while a game runs, and puts the busiest last.
import ts from '../../base/typescript.cjs';
import { declaredNames, isVariable, parseScript } from './script.ts';

const enum Guess {
  /** Rounds of a loop, and the most that nested ones come to. */
  Loop = 4,
  MaxRepeats = 8,
  /** The chance that a branch is taken. */
  Branch = 0.5,
  /** Calls a tick of any function, for those that are reached in ways that the text does not show. */
  Unseen = 0.02,
  /** The most calls a tick, which keeps recursion from growing without end. */
  MaxCalls = 4,
  /** The chance that a property's name means the method of that name. */
  Method = 0.3,
  /** Ticks, so that what a callback is sure to do outweighs what is guessed. */
  Callback = 8,
  /** How many calls deep the count is followed. */
  Depth = 8,
}

/** A top-level variable's functions by its name, all methods of a name as `.name`, or the top level's callbacks as ``. */
type Unit = string;

/** How many times `child` runs for each time that its parent does. */
function repeatsOf(child: ts.Node): number {
  const { parent } = child;
  if (ts.isIterationStatement(parent, false)) {
    const isOnce = ts.isForStatement(parent)
      ? child === parent.initializer
      : !ts.isWhileStatement(parent) && child !== parent.statement;
    return isOnce ? 1 : Guess.Loop;
  }
  if (ts.isThrowStatement(parent) || ts.isCatchClause(parent)) return 0;
  if (ts.isIfStatement(parent)) return child === parent.expression ? 1 : Guess.Branch;
  if (ts.isConditionalExpression(parent)) return child === parent.condition ? 1 : Guess.Branch;
  const isChoice =
    ts.isBinaryExpression(parent) &&
    child === parent.right &&
    /^(&&|\|\|)$/.test(parent.operatorToken.getText());
  return isChoice || ts.isCaseClause(parent) ? Guess.Branch : 1;
}

/** The unit that starts at a node outside any function, if one does. */
function unitAt(node: ts.Node): Unit | undefined {
  if (ts.isConstructorDeclaration(node)) return node.parent.name?.text ?? '.constructor';
  if (ts.isFunctionDeclaration(node)) return node.name!.text;
  if (ts.isMethodDeclaration(node) || ts.isAccessor(node)) return `.${node.name.getText()}`;
  if (!ts.isFunctionLike(node)) return undefined;
  const { parent } = node;
  if (ts.isPropertyAssignment(parent)) return `.${parent.name.getText()}`;
  const isRunAtOnce = ts.isCallExpression(parent) && parent.expression === node;
  return ts.findAncestor(node, ts.isVariableDeclaration)?.name.getText() ?? (isRunAtOnce ? '.once' : '');
}

/** The top-level variables of a script, each with its look-ups a tick. */
function heatOfVariables(file: ts.SourceFile): Map<string, number> {
  const mentions: { from: Unit; to: Unit; times: number }[] = [];
  const visit = (node: ts.Node, outer: Unit | undefined, times: number): void => {
    const from = outer ?? unitAt(node);
    if (from !== undefined && ts.isIdentifier(node) && (node.parent as ts.NamedDeclaration).name !== node) {
      if (isVariable(node)) mentions.push({ from, to: node.text, times });
    } else if (from !== undefined && ts.isPropertyAccessExpression(node)) {
      mentions.push({ from, to: `.${node.name.text}`, times: times * Guess.Method });
    }
    ts.forEachChild(node, (child) =>
      visit(child, from, from === undefined ? 1 : Math.min(times * repeatsOf(child), Guess.MaxRepeats)),
    );
  };
  visit(file, undefined, 1);

  let heat = new Map<Unit, number>();
  for (let depth = 0; depth < Guess.Depth; depth++) {
    const next = new Map<Unit, number>();
    for (const { from, to, times } of mentions) {
      const calls = from ? Math.min(Guess.Unseen + (heat.get(from) ?? 0), Guess.MaxCalls) : Guess.Callback;
      next.set(to, (next.get(to) ?? 0) + calls * times);
    }
    heat = next;
  }
  return new Map(file.statements.flatMap(declaredNames).map((name) => [name, heat.get(name) ?? 0]));
}

/** A script whose variables the engine makes in the best order. It makes them in the order that it first meets them. */
export function withLookupOrder(code: string): string {
  const used = [...heatOfVariables(parseScript(code))].filter(([, heat]) => heat > 0);
  const coldestFirst = used.sort((a, b) => a[1] - b[1]).map(([name]) => name);
  return used.length > 0 ? `if(0)${coldestFirst};${code}` : code;
}
