import { constant } from '../ir/constants.ts';
import {
  type Block,
  type Graph,
  type Instruction,
  type Local,
  type Loop,
  newBlock,
  Refusal,
  type Value,
} from '../ir/ir.ts';
import { type Op, primitive } from '../ir/primitives.ts';
import { Type } from '../ir/types.ts';

/** The passes take more than linear time in a function's size, and flash is better spent on other functions. */
const MAX_INSTRUCTIONS = 12_000;

/** Where a condition leads. */
export type Targets = [yes: Block, no: Block];

/** Adds instructions to the end of a function. Blocks come in the order in which they are started. */
export class Builder {
  readonly graph: Graph = { blocks: [], recordWords: 0, hasTry: false };
  /** For the instructions to come. */
  lines: number[] = [];
  tryDepth = 0;
  loop?: Loop;
  /** The ordinary loop that stands beside an inlined generator is being built. It seldom runs, so no generator is inlined in it. */
  isSpare = false;
  size = 0;
  private block!: Block;
  private recordWords = 0;

  constructor() {
    this.start(newBlock());
  }

  /** Goes on in a block. If the last has not ended, it leads here. */
  start(block: Block): void {
    if (this.block && !this.hasEnded) this.jump(block);
    block.loop = this.loop;
    this.graph.blocks.push((this.block = block));
  }

  emit(op: Op, ...operands: Value[]): Instruction {
    if (++this.size > MAX_INSTRUCTIONS) throw new Refusal('it is too long');
    // What follows a `return` is never reached, but is built all the same.
    if (this.hasEnded) this.start(newBlock());
    const instruction = { op, operands, type: Type.None, block: this.block, lines: this.lines };
    this.block.instructions.push(instruction);
    return instruction;
  }

  /** Ends the block. */
  end(op: Op, operands: Value[], ...successors: Block[]): void {
    const { block } = this.emit(op, ...operands);
    block.successors = successors;
    for (const successor of successors) successor.predecessors.push(block);
  }

  jump(block: Block): void {
    this.end('jump', [], block);
  }

  /** Builds `yes` or `no`, as a test comes out, and goes on after both. */
  choose(test: (targets: Targets) => void, yes: () => void, no?: () => void): void {
    const [targets, after]: [Targets, Block] = [[newBlock(), newBlock()], newBlock()];
    test(targets);
    this.start(targets[0]);
    yes();
    this.jump(after);
    this.start(targets[1]);
    no?.();
    this.start(after);
  }

  /** The same, with a value. */
  select(test: (targets: Targets) => void, yes: () => Value, no: () => Value): Value {
    const result = this.local();
    this.choose(
      test,
      () => this.write(result, yes()),
      () => this.write(result, no()),
    );
    return this.read(result);
  }

  /** How a test comes out, as a boolean. */
  outcome(test: (targets: Targets) => void): Value {
    return this.select(
      test,
      () => constant(true),
      () => constant(false),
    );
  }

  /** Builds a loop. `round` builds one round, and leaves by jumping to a block that is started later. */
  repeat(round: () => void): void {
    const [before, head, outer] = [newBlock(), newBlock(), this.loop];
    this.start(before);
    this.loop = { before, outer, depth: (outer?.depth ?? 0) + 1 };
    this.start(head);
    round();
    this.end('repeat', [], head);
    this.loop = outer;
  }

  local(value?: Value): Local {
    const local = { tryDepth: this.tryDepth };
    if (value) this.write(local, value);
    return local;
  }

  read(local: Local): Value {
    return Object.assign(this.emit('read'), { local });
  }

  write(local: Local, value: Value): void {
    if (this.tryDepth > local.tryDepth) local.isInFrame = true;
    this.emit('write', value).local = local;
  }

  /** Sets some words of the frame aside while `use` builds. It is given their address. */
  withRecord(words: number, use: (address: Value) => void): void {
    const address: Value = {
      op: 'constant',
      type: Type.Raw,
      word: { kind: 'record', words: this.recordWords },
    };
    this.graph.recordWords = Math.max(this.graph.recordWords, (this.recordWords += words));
    use(address);
    this.recordWords -= words;
  }

  private get hasEnded(): boolean {
    const last = this.block.instructions.at(-1);
    return last !== undefined && primitive(last.op).successors !== undefined;
  }
}
