import {
  type Block,
  type Graph,
  type Instruction,
  removeEdge,
  removeUnreachable,
  resolved,
} from '../ir/ir.ts';
import { primitive } from '../ir/primitives.ts';
import { inferTypes } from './infer-types.ts';
import { type Make, RULES } from './rules.ts';
import { removeTrivialPhis } from './ssa.ts';

/** Types get better with each round, and after this many there is little to gain. */
const MAX_ROUNDS = 4;

/** Whether anything changed that a further round could use. */
function simplifyBlock(block: Block): boolean {
  const instructions: Instruction[] = [];
  let hasChanged = false;

  function visit(instruction: Instruction): void {
    const make: Make = (op, ...operands) => {
      const { type } = primitive(op);
      const made = {
        ...instruction,
        op,
        operands,
        type: typeof type === 'function' ? type(operands.map((one) => one.type)) : type,
      };
      visit(made);
      return resolved(made);
    };
    const outcome = RULES[instruction.op]?.(
      (instruction.operands = instruction.operands.map(resolved)),
      make,
    );
    if (typeof outcome === 'boolean') {
      removeEdge(block, outcome ? 1 : 0);
      instructions.push({ ...instruction, op: 'jump', operands: [] });
      hasChanged = true;
    } else if (outcome) {
      instruction.replacement = outcome;
      hasChanged ||= outcome.op === 'constant' || outcome.type !== instruction.type;
    } else {
      instructions.push(instruction);
    }
  }

  block.instructions.forEach(visit);
  block.instructions = instructions;
  return hasChanged;
}

/** Applies the rules, and drops the branches that cannot be taken. It leaves the types right. */
export function simplify(graph: Graph): void {
  inferTypes(graph);
  for (let round = 0, hasChanged = true; hasChanged && round < MAX_ROUNDS; round++) {
    hasChanged = graph.blocks.map(simplifyBlock).includes(true);
    removeUnreachable(graph);
    removeTrivialPhis(graph);
    inferTypes(graph);
  }
}
