import {
  applyReplacements,
  type Graph,
  type Instruction,
  instructionsOf,
  resolved,
  type Value,
} from '../ir/ir.ts';
import type { Op } from '../ir/primitives.ts';

const READS: Op[] = ['get', 'getEither', 'getMethod'];
/** An `object` has its list of names and a flag before its values. */
const FIRST_VALUE = 2;

function textsOf(value: Value): string[] {
  if (value.op !== 'constant' || typeof value.word === 'number') return [];
  return value.word.kind === 'names' ? value.word.texts : value.word.kind === 'name' ? [value.word.text] : [];
}

/** The value that an object literal was made with, if a use of it only reads that. */
function valueRead(object: Instruction, { op, operands }: Instruction): Value | undefined {
  const index = READS.includes(op) ? textsOf(object.operands[0]).indexOf(textsOf(operands[1])[0]) : -1;
  return index < 0 ? undefined : object.operands[FIRST_VALUE + index];
}

/**
 * Reads a property of an object literal from the value that it was made with, as long as nothing else can have had the
 * object. A literal that is only read is then dead code. It gives whether it changed anything.
 */
export function forwardProperties(graph: Graph): boolean {
  const users = new Map<Value, Instruction[]>();
  for (const instruction of instructionsOf(graph)) {
    // A phi at a loop's head comes before the literal, and has that of an earlier round.
    for (const operand of instruction.operands) users.get(operand)?.push(instruction);
    if (instruction.op === 'object') users.set(instruction, []);
  }
  let hasChanged = false;
  for (const [object, uses] of users as Map<Instruction, Instruction[]>) {
    const isOnlyRead = uses.every((use) => valueRead(object, use));
    for (const use of uses) {
      const value = valueRead(object, use);
      // In a further loop, a use that comes later may have run already.
      if (!value || (!isOnlyRead && use.block.loop !== object.block.loop)) break;
      use.replacement = resolved(value);
      hasChanged = true;
    }
  }
  applyReplacements(graph);
  return hasChanged;
}
