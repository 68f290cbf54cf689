// Readies the reads and writes of typed arrays in busy code, so that each checks as little as it can.
import { ObjectKind } from '../../../firmware/compiled-format.ts';
import { raw } from '../ir/constants.ts';
import { type Graph, type Instruction, instructionsOf, type Value } from '../ir/ir.ts';
import { Type } from '../ir/types.ts';

/** The engine's numbers for the types of element whose values fit a word, and for the one that is hard to write. */
const LAST_INTEGER_TYPE = 5;
const CLAMPED_TYPE = 2;

function isWorthOpening({ op, expects, operands: [array, index, value] }: Instruction): boolean {
  if ((op !== 'getElement' && op !== 'setElement') || !expects || expects < ObjectKind.Typed) return false;
  const type = (expects - ObjectKind.Typed) & 15;
  if (value && (type === CLAMPED_TYPE || !(value.type & Type.Integer))) return false;
  return type <= LAST_INTEGER_TYPE && Boolean(array.type & Type.Object && index.type & Type.Integer);
}

/**
 * Gives each such access a last operand, `openTyped`, which checks the array's kind. That is pure, so it is then shared
 * and taken out of loops. A read whose value is only wanted as 32 bits becomes `getBits`, and a write of 32 bits `setBits`.
 */
export function openTypedArrays(graph: Graph): void {
  const uses = new Map<Value, number>();
  for (const { operands } of instructionsOf(graph))
    for (const one of operands) uses.set(one, (uses.get(one) ?? 0) + 1);

  for (const block of graph.blocks.filter(({ loop }) => loop || graph.isBusy)) {
    const instructions: Instruction[] = [];
    block.instructions.forEach((access, index) => {
      if (!isWorthOpening(access)) return void instructions.push(access);
      const [array, key, value] = access.operands;
      // A check cannot leave a loop, and a mark is no array.
      const unchecked = array.op === 'checkInitialized' ? array.operands[0] : array;
      const opened: Instruction = {
        ...access,
        op: 'openTyped',
        type: Type.Raw,
        operands: [unchecked, raw(access.expects!)],
      };
      const next = block.instructions[index + 1];
      if (!value && next.op === 'toInt32' && next.operands[0] === access && uses.get(access) === 1) {
        Object.assign(next, { op: 'getBits', expects: access.expects, operands: [array, key, opened] });
        return void instructions.push(opened);
      }
      // Whatever the array turns out to be, making the number has no effect, so it can wait for the slow way.
      if (value?.op === 'fromInt32')
        Object.assign(access, { op: 'setBits', operands: [array, key, value.operands[0]] });
      access.operands.push(opened);
      instructions.push(opened, access);
    });
    block.instructions = instructions;
  }
}
