// Expressions whose value only chooses the way on.
import type { BinaryExpression } from 'acorn';
import { constant } from '../ir/constants.ts';
import { newBlock, type Value } from '../ir/ir.ts';
import type { Op } from '../ir/primitives.ts';
import type { Targets } from './builder.ts';
import { call } from './calls.ts';
import type { Context } from './context.ts';
import { discard, expression } from './expressions.ts';
import type { Node } from './script.ts';

const TESTS: Partial<Record<BinaryExpression['operator'], Op>> = {
  '===': 'strictEqual',
  '!==': 'strictEqual',
  '==': 'looseEqual',
  '!=': 'looseEqual',
  '<': 'less',
  '<=': 'lessOrEqual',
  '>': 'greater',
  '>=': 'greaterOrEqual',
  instanceof: 'instanceOf',
  in: 'has',
};

/** Whether an expression's value is how a test comes out. */
export const isTest = (node: Node): boolean =>
  node.type === 'BinaryExpression'
    ? node.operator in TESTS
    : node.type === 'UnaryExpression' && node.operator === '!';

const isNullish = (value: Value): boolean => value.op === 'constant' && (value.literal ?? null) === null;

function comparison(context: Context, node: BinaryExpression, targets: Targets): void {
  const { builder } = context;
  const [op, operands] = [
    TESTS[node.operator]!,
    [expression(context, node.left), expression(context, node.right)],
  ];
  const [yes, no] = node.operator.startsWith('!') ? targets.toReversed() : targets;
  if (op !== 'looseEqual' || !operands.some(isNullish)) return builder.end(op, operands, yes, no);
  const [value, further] = [operands[Number(isNullish(operands[0]))], newBlock()];
  builder.end('same', [value, constant(undefined)], yes, further);
  builder.start(further);
  builder.end('same', [value, constant(null)], yes, no);
}

/** Goes on to the first target if an expression is truthy, and else to the second. */
export function condition(context: Context, node: Node, targets: Targets): void {
  const { builder } = context;
  const [[yes, no], further] = [targets, newBlock()];
  if (node.type === 'UnaryExpression' && node.operator === '!')
    return condition(context, node.argument, [no, yes]);
  if (node.type === 'BinaryExpression' && isTest(node)) return comparison(context, node, targets);
  if (node.type === 'LogicalExpression' && node.operator !== '??') {
    condition(context, node.left, node.operator === '&&' ? [further, no] : [yes, further]);
    builder.start(further);
    return condition(context, node.right, targets);
  }
  if (node.type === 'ConditionalExpression') {
    const branch = (part: Node) => () => condition(context, part, targets);
    return builder.choose(
      (ways) => condition(context, node.test, ways),
      branch(node.consequent),
      branch(node.alternate),
    );
  }
  if (node.type === 'SequenceExpression') {
    for (const part of node.expressions.slice(0, -1)) discard(context, part);
    return condition(context, node.expressions.at(-1)!, targets);
  }
  const value = node.type === 'CallExpression' ? call(context, node, targets) : expression(context, node);
  if (value) builder.end('truthy', [value], yes, no);
}
