// `Math`. The bundle is a closed world, so a member that nothing in it could replace is the engine's own.
import type { CallExpression, Identifier, MemberExpression, Property } from 'acorn';
import { constant } from '../ir/constants.ts';
import type { Value } from '../ir/ir.ts';
import type { Op } from '../ir/primitives.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import { isMember, isWritten, type Node, parentOf, type Script } from './script.ts';

const OF_ONE = new Map<string, Op>([
  ['floor', 'mathFloor'],
  ['ceil', 'mathCeil'],
  ['round', 'mathRound'],
  ['trunc', 'mathTrunc'],
  ['abs', 'mathAbs'],
  ['sign', 'mathSign'],
  ['sqrt', 'mathSqrt'],
]);

/** The members that a mention of `Math` may replace. Nothing means any. */
function replacedAt(math: Node): string[] | undefined {
  const user = parentOf(math);
  if (user.type === 'MemberExpression' && user.object === math) {
    const { name } = user.property as Identifier;
    if (user.computed) return isWritten(user) ? undefined : [];
    return name in Object.prototype ? undefined : isWritten(user) ? [name] : [];
  }
  if (user.type === 'VariableDeclarator' && user.id.type === 'ObjectPattern') return [];
  if (user.type !== 'CallExpression' || !isMember(user.callee, 'Object', 'assign')) return undefined;
  const [target, source, another] = user.arguments;
  const isDiscarded = /ExpressionStatement|SequenceExpression/.test(parentOf(user).type);
  if (target !== math || source?.type !== 'ObjectExpression' || another || !isDiscarded) return undefined;
  const keys = (source.properties as Property[]).map(({ key, computed }) =>
    computed ? undefined : (key as Identifier)?.name,
  );
  return keys.every((key) => key !== undefined) ? keys : undefined;
}

/** Tells whether a member of `Math` is sure to be the engine's own whenever a script runs. */
export function ownMathIn(script: Script): (name: string) => boolean {
  const replaced = new Set<string>();
  for (const node of script.allNodes()) {
    const name = node.type === 'Identifier' ? node.name : node.type === 'Literal' && node.value;
    const reference = node.type === 'Identifier' && script.referenceAt(node);
    if (reference && reference.resolved) continue;
    const names =
      name === 'Math'
        ? reference && replacedAt(node)
        : reference && /^(eval|Function)$/.test(name as string) && /Call|New/.test(parentOf(node).type)
          ? undefined
          : [];
    if (!names) return () => false;
    for (const one of names) replaced.add(one);
  }
  return (name) => !replaced.has(name);
}

function ownMember({ bindings, program }: Context, node: Node): string | undefined {
  if (!isMember(node, 'Math') || bindings.at(node.object as Identifier)) return undefined;
  const { name } = node.property as Identifier;
  return program.isOwnMath(name) ? name : undefined;
}

/** The value of `Math.PI` and its like. For any other member this gives nothing. */
export function mathConstant(context: Context, node: MemberExpression): Value | undefined {
  const value = Math[ownMember(context, node) as 'PI'];
  return typeof value === 'number' ? constant(value) : undefined;
}

/** A call of a function of `Math` that has a primitive. For any other call this gives nothing. */
export function mathCall(context: Context, { callee, arguments: nodes }: CallExpression): Value | undefined {
  const { builder } = context;
  const name = ownMember(context, callee);
  if (!name || nodes.some(({ type }) => type === 'SpreadElement')) return undefined;
  const valuesOf = (parts: Node[]): Value[] => parts.map((part) => expression(context, part));
  const [first] = nodes;
  if (name === 'floor' && nodes.length === 1 && first.type === 'BinaryExpression' && first.operator === '/')
    return builder.emit('floorDivide', ...valuesOf([first.left, first.right]));
  if (OF_ONE.has(name) && nodes.length === 1) return builder.emit(OF_ONE.get(name)!, ...valuesOf(nodes));
  if (name === 'imul' && nodes.length === 2)
    return builder.emit(
      'fromInt32',
      builder.emit('rawMultiply', ...valuesOf(nodes).map((value) => builder.emit('toInt32', value))),
    );
  if ((name !== 'min' && name !== 'max') || nodes.length < 2) return undefined;
  return valuesOf(nodes).reduce((best, value) =>
    builder.emit(name === 'min' ? 'mathMin' : 'mathMax', best, value),
  );
}
