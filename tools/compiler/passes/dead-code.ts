import { type Graph, instructionsOf, type Value } from '../ir/ir.ts';
import { primitive } from '../ir/primitives.ts';

/** Drops each instruction that has no effect, and whose result nothing needs. */
export function removeDeadCode(graph: Graph): void {
  const needed = new Set<Value>(instructionsOf(graph).filter(({ op }) => !primitive(op).isSilent));
  for (const value of needed)
    if (value.op !== 'constant') for (const operand of value.operands) needed.add(operand);
  for (const block of graph.blocks) block.instructions = block.instructions.filter((one) => needed.has(one));
}
