import { keyOfWord } from '../ir/constants.ts';
import {
  applyReplacements,
  type Block,
  dominates,
  dominatorsOf,
  type Graph,
  type Instruction,
  type Loop,
  resolved,
  type Value,
} from '../ir/ir.ts';
import { primitive } from '../ir/primitives.ts';

function isInside(block: Block, loop: Loop): boolean {
  let around = block.loop;
  while (around && around !== loop) around = around.outer;
  return around === loop;
}

/** Moves a pure instruction before each loop that does not change its operands. */
function hoist(instruction: Instruction): void {
  const from = instruction.block;
  for (let loop = from.loop; loop; loop = loop.outer) {
    if (instruction.operands.some((one) => one.op !== 'constant' && isInside(one.block, loop))) break;
    instruction.block = loop.before;
  }
  if (instruction.block === from) return;
  from.instructions.splice(from.instructions.indexOf(instruction), 1);
  instruction.block.instructions.splice(-1, 0, instruction);
}

/** Works each pure operation out once, and outside loops where it can. */
export function share(graph: Graph): void {
  const dominators = dominatorsOf(graph);
  const numbers = new Map<Value, number>();
  const keyOf = (value: Value): string | number =>
    value.op === 'constant'
      ? `c${keyOfWord(value.word)}`
      : (numbers.get(value) ?? numbers.set(value, numbers.size).size - 1);
  const earlier = new Map<string, Instruction[]>();
  for (const block of graph.blocks) {
    for (const instruction of block.instructions.filter(
      ({ op }) => primitive(op).isPure || primitive(op).isCheck,
    )) {
      instruction.operands = instruction.operands.map(resolved);
      const key = [instruction.op, ...instruction.operands.map(keyOf)].join();
      const equals = earlier.get(key) ?? [];
      instruction.replacement = equals.find((other) => dominates(dominators, other.block, block));
      if (instruction.replacement) continue;
      if (primitive(instruction.op).isPure) hoist(instruction);
      earlier.set(key, [...equals, instruction]);
    }
  }
  applyReplacements(graph);
}
