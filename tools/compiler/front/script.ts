// A parsed script, with what each name in it refers to.
import * as acorn from 'acorn';
import { analyze, type Reference, type Scope, type ScopeManager } from 'eslint-scope';

/** Any node of the syntax tree. */
export type Node = acorn.AnyNode;
/** A function of any kind. */
export type FunctionNode =
  acorn.FunctionDeclaration | acorn.FunctionExpression | acorn.ArrowFunctionExpression;

/** The parameter of the function in which a blob has its bundle. That function runs once. */
const START_PARAMETER = 'PICOGAME_START';

const parents = new WeakMap<Node, Node>();

/** The node that a node is part of. The script itself has none. */
export const parentOf = (node: Node): Node => parents.get(node)!;

/** Whether a node is a function. */
export const isFunction = (node: Node): node is FunctionNode => node.type.includes('Function');

/** Whether a node lies within another's text. */
export const contains = (outer: Node, inner: Node): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

/** Whether a node is a loop. */
export const isLoop = ({ type }: Node): boolean => /^(For|While|DoWhile)/.test(type);

/** Whether a node is `object.name`, for a variable called `object`. */
export const isMember = (node: Node, object: string, name?: string): node is acorn.MemberExpression =>
  node.type === 'MemberExpression' &&
  !node.computed &&
  (node.object as acorn.Identifier).name === object &&
  (name === undefined || (node.property as acorn.Identifier).name === name);

/** Whether a member is assigned to, or deleted. */
export function isWritten(member: Node): boolean {
  const user = parentOf(member);
  return (
    ('left' in user && user.left === member && !/Binary|Logical/.test(user.type)) ||
    /Update|ArrayPattern|Rest/.test(user.type) ||
    (user.type === 'UnaryExpression' && user.operator === 'delete') ||
    (user.type === 'Property' && user.value === member && parentOf(user).type === 'ObjectPattern')
  );
}

/** The nodes that a node is made of. */
export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const member of Object.values(node)) {
    if (typeof member !== 'object') continue;
    if (member?.type) children.push(member);
    else if (Array.isArray(member)) for (const one of member) if (one?.type) children.push(one);
  }
  return children;
}

/** The innermost function around a node, if there is one. */
export function functionAround(node: Node): FunctionNode | undefined {
  do node = parentOf(node);
  while (node && !isFunction(node));
  return node;
}

/** The function whose `this` a node has. */
export function ownerOfThis(node: Node): FunctionNode | undefined {
  const around = functionAround(node);
  return around?.type === 'ArrowFunctionExpression' ? ownerOfThis(around) : around;
}

/** A script of ES2017. */
export class Script {
  readonly tree: acorn.Program;
  /** In the order in which they start. */
  readonly functions: FunctionNode[] = [];
  /** In a blob, the block that has the bundle. */
  readonly bundle?: acorn.BlockStatement;
  private readonly scopes: ScopeManager;
  private readonly references = new Map<unknown, Reference>();
  private readonly ownNodes = new Map<Node | undefined, Node[]>();

  /** The library is a module, so that its functions are variables like those of a bundle. */
  constructor(
    readonly text: string,
    readonly isLibrary = false,
  ) {
    const sourceType = isLibrary ? 'module' : 'script';
    this.tree = acorn.parse(text, { ecmaVersion: 2021, sourceType, ranges: true, locations: true });
    this.scopes = analyze(this.tree as never, { ecmaVersion: 2020, sourceType, optimistic: true });
    for (const { references } of this.scopes.scopes)
      for (const one of references) this.references.set(one.identifier, one);
    this.ownNodes.set(undefined, []);
    this.index(this.tree, this.ownNodes.get(undefined)!);
    const start = this.functions.find(
      ({ params: [first] }) => first?.type === 'Identifier' && first.name === START_PARAMETER,
    );
    if (start) this.bundle = childrenOf(start.body).find((node) => node.type === 'TryStatement')?.block;
  }

  /** What a use of a name refers to. */
  referenceAt(identifier: acorn.Identifier): Reference {
    return this.references.get(identifier)!;
  }

  /** The scope that a node opens, if any. A function's own is the inner one. */
  scopeOf(node: Node): Scope | undefined {
    return this.scopes.acquire(node as never, true) ?? undefined;
  }

  /** The nodes of a function that are in no inner function, with the inner functions themselves. */
  nodesOf(node: FunctionNode): Node[] {
    return this.ownNodes.get(node)!;
  }

  /** Every node, in no order. */
  allNodes(): Node[] {
    return [...this.ownNodes.values()].flat();
  }

  private index(node: Node, nodes: Node[]): void {
    nodes.push(node);
    if (isFunction(node)) {
      this.functions.push(node);
      this.ownNodes.set(node, (nodes = []));
    }
    for (const child of childrenOf(node)) {
      parents.set(child, node);
      this.index(child, nodes);
    }
  }
}
