// Calls and `new`. A call whose function is known is made directly, or inlined.
import type { CallExpression, Identifier, MemberExpression, NewExpression } from 'acorn';
import { constant, nameOf, raw } from '../ir/constants.ts';
import type { Value } from '../ir/ir.ts';
import { type Op, primitive, PRIMITIVES } from '../ir/primitives.ts';
import { passedOn } from './arguments.ts';
import type { Targets } from './builder.ts';
import type { Context } from './context.ts';
import { usesOfThis } from './eligibility.ts';
import { expression, member } from './expressions.ts';
import { inlineArrayMethod, inlineCallback, inlineFunction, isWorthInlining } from './inlining.ts';
import { arrayOf } from './literals.ts';
import { mathCall } from './math.ts';
import { type FunctionNode, isFunction, isMember, type Node } from './script.ts';
import { readVariable } from './variables.ts';

/** Whether any of a call's arguments is spread. */
export const hasSpread = (nodes: Node[]): boolean => nodes.some(({ type }) => type === 'SpreadElement');
const valuesOf = (context: Context, nodes: Node[]): Value[] => nodes.map((node) => expression(context, node));

/** The name of the method in `object.name`. */
const methodName = ({ computed, property }: MemberExpression): string =>
  computed ? '' : (property as Identifier).name;

/** The array must outlast the call, which reads its elements in place. A result may be one of them. */
function apply(
  { builder }: Context,
  op: 'apply' | 'applyNew',
  callee: Value,
  self: Value,
  list: Value,
): Value {
  const result = builder.emit(
    op,
    callee,
    self,
    Object.assign(builder.emit('found', list), { isPinned: true }),
  );
  return op === 'apply' ? builder.emit('borrow', result) : result;
}

/** Calls any value. */
export function callValue(
  context: Context,
  callee: Value,
  self: Value,
  { arguments: nodes }: CallExpression,
): Value {
  const { builder } = context;
  if (hasSpread(nodes)) return apply(context, 'apply', callee, self, arrayOf(context, nodes));
  return builder.emit('call', callee, self, ...valuesOf(context, nodes));
}

function construct(
  context: Context,
  callee: Value,
  newTarget: Value | undefined,
  { arguments: nodes }: CallExpression | NewExpression,
): Value {
  const { builder } = context;
  const given = passedOn(context, nodes);
  if (given) return builder.emit('constructWith', callee, newTarget ?? callee, ...given);
  if (hasSpread(nodes))
    return apply(context, 'applyNew', callee, newTarget ?? callee, arrayOf(context, nodes));
  const values = valuesOf(context, nodes);
  return newTarget
    ? builder.emit('construct', callee, newTarget, ...values)
    : builder.emit('new', callee, ...values);
}

/** The value of `new`. */
export const construction = (context: Context, node: NewExpression): Value =>
  construct(context, expression(context, node.callee), undefined, node);

/** A derived constructor is given `new.target` in place of `this`. */
function superCall(context: Context, node: CallExpression): Value {
  const [callee, newTarget] = context.given;
  const self = construct(context, context.builder.emit('parent', callee), newTarget, node);
  context.builder.write(context.self, self);
  return self;
}

/** The function that a name has, if its code can run with no function object: it is the one value of a top-level variable. */
export function topFunctionAt({ bindings }: Context, callee: Identifier): FunctionNode | undefined {
  const binding = bindings.at(callee);
  const node = binding?.isTop && (!binding.isVar || binding.isReadyAt(callee)) ? binding.value : undefined;
  return node && isFunction(node) && !needsItsObject(bindings.script, node) ? node : undefined;
}

/** An arrow keeps its `this` there, and a function that has a name of its own keeps that. */
export const needsItsObject = (script: Context['bindings']['script'], node: FunctionNode): boolean =>
  node.type === 'ArrowFunctionExpression'
    ? usesOfThis(script, node).length > 0
    : node.type === 'FunctionExpression' && Boolean(node.id);

function callKnown(
  context: Context,
  node: CallExpression,
  callee: FunctionNode,
  targets?: Targets,
): Value | undefined {
  const { builder, bindings, program } = context;
  const name = node.callee as Identifier;
  // This throws if it is too early.
  if (!bindings.script.isLibrary && !bindings.at(name)!.isReadyAt(name)) readVariable(context, name);
  const values = valuesOf(context, node.arguments);
  if (isWorthInlining(context, callee)) return inlineFunction(context, callee, values, targets);
  return builder.emit(
    'callDirectly',
    raw({ kind: 'code', function: program.numberOf(callee) }),
    constant(undefined),
    ...values,
  );
}

/** In the library, `$.name(...)` is the primitive of that name. See library/primitives.d.ts. */
function callPrimitive(context: Context, name: string, nodes: Node[], targets?: Targets): Value | undefined {
  const { builder } = context;
  if (name === 'original') return builder.emit('callOriginal', ...context.given);
  if (name === 'argumentCount')
    return context.callback ? context.given[3] : builder.emit('tag', context.given[3]);
  if (name === 'callBack' && context.callback)
    return inlineCallback(context, valuesOf(context, nodes.slice(2)), targets);
  const op = (name === 'callBack' ? 'call' : name) as Op;
  if (!(op in PRIMITIVES)) throw new Error(`the library uses $.${name}, which is no primitive`);
  const values = valuesOf(context, nodes);
  const [address, count] = context.given.slice(2);
  if (op === 'argument') values.unshift(address);
  if (op === 'passOn') values.push(address, count);
  if (op === 'apply') return apply(context, op, values[0], values[1], values[2]);
  if (!primitive(op).test) return builder.emit(op, ...values);
  if (!targets) return builder.outcome((ways) => builder.end(op, values, ...ways));
  builder.end(op, values, ...targets);
  return undefined;
}

/** A call's value. Given the targets of a condition, it may lead to them itself, and then gives nothing. */
export function call(context: Context, node: CallExpression, targets?: Targets): Value | undefined {
  const { callee, arguments: nodes } = node;
  if (callee.type === 'Super') return superCall(context, node);
  if (callee.type !== 'MemberExpression') {
    const known = callee.type === 'Identifier' && !hasSpread(nodes) && topFunctionAt(context, callee);
    return known && context.program.isCompiled(known)
      ? callKnown(context, node, known, targets)
      : callValue(context, expression(context, callee), constant(undefined), node);
  }
  const name = methodName(callee);
  if (context.bindings.script.isLibrary && isMember(callee, '$'))
    return callPrimitive(context, name, nodes, targets);
  if (name === 'push' && nodes.length === 1 && !hasSpread(nodes) && callee.object.type !== 'Super') {
    const list = expression(context, callee.object);
    const push = context.builder.emit('getPush', list, nameOf(name));
    return context.builder.emit('callPush', push, list, ...valuesOf(context, nodes));
  }
  return (
    mathCall(context, node) ??
    inlineArrayMethod(context, node, name) ??
    callValue(context, ...member(context, callee), node)
  );
}
