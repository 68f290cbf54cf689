import { constant, keyOfWord } from '../ir/constants.ts';
import {
  applyReplacements,
  type Block,
  type Graph,
  type Instruction,
  type Local,
  resolved,
  type Value,
} from '../ir/ir.ts';
import { Type } from '../ir/types.ts';

const areSame = (a: Value, b: Value): boolean =>
  a === b || (a.op === 'constant' && b.op === 'constant' && keyOfWord(a.word) === keyOfWord(b.word));

/** Replaces each phi that has only one value. */
export function removeTrivialPhis(graph: Graph): void {
  const phis = graph.blocks.flatMap((block) => block.instructions.filter(({ op }) => op === 'phi'));
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const phi of phis) {
      if (phi.replacement) continue;
      const [first = constant(undefined), ...others] = phi.operands
        .map(resolved)
        .filter((one) => one !== phi);
      if (!others.every((other) => areSame(other, first))) continue;
      phi.replacement = first;
      hasChanged = true;
    }
  }
  applyReplacements(graph);
}

/** Turns the reads and writes of local variables into values and phis. */
export function toSsa(graph: Graph): void {
  const atEnd = new Map(graph.blocks.map((block) => [block, new Map<Local, Value>()]));
  const atStart = new Map(graph.blocks.map((block) => [block, new Map<Local, Value>()]));
  const phis: [Instruction, Local][] = [];

  function valueAtStart(block: Block, local: Local): Value {
    while (block.predecessors.length === 1) {
      block = block.predecessors[0];
      const written = atEnd.get(block)!.get(local);
      if (written) return written;
    }
    const known = atStart.get(block)!;
    if (!known.has(local)) {
      const phi: Instruction = { op: 'phi', operands: [], type: Type.None, block, lines: [] };
      known.set(local, phi);
      phis.push([phi, local]);
    }
    return known.get(local)!;
  }

  const unwritten: Instruction[] = [];
  for (const block of graph.blocks) {
    const current = atEnd.get(block)!;
    block.instructions = block.instructions.filter((instruction) => {
      const { op, local, operands } = instruction;
      if (!local || local.isInFrame) return true;
      if (op === 'write') current.set(local, operands[0]);
      else if (!(instruction.replacement = current.get(local))) unwritten.push(instruction);
      return false;
    });
  }
  for (const read of unwritten) read.replacement = valueAtStart(read.block, read.local!);
  // The list grows on the way.
  for (const [phi, local] of phis) {
    phi.operands = phi.block.predecessors.map(
      (block) => atEnd.get(block)!.get(local) ?? valueAtStart(block, local),
    );
    phi.block.instructions.unshift(phi);
  }
  removeTrivialPhis(graph);
}
