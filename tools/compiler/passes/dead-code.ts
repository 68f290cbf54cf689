import { type Graph, type Instruction, instructionsOf, type Value } from '../ir/ir.ts';
import { primitive } from '../ir/primitives.ts';
import { isWithin, Type } from '../ir/types.ts';

function isSilent({ op, operands }: Instruction): boolean {
  const { isSilent, converts } = primitive(op);
  return (
    isSilent ?? Boolean(converts && operands.every(({ type }) => isWithin(type, Type.Number | Type.Raw)))
  );
}

/** Drops each instruction that has no effect, and whose result nothing needs. */
export function removeDeadCode(graph: Graph): void {
  const needed = new Set<Value>(instructionsOf(graph).filter((one) => !isSilent(one)));
  for (const value of needed)
    if (value.op !== 'constant') for (const operand of value.operands) needed.add(operand);
  for (const block of graph.blocks) block.instructions = block.instructions.filter((one) => needed.has(one));
}
