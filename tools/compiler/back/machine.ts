// Moves values between their homes and the registers that an instruction works in: r0 to r3, which no value lasts in.
import { keyOfWord, type Link } from '../ir/constants.ts';
import type { Instruction, Value } from '../ir/ir.ts';
import { helperOf, primitive } from '../ir/primitives.ts';
import { Assembler, Label } from '../thumb/assembler.ts';
import { type Allocation, FRAME, type Home } from './allocate.ts';

/** The registers that always hold the same. */
export const enum Fixed {
  State = 8,
  TopSlots = 9,
  StopFlag = 10,
  StackLimit = 11,
}

/** Writes an operation's own code. One that gives `false` is left to its helper after all. */
export type Inline = (machine: Machine) => false | void;

/** Code that is set aside waits for a jump, or until so many instructions have come. A short branch must still reach it. */
const MAX_WAIT = 64;

/** An assembler that knows where a function's values are. Its notes are lines of the script. */
export class Machine extends Assembler<Link, number[]> {
  instruction!: Instruction;
  /** The register that has each operand of the instruction by now. */
  private fetched: (number | undefined)[] = [];
  private readonly links = new Map<string, Link>();
  private lines: number[] = [];
  private waiting: { since: number; write(): void }[] = [];
  /** The last copy, if nothing has come since: its two homes, and the count after it. */
  private lastCopy: number[] = [];

  constructor(
    readonly allocation: Allocation,
    private readonly isAllBusy = false,
  ) {
    super();
  }

  /** Flash is slow until it is cached, so only what runs again and again is worth longer code. */
  get isBusy(): boolean {
    return this.isAllBusy || this.instruction.block.loop !== undefined;
  }

  /** Starts on an instruction. An operand that was left in r0 goes where a helper would want it. */
  begin(instruction: Instruction): void {
    if (this.count - this.waiting[0]?.since + 2 * this.waiting.length > MAX_WAIT) {
      const past = new Label();
      this.leaveFor(past);
      this.bind(past);
    }
    this.instruction = instruction;
    this.noteLines(instruction.lines);
    const { stackFrom = Infinity } = primitive(instruction.op);
    this.fetched = instruction.operands.map((operand, index) => {
      const home = this.allocation.homes.get(operand);
      if (home !== 0) return home !== undefined && home < FRAME ? home : undefined;
      this.copy(index < stackFrom ? index : FRAME + 4 * (index - stackFrom), 0);
      return index;
    });
  }

  /** A line that is 0, or that of its caller, says nothing more. All of the runtime is on one line. */
  noteLines(all: number[]): void {
    const telling = all.filter((line, index) => line && line !== all[index - 1]);
    const lines = telling.length ? telling : all.slice(0, 1);
    if (lines.length && lines.join() !== this.lines.join()) this.note((this.lines = lines));
  }

  /** Sets rare code aside, and gives its label. It runs on into what is set aside next. */
  aside(write: () => void): Label {
    const [label, { instruction, lines }] = [new Label(), this];
    // Nothing else changes these two registers: an operand's own, and that of one that was left in r0.
    const fetched = this.fetched.map((register, index) =>
      this.allocation.homes.get(instruction.operands[index])! < FRAME ? register : undefined,
    );
    this.waiting.push({
      since: this.count,
      write: () => {
        Object.assign(this, { instruction, fetched });
        this.bind(label);
        this.noteLines(lines);
        write();
      },
    });
    return label;
  }

  /** Jumps, and writes what has been set aside. */
  leaveFor(label: Label): void {
    this.branch(label);
    this.writeAsides();
  }

  /** For where the code does not run on. */
  writeAsides(): void {
    const { lines } = this;
    for (const { write } of this.waiting.splice(0)) write();
    this.noteLines(lines);
    this.afterJump();
  }

  /** Writes `fast`, which leaves any result in `target`. Until it does, it may branch to a call of the helper. */
  tryInPlace(
    target: number | undefined,
    fast: (slow: Label) => void,
    slowly = () => this.callHelper(),
  ): void {
    const done = new Label();
    fast(
      this.aside(() => {
        slowly();
        if (target !== undefined) this.copy(target, 0);
        this.branch(done);
      }),
    );
    this.bind(done);
    if (target !== undefined) this.result(target);
  }

  /** The register that has an operand. If it had none, that is the one of its own number, or else `spare` for now. */
  operand(index: number, spare?: number): number {
    if (this.fetched[index] !== undefined) return this.fetched[index];
    this.put(spare ?? index, this.instruction.operands[index]);
    return spare ?? (this.fetched[index] = index);
  }

  /** Three or four registers that hold no operand, before any has been fetched. */
  get spares(): number[] {
    return [3, 2, 1, 0].filter((register) => !this.fetched.includes(register));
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

  /** Takes the result home. */
  result(register: number): void {
    const home = this.allocation.homes.get(this.instruction);
    if (home !== undefined) this.copy(home, register);
  }

  /** Puts the operands where a helper or a function takes them. None takes an opened array. */
  passOperands(from = 0): void {
    const { op } = this.instruction;
    const operands = this.instruction.operands.filter((one) => one.op !== 'openTyped');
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

  /** Calls the instruction's helper, or another's, which leaves its result in r0. */
  callHelper(op = this.instruction.op): void {
    this.passOperands();
    this.helper(helperOf(op));
  }

  helper(name: string): void {
    this.call({ kind: 'helper', name });
  }

  /** Copies between homes. From one word of the frame to another goes through r3. */
  copy(to: Home, from: Home): void {
    const [a, b, count] = this.lastCopy;
    if (to === from || (count === this.count && to === b && from === a)) return;
    const register = from < FRAME ? from : to < FRAME ? to : 3;
    if (from >= FRAME) this.emit('loadLocal', register, from - FRAME);
    if (to >= FRAME) this.emit('storeLocal', register, to - FRAME);
    else if (from < FRAME) this.emit('move', to, from);
    this.lastCopy = [to, from, this.count];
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
