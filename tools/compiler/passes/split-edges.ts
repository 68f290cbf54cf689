import { type Graph, newBlock, phisOf } from '../ir/ir.ts';
import { Type } from '../ir/types.ts';

/** Gives a block of its own to each edge from a test to a phi, for the moves that the phi needs. */
export function splitEdges(graph: Graph): void {
  graph.blocks = graph.blocks.flatMap((from) => {
    const added = from.successors.flatMap((to, index) => {
      if (from.successors.length < 2 || !phisOf(to).length) return [];
      const block = { ...newBlock(from.loop), predecessors: [from], successors: [to] };
      block.instructions.push({ op: 'jump', operands: [], type: Type.None, block, lines: [] });
      from.successors[index] = to.predecessors[to.predecessors.indexOf(from)] = block;
      return [block];
    });
    return [from, ...added];
  });
}
