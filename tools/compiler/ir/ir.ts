// A function as blocks of instructions. After the first pass each value is made in one place (SSA).
import type { ObjectKind } from '../../../firmware/compiled-format.ts';
import type { Constant } from './constants.ts';
import type { Op } from './primitives.ts';
import type { Type } from './types.ts';

/** An operand. */
export type Value = Constant | Instruction;

/** A variable of the front end. */
export interface Local {
  /** How many `try` blocks are around its declaration. */
  tryDepth: number;
  /** It is written within a further `try`, and registers do not outlast an exception. */
  isInFrame?: boolean;
}

/** One operation, and its result. */
export interface Instruction {
  op: Op;
  operands: Value[];
  type: Type;
  block: Block;
  /** Its line of the script, after those of the calls that were inlined to bring it here. 0 is none. */
  lines: number[];
  /** Of a `read` or a `write`. */
  local?: Local;
  /** The kind of array that its first operand is likely to be. */
  expects?: ObjectKind;
  /** It keeps a word of the frame to itself, so that the collector finds it until the function returns. */
  isPinned?: boolean;
  /** What its users are to use in its place. `applyReplacements` carries that out. */
  replacement?: Value;
}

/** A loop of the source. */
export interface Loop {
  /** It ends with the only jump into the loop. */
  before: Block;
  outer?: Loop;
  depth: number;
}

/** Its phis come first, with an operand for each predecessor. Its last instruction says where it goes on. */
export interface Block {
  instructions: Instruction[];
  predecessors: Block[];
  successors: Block[];
  loop?: Loop;
}

/** A function. Only a `repeat` leads from a block to an earlier one. */
export interface Graph {
  blocks: Block[];
  /** The words of its frame that records take. */
  recordWords: number;
  hasTry: boolean;
  /** It is likely to be called from a loop. */
  isBusy?: boolean;
}

/** Says that a function is to stay bytecode, and why. */
export class Refusal extends Error {}

/** A block with nothing in it. */
export const newBlock = (loop?: Loop): Block => ({
  instructions: [],
  predecessors: [],
  successors: [],
  loop,
});

/** All of a function's instructions, in order. */
export const instructionsOf = (graph: Graph): Instruction[] =>
  graph.blocks.flatMap((block) => block.instructions);

/** The phis of a block. */
export const phisOf = (block: Block): Instruction[] => block.instructions.filter(({ op }) => op === 'phi');

/** What a value has become. */
export function resolved(value: Value): Value {
  while (value.op !== 'constant' && value.replacement) value = value.replacement;
  return value;
}

/** Drops each instruction that has a replacement, and points its users at that. */
export function applyReplacements(graph: Graph): void {
  for (const block of graph.blocks) {
    block.instructions = block.instructions.filter(({ replacement }) => !replacement);
    for (const instruction of block.instructions) instruction.operands = instruction.operands.map(resolved);
  }
}

/** Removes one edge, with its operand of each phi. */
export function removeEdge(from: Block, successorIndex: number): void {
  const [to] = from.successors.splice(successorIndex, 1);
  const index = to.predecessors.indexOf(from);
  to.predecessors.splice(index, 1);
  for (const phi of phisOf(to)) phi.operands.splice(index, 1);
}

/** Drops the blocks that nothing leads to. */
export function removeUnreachable(graph: Graph): void {
  const reached = new Set([graph.blocks[0]]);
  for (const block of reached) for (const successor of block.successors) reached.add(successor);
  for (const block of graph.blocks)
    while (!reached.has(block) && block.successors.length) removeEdge(block, 0);
  graph.blocks = graph.blocks.filter((block) => reached.has(block));
}

/** For each block but the first, the nearest one through which every way to it leads. */
export function dominatorsOf({ blocks }: Graph): Map<Block, Block> {
  const order = new Map(blocks.map((block, index) => [block, index]));
  const dominators = new Map<Block, Block>();
  const common = (a: Block, b: Block): Block => {
    while (a !== b) {
      if (order.get(a)! > order.get(b)!) a = dominators.get(a)!;
      else b = dominators.get(b)!;
    }
    return a;
  };
  for (const block of blocks.slice(1))
    dominators.set(
      block,
      block.predecessors.filter((one) => order.get(one)! < order.get(block)!).reduce(common),
    );
  return dominators;
}

/** Whether every way to `block` leads through `ancestor`. */
export function dominates(dominators: Map<Block, Block>, ancestor: Block, block: Block | undefined): boolean {
  while (block && block !== ancestor) block = dominators.get(block);
  return block === ancestor;
}
