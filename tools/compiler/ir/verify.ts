import { dominates, dominatorsOf, type Graph, type Instruction, instructionsOf } from './ir.ts';
import { primitive } from './primitives.ts';
import { print } from './print.ts';

/** Throws if a function in SSA form is not well made. That is a fault of the compiler. */
export function verify(graph: Graph): void {
  const dominators = dominatorsOf(graph);
  const order = new Map(instructionsOf(graph).map((instruction, index) => [instruction, index]));
  const check = (holds: unknown, { op }: Instruction, what: string): void => {
    if (!holds) throw new Error(`${op} ${what}, in:\n${print(graph)}`);
  };
  for (const block of graph.blocks) {
    block.instructions.forEach((instruction, index) => {
      const { op, operands } = instruction;
      const isLast = index === block.instructions.length - 1;
      check(instruction.block === block, instruction, 'names another block');
      check(
        primitive(op).successors === (isLast ? block.successors.length : undefined),
        instruction,
        'ends no block',
      );
      if (op === 'phi') check(operands.length === block.predecessors.length, instruction, 'lacks an operand');
      operands.forEach((operand, at) => {
        if (operand.op === 'constant') return;
        const isEarlier = op === 'phi' ? order.has(operand) : order.get(operand)! < order.get(instruction)!;
        const user = op === 'phi' ? block.predecessors[at] : block;
        check(
          isEarlier && dominates(dominators, operand.block, user),
          instruction,
          'uses what may not have been made',
        );
      });
    });
    for (const successor of block.successors)
      check(
        successor.predecessors.includes(block),
        block.instructions.at(-1)!,
        'leads where it is not expected',
      );
  }
}
