// What only deferred functions use need not be parsed at boot either. This finds it in a minified script.
import ts from '../base/typescript.cjs';
import { isVariable } from './script.ts';

/** Stands around each deferred function while terser runs. */
export const DEFER_MARK = 'PICOGAME_DEFER';

/** A top-level function, class or constant that could be made at any time before its first use. */
export interface Definition {
  name: string;
  node: ts.FunctionDeclaration | ts.ClassDeclaration | ts.VariableDeclaration;
  /** The statement that gives a class its deferred methods. */
  methods?: ts.Statement;
}

/** Definitions that the same deferred functions need. The first call of any of those makes them all. */
export interface LazyPart {
  definitions: Definition[];
  users: ts.CallExpression[];
}

/** The marked functions under `node` that can move into a comment and be evaluated at the top level. */
export function movableMarks(node: ts.Node): ts.CallExpression[] {
  if (ts.isFunctionLike(node)) return [];
  if (isMovableMark(node)) return [node];
  const marks: ts.CallExpression[] = [];
  ts.forEachChild(node, (child) => void marks.push(...movableMarks(child)));
  return marks;
}

/** Whether `node` is a call that marks a deferred function. */
export function isMark(node: ts.Node): node is ts.CallExpression {
  return ts.isCallExpression(node) && ts.isIdentifier(node.expression) && node.expression.text === DEFER_MARK;
}

const fitsAComment = (node: ts.Node): boolean => !node.getText().includes('*/');

const isMovableMark = (node: ts.Node): node is ts.CallExpression =>
  isMark(node) && fitsAComment(node) && !ts.findAncestor(node, ts.isFunctionLike);

/** Whether making a value reads and calls nothing. */
function isInert(node: ts.Node): boolean {
  if (ts.isComputedPropertyName((node as ts.NamedDeclaration).name ?? node)) return false;
  if (ts.isFunctionLike(node) || ts.isLiteralExpression(node) || isMovableMark(node)) return true;
  if (ts.isPropertyAssignment(node)) return isInert(node.initializer);
  if (ts.isPrefixUnaryExpression(node)) return ts.isNumericLiteral(node.operand);
  if (ts.isArrayLiteralExpression(node)) return node.elements.every(isInert);
  return ts.isObjectLiteralExpression(node) && node.properties.every(isInert);
}

function definitionsIn(statement: ts.Statement): Definition['node'][] {
  if (ts.isFunctionDeclaration(statement)) return [statement];
  if (ts.isClassDeclaration(statement)) {
    const base = statement.heritageClauses?.[0].types[0].expression;
    return (!base || ts.isIdentifier(base)) && statement.members.every(isInert) ? [statement] : [];
  }
  if (!ts.isVariableStatement(statement) || !(statement.declarationList.flags & ts.NodeFlags.Const))
    return [];
  // A part counts as made once its first name is truthy, which a number or a string might never be.
  return statement.declarationList.declarations.filter(
    ({ name, initializer: value }) =>
      ts.isIdentifier(name) &&
      isInert(value!) &&
      !ts.isLiteralExpression(value!) &&
      !ts.isPrefixUnaryExpression(value!),
  );
}

/** Tells a function's own variable from a top-level one of the same name. */
function scopesOf(file: ts.SourceFile): ts.TypeChecker {
  const options = { allowJs: true, noLib: true, noResolve: true, types: [] };
  const host = { ...ts.createCompilerHost(options), getSourceFile: () => file };
  return ts.createProgram([file.fileName], options, host).getTypeChecker();
}

/** The parts of a script that its top level does not reach, except through a deferred function. Bases come first. */
export function lazyParts(file: ts.SourceFile): LazyPart[] {
  const definitions = new Map<string, Definition>();
  for (const node of file.statements.flatMap(definitionsIn).filter(fitsAComment)) {
    definitions.set(node.name!.getText(), { name: node.name!.getText(), node });
  }
  for (const statement of file.statements) {
    const owner = definitions.get(movableMarks(statement)[0]?.arguments[1]?.getText());
    if (owner && fitsAComment(statement)) owner.methods = statement;
  }
  const defining = new Set<ts.Node | undefined>(
    [...definitions.values()].flatMap((d) => [d.node, d.methods]),
  );

  const scopes = scopesOf(file);
  function reach(start: ts.Node, reached: Set<Definition>): Set<Definition> {
    const visit = (node: ts.Node): void => {
      if (defining.has(node) || isMovableMark(node)) return;
      if (!ts.isIdentifier(node)) return ts.forEachChild(node, visit);
      const definition = isVariable(node) && definitions.get(node.text);
      if (!definition || reached.has(definition)) return;
      const meant = scopes.resolveName(node.text, node, ts.SymbolFlags.Value, false)?.valueDeclaration;
      if (meant && ts.findAncestor(meant.parent, ts.isFunctionLike)) return;
      reached.add(definition);
      ts.forEachChild(definition.node, visit);
    };
    ts.forEachChild(start, visit);
    return reached;
  }

  const atBoot = reach(file, new Set());
  const needs = movableMarks(file).map((mark) => ({
    mark,
    reached: reach(mark.arguments[0], new Set(atBoot)),
  }));
  const parts = new Map<string, LazyPart>();
  for (const definition of definitions.values()) {
    const users = needs.filter(({ reached }) => reached.has(definition)).map(({ mark }) => mark);
    if (atBoot.has(definition) || users.length === 0) continue;
    const key = users.map((mark) => mark.pos).join();
    if (!parts.has(key)) parts.set(key, { definitions: [], users });
    parts.get(key)!.definitions.push(definition);
  }
  // Whatever needs a class needs its base, so the base's part has at least as many users.
  return withoutLateUsers([...parts.values()].sort((a, b) => b.users.length - a.users.length));
}

/** A function whose stand-in is in a part runs after one of that part's users, so what they all make is there. */
function withoutLateUsers(parts: LazyPart[]): LazyPart[] {
  const homes = new Map<ts.Node, LazyPart>();
  for (const part of parts) {
    const marks = part.definitions.flatMap(({ node, methods }) => movableMarks(methods ?? node));
    for (const mark of marks) homes.set(mark, part);
  }
  return parts.map((part) => {
    // The functions that can run while the part is not made.
    const early = new Set<ts.Node>();
    const isEarly = (mark: ts.CallExpression): boolean =>
      homes.get(mark)?.users.some((user) => early.has(user) && !part.users.includes(user)) ?? true;
    const all = parts.flatMap(({ users }) => users);
    for (let size = -1; size < early.size;) {
      size = early.size;
      for (const mark of all) if (isEarly(mark)) early.add(mark);
    }
    return { ...part, users: part.users.filter((user) => early.has(user)) };
  });
}
