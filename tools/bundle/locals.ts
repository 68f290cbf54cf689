// Shorter spellings of the runtime's local variables, in a script where no two variables have the same name.
import ts from '../base/typescript.cjs';
import { edited, findAll, inserting, isVariable, parseScript, replacing, type Edit } from './script.ts';
import { isRuntimeCode } from './source-lines.ts';

/** In characters. */
const enum Length {
  /** `let ` */
  Let = 4,
  /** `,a` */
  Parameter = 2,
  /** `a=this,` */
  Alias = 7,
  /** What `this` has over `a`. */
  ThisSaving = 3,
  /** What `{return a}` has over `(a)`. */
  BodySaving = 7,
}

type FunctionWithBlock = ts.FunctionLikeDeclaration & { body: ts.Block };

const hasBlock = (node: ts.Node): node is FunctionWithBlock =>
  ts.isFunctionLike(node) && (node as ts.FunctionLikeDeclaration).body?.kind === ts.SyntaxKind.Block;

const runtimeFunctions = (code: string): FunctionWithBlock[] =>
  findAll(parseScript(code), hasBlock).filter(isRuntimeCode);

const isThis = (node: ts.Node): node is ts.ThisExpression => node.kind === ts.SyntaxKind.ThisKeyword;

const isLet = (node: ts.Node): node is ts.VariableDeclarationList =>
  ts.isVariableDeclarationList(node) && Boolean(node.flags & ts.NodeFlags.Let);

/** A script whose methods keep `this` in a variable where that is shorter. Arrows do not use it: it stays a register. */
export function withThisInVariables(code: string): string {
  const edits = runtimeFunctions(code).flatMap((method, index): Edit[] => {
    const waitsForSuper = ts.isConstructorDeclaration(method) && method.parent.heritageClauses;
    if (waitsForSuper || ts.isArrowFunction(method)) return [];
    const uses = findAll(method.body, isThis, (node) => ts.isFunctionLike(node) || ts.isClassLike(node));
    const [first] = method.body.statements;
    const list =
      first && ts.isVariableStatement(first) && isLet(first.declarationList) && first.declarationList;
    if (uses.length * Length.ThisSaving <= Length.Alias + (list ? 0 : Length.Parameter)) return [];
    const name = `PICOGAME_THIS${index}`;
    const declaration = list
      ? inserting(list.declarations[0].getStart(), ` ${name}=this,`)
      : inserting(first.getStart(), `let ${name}=this;`);
    return [declaration, ...uses.map((use) => replacing(use, name))];
  });
  return edited(code, edits);
}

/** Whether terser could make a function's statements one expression, were it not for their declarations. */
function isExpressible(node: ts.Node): boolean {
  if (ts.isBlock(node)) return node.statements.every(isExpressible);
  if (ts.isIfStatement(node))
    return [node.thenStatement, node.elseStatement].every((one) => !one || isExpressible(one));
  return ts.isVariableStatement(node) || ts.isExpressionStatement(node) || ts.isReturnStatement(node);
}

/** The edits that make a function's variables further parameters of it, where that is shorter. */
function asParameters(owner: FunctionWithBlock): Edit[] {
  const variables = findAll(owner.body, isVariable);
  const takesMore = !ts.isAccessor(owner) && !owner.parameters.some((one) => one.dotDotDotToken);
  if (!takesMore || variables.some(({ text }) => text === 'arguments')) return [];
  const isInner = (node: ts.Node): boolean => ts.findAncestor(node, ts.isFunctionLike) !== owner;
  const captured = new Set(variables.filter(isInner).map(({ text }) => text));
  // A parameter may hold a caller's spare argument, and a closure in a loop needs a variable for each round.
  const canMove = ({ declarations, parent }: ts.VariableDeclarationList): boolean =>
    declarations.every(
      ({ name, initializer }) =>
        ts.isIdentifier(name) &&
        (initializer || ts.isForOfStatement(parent) || ts.isForInStatement(parent)) &&
        (!captured.has(name.text) || (ts.isVariableStatement(parent) && parent.parent === owner.body)),
    );
  const lists = findAll(owner.body, isLet, ts.isFunctionLike);
  const canBeArrow = !ts.isClassElement(owner) && !owner.asteriskToken && !findAll(owner.body, isThis).length;
  const movesAll =
    canBeArrow &&
    isExpressible(owner.body) &&
    lists.every(canMove) &&
    lists.flatMap((list) => list.declarations).length * Length.Parameter <
      lists.length * Length.Let + Length.BodySaving;

  const edits: Edit[] = [];
  const parameters: string[] = [];
  /** Parameters whose variables' blocks have ended. */
  const spare: string[] = [];
  const newNames = new Map<string, string>();
  /** Gives the parameters that `node` takes for the block around it. */
  const visit = (node: ts.Node): string[] => {
    if (ts.isFunctionLike(node)) return [];
    if (isLet(node)) {
      // At equal length, terser can then join more statements.
      const pays = (node.declarations.length - spare.length) * Length.Parameter <= Length.Let;
      if (!canMove(node) || !(pays || movesAll)) return [];
      edits.push({ start: node.getStart(), end: node.getStart() + 'let'.length, text: '' });
      return node.declarations.map(({ name }) => {
        if (!spare.length) parameters.push(name.getText());
        newNames.set(name.getText(), spare.pop() ?? name.getText());
        return newNames.get(name.getText())!;
      });
    }
    const taken: string[] = [];
    ts.forEachChild(node, (child) => void taken.push(...visit(child)));
    if (!ts.isBlock(node) && !ts.isCaseBlock(node) && !ts.isIterationStatement(node, false)) return taken;
    spare.push(...taken);
    return [];
  };
  visit(owner.body);
  if (!parameters.length) return [];

  for (const variable of variables) {
    if (newNames.has(variable.text)) edits.push(replacing(variable, newNames.get(variable.text)!));
  }
  const added = (owner.parameters.length ? ',' : '') + parameters;
  const isBare = ts.isArrowFunction(owner) && owner.getSourceFile().text[owner.parameters.end] !== ')';
  if (!isBare) return [...edits, inserting(owner.parameters.end, added)];
  return [
    ...edits,
    inserting(owner.parameters[0].getStart(), '('),
    inserting(owner.parameters.end, `${added})`),
  ];
}

/** A script with `(a, b) => (b = a * 2, b + b)` for `a => { let b = a * 2; return b + b }`. Either is a register. */
export function withVariablesAsParameters(code: string): string {
  return edited(code, runtimeFunctions(code).flatMap(asParameters));
}
