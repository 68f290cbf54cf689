// `arguments`, where a function only spreads it or asks for its length. Nothing can then tell it from an array.
import type { Value } from '../ir/ir.ts';
import type { Context } from './context.ts';
import { functionAround, type FunctionNode, isMember, isWritten, type Node, parentOf } from './script.ts';

/** Whether a node is the word `arguments`. In strict code nothing else has that name. */
export const isArguments = (node: Node): boolean => node.type === 'Identifier' && node.name === 'arguments';

/** Whether a use of `arguments` is one that compiled code can make. */
export function isPlainUse(use: Node, owner: FunctionNode): boolean {
  const user = parentOf(use);
  const isLength = isMember(user, 'arguments', 'length') && !isWritten(user);
  return functionAround(use) === owner && (isLength || user.type === 'SpreadElement');
}

/** The address and the count of a function's own arguments, if they are all that a call passes on. */
export function passedOn({ given }: Context, [first, another]: Node[]): Value[] | undefined {
  return !another && first?.type === 'SpreadElement' && isArguments(first.argument)
    ? given.slice(2)
    : undefined;
}
