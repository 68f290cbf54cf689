import { type Graph, removeUnreachable } from '../ir/ir.ts';
import { removeDeadCode } from './dead-code.ts';
import { share } from './share.ts';
import { simplify } from './simplify.ts';
import { toSsa } from './ssa.ts';

/** Takes a function from the front end's form to the best that we can make of it. */
export function optimize(graph: Graph): void {
  for (const pass of [removeUnreachable, toSsa, simplify, share, removeDeadCode]) pass(graph);
}
