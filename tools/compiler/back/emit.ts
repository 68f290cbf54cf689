// Writes a function's machine code.
import { Word } from '../../../firmware/compiled-format.ts';
import type { Link } from '../ir/constants.ts';
import {
  type Block,
  type Graph,
  type Instruction,
  instructionsOf,
  phisOf,
  Refusal,
  type Value,
} from '../ir/ir.ts';
import { type Op, primitive } from '../ir/primitives.ts';
import { splitEdges } from '../passes/split-edges.ts';
import { type Assembled, Label } from '../thumb/assembler.ts';
import { encodePop, encodePush, opposite } from '../thumb/encode.ts';
import { allocate, FRAME, type Home } from './allocate.ts';
import { ARITHMETIC } from './inline-arithmetic.ts';
import { ELEMENTS } from './inline-elements.ts';
import { FRAMES } from './inline-frames.ts';
import { Fixed, type Inline, Machine } from './machine.ts';

/** A compiled function. Its notes are the lines of the script that each part is from. */
export interface MachineCode extends Assembled<Link, number[]> {
  /** All that it puts on the stack. */
  frameWords: number;
}

/** An instruction reaches no further into the frame, nor moves the stack pointer by more than the second. */
const MAX_FRAME_BYTES = 1020;
const STACK_STEP_BYTES = 508;

/** The code of each operation that has its own. That of a test leaves the flags. */
const INLINE: Partial<Record<Op, Inline>> = { ...ARITHMETIC, ...ELEMENTS, ...FRAMES };

/** The register in which a function is given each of these. */
const GIVEN: Partial<Record<Op, number>> = { callee: 0, self: 1, argumentsAddress: 2, argumentCount: 3 };
/** What may enter a compiled function without passing through the engine, which checks the stack itself. */
const CALLS = /^(call|apply|passOn|new$|construct|get|set$|setBits|setE(?!ntry)|length)/;

type Move = [to: Home, from: Value];

class Emitter {
  private readonly machine: Machine;
  private readonly labels = new Map<Block, Label>();

  constructor(private readonly graph: Graph) {
    this.machine = new Machine(allocate(graph), graph.isBusy);
    for (const block of graph.blocks) this.labels.set(block, new Label());
  }

  run(): MachineCode {
    const { frameBytes, registers } = this.machine.allocation;
    if (frameBytes > MAX_FRAME_BYTES) throw new Refusal('it has too many values at once');
    const blocks = this.graph.blocks.filter((block, index) => !index || this.destination(block) === block);
    this.prologue();
    blocks.forEach((block, index) => {
      this.machine.bind(this.labels.get(block)!);
      for (const instruction of block.instructions) this.instruction(instruction, blocks[index + 1]);
    });
    return { ...this.machine.finish(), frameWords: frameBytes / 4 + registers.length + 1 };
  }

  private moveStack(form: 'growStack' | 'shrinkStack'): void {
    for (let left = this.machine.allocation.frameBytes; left > 0; left -= STACK_STEP_BYTES)
      this.machine.emit(form, Math.min(left, STACK_STEP_BYTES));
  }

  /** Only a function that may call another checks the stack. The margin holds any one frame. */
  private prologue(): void {
    const { machine } = this;
    const { homes, registers } = machine.allocation;
    const given = this.graph.blocks[0].instructions;
    machine.noteLines(given[0].lines);
    machine.halfword(encodePush(registers));
    this.moveStack('growStack');
    if (instructionsOf(this.graph).some(({ op }) => CALLS.test(op))) {
      machine.emit('compareStack', Fixed.StackLimit);
      machine.branch(
        machine.aside(() => machine.helper('jsOverflow')),
        'cc',
      );
    }
    for (const one of given) if (one.op in GIVEN) machine.copy(homes.get(one)!, GIVEN[one.op]!);

    const parameters = given.filter(({ op }) => op === 'parameter');
    if (parameters.length) this.parameters(parameters);
  }

  /** All are read, whether or not the caller passed them. Those that it did not then become undefined, from the last. */
  private parameters(parameters: Instruction[]): void {
    const { machine } = this;
    const [{ homes }, done] = [machine.allocation, new Label()];
    const indexOf = ({ operands }: Instruction): number => (operands[0] as { word: number }).word;
    const write = (parameter: Instruction, make: (register: number) => void): void => {
      const home = homes.get(parameter)!;
      make(home < FRAME ? home : 0);
      if (home >= FRAME) machine.copy(home, 0);
    };
    for (const one of parameters)
      write(one, (register) => machine.emit('load', register, 2, 4 * indexOf(one)));
    const tooFew = machine.aside(() => {
      parameters.toReversed().forEach((one, index) => {
        if (index) machine.emit('compareByte', 3, indexOf(one));
        if (index) machine.branch(done, 'hi');
        write(one, (register) => machine.emit('moveByte', register, Word.Undefined));
      });
      machine.branch(done);
    });
    machine.emit('compareByte', 3, indexOf(parameters.at(-1)!));
    machine.branch(tooFew, 'ls');
    machine.bind(done);
  }

  private instruction(instruction: Instruction, next?: Block): void {
    const { machine } = this;
    const { op, block } = instruction;
    if (op in GIVEN || op === 'parameter' || op === 'phi') return;
    machine.begin(instruction);
    if (op === 'return') {
      machine.passOperands();
      this.moveStack('shrinkStack');
      machine.halfword(encodePop(machine.allocation.registers));
      return machine.writeAsides();
    }
    if (op === 'jump' || op === 'repeat') return this.jump(block, op === 'repeat', next);
    if (!INLINE[op] || INLINE[op](machine) === false) {
      machine.callHelper();
      machine.result(0);
    }
    if (op === 'throw') return machine.writeAsides();
    const { test } = primitive(op);
    if (!test) return;
    const [yes, no] = block.successors.map((successor) => this.destination(successor));
    if (yes === next) return machine.branch(this.labels.get(no)!, opposite(test));
    machine.branch(this.labels.get(yes)!, test);
    if (no !== next) machine.leaveFor(this.labels.get(no)!);
  }

  private jump(block: Block, isBack: boolean, next?: Block): void {
    const { machine } = this;
    this.moveAtOnce(this.movesOf(block));
    const target = this.destination(block.successors[0]);
    if (isBack) {
      machine.emit('fromHigh', 0, Fixed.StopFlag);
      machine.emit('loadByte', 0, 0, 0);
      machine.emit('compareByte', 0, 0);
      machine.branch(this.labels.get(target)!, 'eq');
      machine.helper('jsStop');
      machine.writeAsides();
    } else if (target !== next) {
      machine.leaveFor(this.labels.get(target)!);
    }
  }

  /** What the phis of a block's one successor need. */
  private movesOf(block: Block): Move[] {
    const { homes } = this.machine.allocation;
    const [successor] = block.successors;
    const index = successor.predecessors.indexOf(block);
    return phisOf(successor)
      .map((phi): Move => [homes.get(phi)!, phi.operands[index]])
      .filter(([to, from]) => to !== homes.get(from));
  }

  /** The first block on from this one that has any code. */
  private destination(block: Block): Block {
    const isEmpty = (one: Block): boolean =>
      one.instructions.every(({ op }) => op === 'phi' || op === 'jump') && !this.movesOf(one).length;
    while (isEmpty(block)) block = block.successors[0];
    return block;
  }

  /** A home is written only once nothing more is to be read from it. r2 breaks a circle. */
  private moveAtOnce(moves: Move[]): void {
    const { machine } = this;
    const sources = moves.map(([, from]) => machine.allocation.homes.get(from));
    const left = new Set(moves.keys());
    while (left.size) {
      const index = [...left].find((one) => ![...left].some((other) => sources[other] === moves[one][0]));
      if (index === undefined) {
        const saved = moves[[...left][0]][0];
        machine.copy(2, saved);
        sources.forEach((source, at) => source === saved && (sources[at] = 2));
        continue;
      }
      const [[to, from], source] = [moves[index], sources[index]];
      if (source === undefined) machine.put(to, from);
      else machine.copy(to, source);
      left.delete(index);
    }
  }
}

/** The machine code of a function that has been through the passes. */
export function emit(graph: Graph): MachineCode {
  splitEdges(graph);
  return new Emitter(graph).run();
}
