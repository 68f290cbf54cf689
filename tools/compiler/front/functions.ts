// A whole function: what it is given, its parameters and its body.
import { constant, raw } from '../ir/constants.ts';
import type { Graph, Value } from '../ir/ir.ts';
import type { Bindings } from './bindings.ts';
import { Builder } from './builder.ts';
import { needsItsObject } from './calls.ts';
import { atLineOf, type Context, type Program } from './context.ts';
import { isConstructor } from './eligibility.ts';
import { assign } from './patterns.ts';
import { type FunctionNode, type Node, parentOf } from './script.ts';
import { returnValue, statements } from './statements.ts';
import { enterScope } from './variables.ts';

/** A function's entry counts as its first statement, since the line of its head may be one that runs once. */
const startOf = ({ body }: FunctionNode): Node => (body.type === 'BlockStatement' && body.body[0]) || body;

/** Builds a function's parameters and its body, or only some of the body's statements. */
export function functionBody(
  outer: Context,
  node: FunctionNode,
  argumentAt: (index: number) => Value,
  only?: Node[],
): void {
  const declared = outer.bindings.of(outer.bindings.script.scopeOf(node));
  const parameters = declared.filter(({ variable }) => variable.defs[0].type === 'Parameter');
  const others = declared.filter((binding) => !parameters.includes(binding));
  // A closure in a default value must not see the body's variables.
  const arePlain = node.params.every(({ type }) => type === 'Identifier');
  atLineOf(outer, startOf(node));
  let context = enterScope(outer, arePlain ? declared : parameters);
  node.params.forEach((one, index) =>
    assign(context, one.type === 'RestElement' ? one.argument : one, () => argumentAt(index), true),
  );
  if (!arePlain) context = enterScope(context, others);
  if (node.body.type !== 'BlockStatement') return returnValue(context, node.body);
  statements(context, only ?? node.body.body);
  context.finish(constant(undefined));
}

/** Whether a function is written at the bundle's top level, and so has that scope around it whoever calls it. */
function isAtTop({ script }: Bindings, node: FunctionNode): boolean {
  const statement =
    node.type === 'FunctionDeclaration'
      ? node
      : parentOf(node).type === 'VariableDeclarator' && parentOf(parentOf(node));
  return (
    script.isLibrary || (statement && parentOf(statement) === script.bundle && !needsItsObject(script, node))
  );
}

/** The IR of a function. */
export function buildFunction(program: Program, bindings: Bindings, node: FunctionNode): Graph {
  const builder = new Builder();
  builder.graph.isBusy = bindings.script.isLibrary || bindings.guesses.isBusy(node);
  builder.lines = [bindings.script.isLibrary ? 0 : startOf(node).loc!.start.line];
  const given = (['callee', 'self', 'argumentsAddress', 'argumentCount'] as const).map((op) =>
    builder.emit(op),
  );
  const [callee, givenSelf, address, count] = given;
  const parameters = node.params.map(({ type }, index) =>
    type === 'RestElement' ? undefined : builder.emit('parameter', raw(index)),
  );
  const argumentAt = (index: number): Value =>
    parameters[index] ?? builder.emit('rest', raw(index), count, address);

  const outerScope = isAtTop(bindings, node)
    ? builder.emit('topScope')
    : Object.assign(builder.emit('scopeOf', callee), { isPinned: true });
  const isArrow = node.type === 'ArrowFunctionExpression';
  const self = builder.local(
    isArrow ? builder.emit('loadFixed', builder.emit('selfSlotOf', callee)) : givenSelf,
  );
  const finish = (result: Value): void =>
    builder.end('return', [isConstructor(node) ? builder.read(self) : result]);
  const callers = { lines: [], functions: [node] };
  functionBody(
    {
      program,
      builder,
      bindings,
      callers,
      outerScope,
      scope: builder.local(outerScope),
      self,
      given,
      exits: [],
      finish,
    },
    node,
    argumentAt,
  );
  return builder.graph;
}
