// Builds a generator's body in place of a loop over it, with the loop's own body at each `yield`.
import type { CallExpression } from 'acorn';
import { constant } from '../ir/constants.ts';
import type { Value } from '../ir/ir.ts';
import { isArguments } from './arguments.ts';
import { hasSpread, topFunctionAt } from './calls.ts';
import type { Context } from './context.ts';
import { objectionToBody } from './eligibility.ts';
import { expression } from './expressions.ts';
import { hasRest, hasRoom, inlineFunction } from './inlining.ts';
import { childrenOf, contains, type FunctionNode, isFunction, type Node } from './script.ts';

/** Counts of syntax nodes: in the generator, and in all the copies of the loop. */
const MAX_NODES = 300;
const MAX_COPIED_NODES = 400;

/** In a generator that has been inlined, each `yield` is as long as what it leads to. */
const sizeOf = (context: Context, node: Node): number =>
  childrenOf(node).reduce(
    (sum, child) => sum + sizeOf(context, child),
    node.type === 'YieldExpression' ? (context.yieldNodes ?? 1) : 1,
  );

/**
 * The generator's bytecode must still run, so nothing in it may be marked for the linker. Leaving it early must only
 * close the loops that it is in.
 */
const isInTheWay = (node: Node, yields: Node[]): boolean =>
  isFunction(node) ||
  isArguments(node) ||
  (node.type === 'Literal' && Boolean(node.regex)) ||
  (node.type === 'YieldExpression' && node.delegate) ||
  node.type === 'TryStatement' ||
  (node.type === 'ArrayPattern' && yields.some((one) => contains(node, one)));

/** The top-level generator that an expression calls, if that can be inlined. */
export function generatorCalled(context: Context, source: Node, yieldNodes = 1): FunctionNode | undefined {
  const { bindings, callers } = context;
  if (source.type !== 'CallExpression' || source.callee.type !== 'Identifier') return undefined;
  const node = topFunctionAt(context, source.callee);
  if (!node?.generator || node.async) return undefined;
  const nodes = bindings.script.nodesOf(node);
  const yields = nodes.filter(({ type }) => type === 'YieldExpression');
  const isSmall = nodes.length <= MAX_NODES && yields.length * yieldNodes <= MAX_COPIED_NODES;
  if (!isSmall || !hasRoom(context) || callers.functions.includes(node)) return undefined;
  const isUnusual =
    hasRest(node) ||
    hasSpread(source.arguments) ||
    nodes.some((one) => isInTheWay(one, yields)) ||
    objectionToBody(bindings.script, node);
  return isUnusual ? undefined : node;
}

/** What takes the values of something that is gone through. */
export interface Consumer {
  /** The syntax that `takeOne` builds, if any. */
  node?: Node;
  /** Builds the use of all of an iterable's values. */
  takeAll(iterable: Value): void;
  /** Builds the use of one. Leaving early must pass `exits`, which are those of the generator. */
  takeOne(value: Value, exits: Context['exits']): void;
}

/** Builds the going through of an expression's value. */
export function goThrough(context: Context, source: Node, { node, takeAll, takeOne }: Consumer): void {
  const { builder } = context;
  const yieldNodes = node ? sizeOf(context, node) : 1;
  const generator = !builder.isSpare && generatorCalled(context, source, yieldNodes);
  if (!generator) return takeAll(expression(context, source));
  const { callee, arguments: nodes } = source as CallExpression;
  const [made, ...values] = [callee, ...nodes].map((one) => expression(context, one));
  const siteLines = builder.lines;
  const onYield = (value: Value, exits: Context['exits']): void => {
    const { lines } = builder;
    builder.lines = siteLines;
    takeOne(
      value,
      exits.filter((exit) => 'cleanUp' in exit),
    );
    builder.lines = lines;
  };
  builder.choose(
    (targets) => builder.end('same', [builder.emit('isPlainGenerator', made), constant(true)], ...targets),
    () => inlineFunction({ ...context, onYield, yieldNodes }, generator, values),
    () => {
      builder.isSpare = true;
      takeAll(builder.emit('call', made, constant(undefined), ...values));
      builder.isSpare = false;
    },
  );
}
