// What the front end knows at a place in a function. A context never changes: an inner place gets a copy.
import type { ArrowFunctionExpression } from 'acorn';
import type { Block, Local, Value } from '../ir/ir.ts';
import type { Binding, Bindings } from './bindings.ts';
import type { Builder, Targets } from './builder.ts';
import type { FunctionNode, Node } from './script.ts';

/** What the front end asks of the program as a whole. */
export interface Program {
  isCompiled(node: FunctionNode): boolean;
  /** The number by which the linker is to know a function, or the one that will give a regular expression. */
  numberOf(node: Node): number;
  /** The library's version of an array's method that takes a callback. */
  arrayMethod(name: string): FunctionNode | undefined;
  /** Whether a member of `Math` is sure to be the engine's own. */
  isOwnMath(name: string): boolean;
  library: Bindings;
}

/** Something that lies between a statement and where a jump from it may lead. */
export type Exit =
  | { labels: string[]; breakTo?: Block; continueTo?: Block; takesPlainBreak: boolean }
  /** Builds what must happen on the way out. */
  | { cleanUp(): void };

/** Variables of this function, or of one that has been inlined around this place. */
export interface Variables {
  /** Of a shared variable, the local has its scope. */
  locals: Map<Binding, Local>;
  outer?: Variables;
}

/** A place in a function. */
export interface Context {
  program: Program;
  builder: Builder;
  bindings: Bindings;
  /** The lines of the calls that have been inlined, and the functions that they called. */
  callers: { lines: number[]; functions: FunctionNode[] };
  variables?: Variables;
  /** The engine's scopes: the one that the function was made in, and the innermost here. */
  outerScope: Value;
  scope: Local;
  self: Local;
  /** The registers that the function was given: itself, `this`, its arguments and their count. */
  given: Value[];
  exits: Exit[];
  /** Builds the end of a `return`, after the exits have been passed. */
  finish(result: Value): void;
  /** Where the result leads, if the function has been inlined into a condition. */
  targets?: Targets;
  /** In a method of the library that has been inlined: the arrow that its first parameter is. */
  callback?: { node: ArrowFunctionExpression; context: Context };
  /** In a generator that has been inlined: builds what a `yield` leads to, given the exits around that. */
  onYield?(value: Value, exits: Exit[]): void;
  /** The count of syntax nodes in that. */
  yieldNodes?: number;
}

/** Notes that the instructions to come are from a node's line. */
export function atLineOf({ builder, bindings, callers }: Context, node: Node): void {
  const line = bindings.script.isLibrary ? 0 : node.loc!.start.line;
  builder.lines = [...callers.lines, line];
}
