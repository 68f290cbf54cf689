// Templates, and sums of strings. Each joins all its parts at once.
import type { BinaryExpression, TemplateLiteral } from 'acorn';
import { constant } from '../ir/constants.ts';
import type { Value } from '../ir/ir.ts';
import type { Context } from './context.ts';
import { expression } from './expressions.ts';
import type { Node } from './script.ts';

/** The parts wait in the frame. */
const MAX_PARTS = 24;

const isSum = (node: Node): node is BinaryExpression =>
  node.type === 'BinaryExpression' && node.operator === '+';
const isText = (node: Node): boolean =>
  node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string');

/** A template's text. */
export function templateOf(context: Context, { quasis, expressions }: TemplateLiteral): Value {
  const { builder } = context;
  if (!expressions.length) return constant(quasis[0].value.cooked);
  const parts = quasis.flatMap(({ value: { cooked } }, index) => [
    ...(cooked ? [constant(cooked)] : []),
    ...(expressions[index] ? [builder.emit('toText', expression(context, expressions[index]))] : []),
  ]);
  return builder.emit('join', ...parts);
}

/** A sum of three or more terms whose first or second is written as a string. For any other this gives nothing. */
export function sumOfTexts(context: Context, node: BinaryExpression): Value | undefined {
  const terms: Node[] = [node];
  while (isSum(terms[0]) && terms.length < MAX_PARTS) terms.splice(0, 1, terms[0].left, terms[0].right);
  if (terms.length < 3 || !(isText(terms[0]) || (terms[1].type === 'Literal' && isText(terms[1]))))
    return undefined;
  const { builder } = context;
  return builder.emit('join', ...terms.map((term) => builder.emit('sumText', expression(context, term))));
}
