// The tree that the parser makes of a text.
import type { Value } from '../../../runtime/rea/engine/api.ts';
import type { Fn } from '../../../runtime/rea/engine/format.ts';
import type { Layout, Note } from '../../../runtime/rea/engine/prose.ts';
import type { Spot } from './api.ts';
import type { Slice } from './source.ts';

export type Expression =
  | { type: 'literal'; value: Value }
  | { type: 'path'; names: string[]; spot: Spot }
  | { type: 'array'; items: Argument[]; spot: Spot }
  | { type: 'not'; operand: Expression }
  | { type: 'binary'; operator: string; left: Expression; right: Expression }
  | { type: 'ternary'; test: Expression; then: Expression; otherwise: Expression }
  | { type: 'call'; name: string; items: Argument[]; spot: Spot }
  | { type: 'pattern'; source: string; flags: string; spot: Spot }
  // The rest are never written, but are what other things are compiled into.
  | { type: 'builtin'; fn: Fn; values: Expression[] }
  | { type: 'variable'; name: string; spot?: Spot }
  | { type: 'counter'; key: string; counts: boolean }
  | { type: 'local'; slot: number }
  | { type: 'let'; value: Expression; body: (value: Expression) => Expression };

/** An item of an array or a call, which may be named. */
export interface Argument {
  name?: string;
  value: Expression;
}

export const literal = (value: Value): Expression => ({ type: 'literal', value });
export const builtin = (fn: Fn, ...values: Expression[]): Expression => ({ type: 'builtin', fn, values });
export const binary = (left: Expression, operator: string, right: Expression): Expression => ({
  type: 'binary',
  operator,
  left,
  right,
});
export const ternary = (test: Expression, then: Expression, otherwise: Expression): Expression => ({
  type: 'ternary',
  test,
  then,
  otherwise,
});
export const not = (operand: Expression): Expression => ({ type: 'not', operand });

/** All of some conditions, or nothing if there are none. */
export function allOf(conditions: (Expression | undefined)[]): Expression | undefined {
  return conditions.reduce((a, b) => (a && b ? binary(a, 'and', b) : (a ?? b)), undefined);
}

/** How text is printed. A `link` is still as the author wrote it. */
export type Manner = Note & { style: number };

/** `{name rest when condition begin}`. */
export interface Head {
  name: string;
  /** All that is between the braces. */
  whole: Slice;
  rest: Slice;
  when?: Slice;
  begins: boolean;
}

/** A stretch of a block: its first, or one that `{else}`, `{case}` or the like starts. */
export interface Arm {
  head: Head;
  nodes: Node[];
}

export interface Command {
  type: 'command';
  head: Head;
  /** None unless it opens a block. */
  arms: Arm[];
  /** What `{define file}` holds. */
  content?: string;
}

/** An option is on offer only while this arm of this block is the one that holds. */
export interface Guard {
  block: Command;
  arm: number;
}

export interface Option {
  type: 'option';
  line: Slice;
  indent: number;
  depth: number;
  sticky: boolean;
  hidden: boolean;
  /** It has no text, and is taken when nothing else is on offer. */
  fallback: boolean;
  conditions: Expression[];
  guards: Guard[];
  /** The card whose `scan`, `listen` and description it answers to. */
  action?: string;
  label: Node[];
  nodes: Node[];
}

export interface Group {
  type: 'group';
  depth: number;
  options: Option[];
  gathered: boolean;
}

export type Node =
  | Command
  | Option
  | Group
  | { type: 'text'; text: string; manner: Manner; spot: Spot }
  | { type: 'print'; value: Expression; manner: Manner; alone: boolean; spot: Spot }
  | { type: 'reference'; id: string; manner: Manner; spot: Spot }
  | { type: 'vary'; mode: string; items: Node[][]; whole: Slice }
  | { type: 'image'; path: string; alt: string; width?: number; height?: number; spot: Spot }
  | { type: 'layout'; layout: Layout }
  /** The start of a line that is not blank. */
  | { type: 'line'; indent: number }
  /** The end of a line with text, or with 2 a blank line. */
  | { type: 'break'; size: 1 | 2 }
  | { type: 'anchor'; name: string; heading: boolean; spot: Spot }
  | { type: 'divert' | 'tunnel'; target: string; spot: Spot }
  | { type: 'gate'; target: string; spot: Spot }
  | { type: 'gather'; depth: number; bare: boolean }
  /** Notes which arm of a block was taken, for the options that were lifted out of it. */
  | { type: 'taken'; guard: Guard };

/** Whether a node only lays out others. */
export function isSpace(node: Node): boolean {
  return node.type === 'line' || node.type === 'break' || (node.type === 'text' && !node.text.trim());
}

/** The lists of nodes directly within one. */
export function childrenOf(node: Node): Node[][] {
  if (node.type === 'command') return node.arms.map((arm) => arm.nodes);
  if (node.type === 'group') return node.options.map((option) => option.nodes);
  return node.type === 'vary' ? node.items : [];
}
