// Finds the sums and products that are sure to be small integers, such as a loop's counter and what is made from it.
import { isSmallInteger, raw } from '../ir/constants.ts';
import {
  type Block,
  dominates,
  dominatorsOf,
  type Graph,
  type Instruction,
  instructionsOf,
  type Value,
} from '../ir/ir.ts';
import type { Op } from '../ir/primitives.ts';
import { Type } from '../ir/types.ts';
import { bitsOfRaw } from './bits.ts';

type Range = [least: number, most: number];

const ANY_INTEGER: Range = [-(2 ** 27), 2 ** 27 - 1];

const fitting = (range: Range): Range | undefined =>
  range.every((end) => isSmallInteger(end + 0)) ? range : undefined;

function product(a: Range, b: Range): Range | undefined {
  const ends = a.flatMap((x) => b.map((y) => x * y));
  const mayBeMinusZero = [
    [a, b],
    [b, a],
  ].some(([x, y]) => x[0] < 0 && y[0] <= 0 && y[1] >= 0);
  return mayBeMinusZero ? undefined : fitting([Math.min(...ends), Math.max(...ends)]);
}

class Ranges {
  private readonly known = new Map<Value, Range | undefined>();
  private readonly dominators: Map<Block, Block>;

  constructor(graph: Graph) {
    this.dominators = dominatorsOf(graph);
  }

  /** Nothing, unless the value is sure to be a small integer. Values are asked for in order, which keeps this shallow. */
  of(value: Value): Range | undefined {
    if (!this.known.has(value)) {
      const widest = value.type === Type.Integer ? ANY_INTEGER : undefined;
      this.known.set(value, widest);
      this.known.set(value, this.find(value) ?? widest);
    }
    return this.known.get(value);
  }

  private find(value: Value): Range | undefined {
    if (value.op === 'constant')
      return value.type === Type.Integer ? [value.literal as number, value.literal as number] : undefined;
    if (value.op === 'phi') return this.ofCounter(value);
    if (value.op === 'arrayLength') return [0, ANY_INTEGER[1]];
    if (value.op === 'tag') {
      const { bits, isSigned } = bitsOfRaw(value.operands[0]);
      return fitting([isSigned ? -(2 ** bits) : 0, 2 ** bits - 1]);
    }
    if (!/^(add|subtract|multiply|scale)$/.test(value.op)) return undefined;
    const [a, b] = [value.operands[0], value.operands.at(-1)!].map((operand) => this.of(operand));
    if (!a || !b) return undefined;
    if (value.op === 'add') return fitting([a[0] + b[0], a[1] + b[1]]);
    return value.op === 'subtract' ? fitting([a[0] - b[1], a[1] - b[0]]) : product(a, b);
  }

  /** Of a variable that goes up or down by a constant, and only after it has been compared with an integer. */
  private ofCounter(phi: Instruction): Range | undefined {
    const [first, next, another] = phi.operands;
    if (another || (next?.op !== 'add' && next?.op !== 'subtract') || next.operands[0] !== phi)
      return undefined;
    const [start, by] = [this.of(first), next.operands[1]];
    if (!start || by.op !== 'constant' || by.type !== Type.Integer) return undefined;
    const step = (by.literal as number) * (next.op === 'add' ? 1 : -1);
    const guards: Op[] = step > 0 ? ['less', 'lessOrEqual'] : ['greater', 'greaterOrEqual'];
    for (let block = this.dominators.get(next.block); block; block = this.dominators.get(block)) {
      const [{ op, operands }, [yes]] = [block.instructions.at(-1)!, block.successors];
      if (!guards.includes(op) || operands[0] !== phi) continue;
      const limit =
        yes.predecessors.length === 1 && dominates(this.dominators, yes, next.block) && this.of(operands[1]);
      if (!limit) continue;
      const past = step - (op === guards[0] ? Math.sign(step) : 0);
      const range: Range =
        step > 0
          ? [start[0], Math.max(start[1], limit[1] + past)]
          : [Math.min(start[0], limit[0] + past), start[1]];
      // The step is taken only from a value that has passed the test.
      this.known.set(next, fitting(range));
      return fitting(range);
    }
    return undefined;
  }
}

const EXACT: Partial<Record<Op, Op>> = {
  add: 'exactAdd',
  subtract: 'exactSubtract',
  multiply: 'exactMultiply',
  scale: 'exactMultiply',
};

/** Turns them into operations that check nothing. It gives whether there were any. */
export function boundIntegers(graph: Graph): boolean {
  const ranges = new Ranges(graph);
  const exact = instructionsOf(graph).filter((one) => ranges.of(one) && one.op in EXACT);
  for (const instruction of exact) {
    const { block, operands } = instruction;
    const [a, b] = [operands[0], operands.at(-1)!];
    instruction.op = EXACT[instruction.op]!;
    if (instruction.op !== 'exactMultiply') continue;
    const bits: Value =
      b.op === 'constant' ? raw(b.literal as number) : { ...instruction, op: 'untag', operands: [b] };
    if (bits.op !== 'constant') block.instructions.splice(block.instructions.indexOf(instruction), 0, bits);
    instruction.operands = [a, bits];
  }
  return exact.length > 0;
}
