// Moves values between their homes and the registers that an instruction works in: r0 to r3, which no value lasts in.
import { keyOfWord, type Link } from '../ir/constants.ts';
import type { Instruction, Value } from '../ir/ir.ts';
import { helperOf, primitive } from '../ir/primitives.ts';
import { Assembler } from '../thumb/assembler.ts';
import { type Allocation, FRAME, type Home } from './allocate.ts';

/** The registers that always hold the same. */
export const enum Fixed {
  State = 8,
  TopSlots = 9,
  StopFlag = 10,
  StackLimit = 11,
}

/** An assembler that knows where a function's values are. Its notes are lines of the script. */
export class Machine extends Assembler<Link, number[]> {
  instruction!: Instruction;
  /** The register that has each operand of the instruction by now. */
  private fetched: (number | undefined)[] = [];
  private readonly links = new Map<string, Link>();

  constructor(readonly allocation: Allocation) {
    super();
  }

  /** Starts on an instruction. An operand that was left in r0 goes where a helper would want it. */
  begin(instruction: Instruction): void {
    this.instruction = instruction;
    const { stackFrom = Infinity } = primitive(instruction.op);
    this.fetched = instruction.operands.map((operand, index) => {
      const home = this.allocation.homes.get(operand);
      if (home !== 0) return home !== undefined && home < FRAME ? home : undefined;
      this.copy(index < stackFrom ? index : FRAME + 4 * (index - stackFrom), 0);
      return index;
    });
  }

  /** The register that has an operand. If it had none, that is the one of its own number. */
  operand(index: number): number {
    if (this.fetched[index] === undefined) this.put(index, this.instruction.operands[index]);
    return (this.fetched[index] ??= index);
  }

  /** An operand's word, if it is known now. */
  word(index: number): number | undefined {
    const operand = this.instruction.operands[index];
    return operand.op === 'constant' && typeof operand.word === 'number' ? operand.word : undefined;
  }

  /** The register in which to make the result, once the operands have been read. */
  get target(): number {
    const home = this.allocation.homes.get(this.instruction);
    return home !== undefined && home < FRAME ? home : 0;
  }

  /** The same, for when the operands are still needed after it has been written. */
  get spareTarget(): number {
    return this.fetched.includes(this.target) ? 2 : this.target;
  }

  /** Takes the result home. */
  result(register: number): void {
    const home = this.allocation.homes.get(this.instruction);
    if (home !== undefined) this.copy(home, register);
  }

  /** Puts the operands where a helper or a function takes them. */
  passOperands(from = 0): void {
    const { op, operands } = this.instruction;
    const { stackFrom = Infinity } = primitive(op);
    operands.forEach((operand, index) => {
      if (index >= stackFrom && this.allocation.homes.get(operand) !== 0)
        this.put(FRAME + 4 * (index - stackFrom), operand);
    });
    for (let index = from; index < Math.min(operands.length, stackFrom); index++) {
      const register = this.fetched[index];
      if (register === undefined) this.put(index, operands[index]);
      else this.copy(index, register);
    }
    if (stackFrom < Infinity) this.number(3, operands.length - stackFrom);
  }

  /** Calls the instruction's helper, which leaves its result in r0. */
  callHelper(): void {
    this.passOperands();
    this.helper(helperOf(this.instruction.op));
  }

  helper(name: string): void {
    this.call({ kind: 'helper', name });
  }

  /** Copies between homes. From one word of the frame to another goes through r3. */
  copy(to: Home, from: Home): void {
    if (to === from) return;
    const register = from < FRAME ? from : to < FRAME ? to : 3;
    if (from >= FRAME) this.emit('loadLocal', register, from - FRAME);
    if (to >= FRAME) this.emit('storeLocal', register, to - FRAME);
    else if (from < FRAME) this.emit('move', to, from);
  }

  /** Puts a value somewhere. */
  put(to: Home, value: Value): void {
    if (value.op !== 'constant') return this.copy(to, this.allocation.homes.get(value)!);
    const [{ word }, register] = [value, to < FRAME ? to : 3];
    if (typeof word === 'number') this.number(register, word);
    else if (word.kind === 'record')
      this.emit('addressOfLocal', register, this.allocation.recordsOffset + 4 * word.words);
    else this.load(register, this.shared(word));
    this.copy(to, register);
  }

  number(register: number, word: number): void {
    if (word >>> 8 === 0) return this.emit('moveByte', register, word);
    const zeros = 31 - Math.clz32(word & -word);
    if (word >>> zeros > 0xff) return this.load(register, word | 0);
    this.emit('moveByte', register, word >>> zeros);
    this.emit('shiftLeft', register, register, zeros);
  }

  private shared(link: Link): Link {
    const key = keyOfWord(link);
    if (!this.links.has(key)) this.links.set(key, link);
    return this.links.get(key)!;
  }
}
