import { type Block, type Graph, type Instruction, phisOf, type Value } from '../ir/ir.ts';

/** For each of `values`, those others that are needed at some time when it is. */
export function conflictsOf(graph: Graph, values: Set<Value>): Map<Value, Set<Value>> {
  const neededAtStart = new Map(graph.blocks.map((block) => [block, new Set<Value>()]));
  const phis = new Map(graph.blocks.map((block) => [block, phisOf(block)]));

  /** Walks a block from its end, and gives what is needed at its start. A phi's operand is needed by its predecessor. */
  function walk(block: Block, onMade?: (made: Instruction, needed: Set<Value>) => void): Set<Value> {
    const needed = new Set<Value>();
    const need = (value: Value): unknown => values.has(value) && needed.add(value);
    for (const successor of block.successors) {
      neededAtStart.get(successor)!.forEach(need);
      for (const phi of phis.get(successor)!) need(phi.operands[successor.predecessors.indexOf(block)]);
    }
    for (const instruction of block.instructions.toReversed()) {
      if (values.has(instruction)) onMade?.(instruction, needed);
      if (instruction.op === 'phi') continue;
      needed.delete(instruction);
      instruction.operands.forEach(need);
    }
    for (const phi of phis.get(block)!) needed.delete(phi);
    return needed;
  }

  const hasLoops = graph.blocks.some(({ loop }) => loop);
  for (let hasGrown = true; hasGrown; hasGrown &&= hasLoops) {
    hasGrown = false;
    for (const block of graph.blocks.toReversed()) {
      const needed = walk(block);
      hasGrown ||= needed.size > neededAtStart.get(block)!.size;
      neededAtStart.set(block, needed);
    }
  }

  const conflicts = new Map([...values].map((value) => [value, new Set<Value>()]));
  for (const block of graph.blocks) {
    walk(block, (made, needed) => {
      for (const other of needed) {
        if (other === made) continue;
        conflicts.get(made)!.add(other);
        conflicts.get(other)!.add(made);
      }
    });
  }
  return conflicts;
}
