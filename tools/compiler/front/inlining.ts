// Builds a function's body in place of a call of it.
import type { ArrowFunctionExpression, BlockStatement, CallExpression, MemberExpression } from 'acorn';
import { constant, nameOf } from '../ir/constants.ts';
import { newBlock, type Value } from '../ir/ir.ts';
import { isArguments } from './arguments.ts';
import type { Targets } from './builder.ts';
import { callValue, topFunctionAt } from './calls.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { functionBody } from './functions.ts';
import { generatorCalled } from './generators.ts';
import { type FunctionNode, isFunction, isLoop, type Node } from './script.ts';

/** Counts of syntax nodes: a function that is smaller than a call of it, and the most that is inlined in busy code. */
const TINY_NODES = 14;
const SMALL_NODES = 70;
/**
 * Counts of instructions in the caller: from the first on only tiny functions are inlined, and from the second
 * nothing. Outside a loop the first is lower.
 */
const LONG_INSTRUCTIONS = 400;
const FULL_INSTRUCTIONS = 2500;
const MAX_DEPTH = 4;

/** Whether the function that is being built may grow by inlining. */
export const hasRoom = ({ builder, callers }: Context): boolean =>
  builder.size < FULL_INSTRUCTIONS && callers.functions.length <= MAX_DEPTH;
/** Whether a function has a rest parameter. */
export const hasRest = ({ params }: FunctionNode): boolean => params.at(-1)?.type === 'RestElement';

/** Whether a node calls a top-level function that has a loop. Beside that, one more call costs little. */
function callsLoop(context: Context, node: Node): boolean {
  const callee =
    node.type === 'CallExpression' &&
    node.callee.type === 'Identifier' &&
    topFunctionAt(context, node.callee);
  return Boolean(callee && context.bindings.script.nodesOf(callee).some(isLoop));
}

/**
 * Whether to inline a top-level function. One that makes closures would need its own scope around them, and one that
 * throws is mostly a message. One that spreads a generator is as long as that.
 */
export function isWorthInlining(context: Context, callee: FunctionNode): boolean {
  const nodes = context.bindings.script.nodesOf(callee);
  if (!hasRoom(context) || hasRest(callee) || context.callers.functions.includes(callee)) return false;
  const { loop, graph, size } = context.builder;
  const isBusy = loop
    ? size < LONG_INSTRUCTIONS
    : graph.isBusy && size < LONG_INSTRUCTIONS / 4 && context.callers.functions.length === 1;
  if (nodes.length > (isBusy ? SMALL_NODES : TINY_NODES)) return false;
  return !nodes.some(
    (node) =>
      isFunction(node) ||
      isLoop(node) ||
      isArguments(node) ||
      (nodes.length > TINY_NODES && callsLoop(context, node)) ||
      /Try|Throw/.test(node.type) ||
      (node.type === 'SpreadElement' && generatorCalled(context, node.argument)),
  );
}

/** `around` is the context in which the function was written, and `site` that of the call. */
function inline(
  site: Context,
  around: Context,
  callee: FunctionNode,
  values: Value[],
  targets?: Targets,
  body?: Node[],
): Value | undefined {
  const { builder } = site;
  const [{ lines }, result, after] = [builder, builder.local(), newBlock()];
  const finish = (value: Value): void => {
    if (targets) return builder.end('truthy', [value], ...targets);
    builder.write(result, value);
    builder.jump(after);
  };
  const callers = { lines, functions: [...site.callers.functions, callee] };
  functionBody(
    { ...around, callers, exits: [], finish, targets },
    callee,
    (index) => values[index] ?? constant(undefined),
    body,
  );
  builder.lines = lines;
  if (targets) return undefined;
  builder.start(after);
  return builder.read(result);
}

/** Inlines a top-level function. */
export function inlineFunction(
  site: Context,
  callee: FunctionNode,
  values: Value[],
  targets?: Targets,
): Value | undefined {
  const around = {
    ...site,
    variables: undefined,
    callback: undefined,
    self: site.builder.local(constant(undefined)),
  };
  return inline(site, around, callee, values, targets);
}

/** Within a method of the library that has been inlined, inlines the arrow that it was given. */
export function inlineCallback(site: Context, values: Value[], targets?: Targets): Value | undefined {
  return inline(site, site.callback!.context, site.callback!.node, values, targets);
}

/**
 * `list.map((x) => ...)` and the like become a loop with the arrow's body in it, for when the list is a plain array. That
 * is what the first statement of the library's method checks, so it is left out. For any other call this gives nothing.
 */
export function inlineArrayMethod(context: Context, node: CallExpression, name: string): Value | undefined {
  const { builder, program } = context;
  const [{ object }, [first, ...others], method] = [
    node.callee as MemberExpression,
    node.arguments,
    program.arrayMethod(name),
  ];
  if (!method || !hasRoom(context) || object.type === 'Super' || first?.type !== 'ArrowFunctionExpression')
    return undefined;
  if (!program.isCompiled(first) || hasRest(first) || others.some(({ type }) => type === 'SpreadElement'))
    return undefined;
  const list = expression(context, object);
  const inlined = (): Value => {
    const values = [constant(undefined), ...others.map((one) => expression(context, one))];
    const callback = { node: first as ArrowFunctionExpression, context };
    const given = context.given.with(3, constant(values.length));
    const around = {
      ...context,
      bindings: program.library,
      variables: undefined,
      self: builder.local(list),
      given,
      callback,
    };
    return inline(context, around, method, values, undefined, (method.body as BlockStatement).body.slice(1))!;
  };
  const called = (): Value => callValue(context, builder.emit('getMethod', list, nameOf(name)), list, node);
  return builder.select((targets) => builder.end('isPlainArray', [list], ...targets), inlined, called);
}
