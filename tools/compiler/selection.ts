// Chooses the functions to compile.
import { allNodesOf, isConstructor, objectionTo, usesOfThis } from './front/eligibility.ts';
import {
  contains,
  functionAround,
  type FunctionNode,
  isLoop,
  ownerOfThis,
  type Script,
} from './front/script.ts';

/** Why each function that stays bytecode does. */
export type Objections = Map<FunctionNode, string>;

/** The functions that cannot be compiled, whatever room there is. */
export function objectionsIn(script: Script): Objections {
  const objections: Objections = new Map();
  for (const node of script.functions) {
    const why = objectionTo(script, node);
    if (why) object(script, objections, node, why);
  }
  return objections;
}

/** Leaves a function as bytecode. An arrow of bytecode looks for a constructor's `this` where only bytecode puts it. */
export function object(script: Script, objections: Objections, node: FunctionNode, why: string): void {
  objections.set(node, why);
  const owner = node.type === 'ArrowFunctionExpression' && ownerOfThis(node);
  if (owner && isConstructor(owner) && usesOfThis(script, node).length && !objections.has(owner))
    objections.set(owner, 'an arrow in it that uses `this` stays bytecode');
}

/**
 * The outermost functions, each of which is compiled with those inside it or not at all. Those with loops come first, and
 * then the shorter, since a call costs a short function the most.
 */
export function byPriority(script: Script): FunctionNode[] {
  const { bundle } = script;
  const isOutermost = (node: FunctionNode): boolean =>
    functionAround(node) === (bundle && functionAround(bundle));
  const ranked = script.functions
    .filter((node) => (bundle ? contains(bundle, node) : true) && isOutermost(node))
    .map((node) => ({ node, hasLoop: allNodesOf(script, node).some(isLoop) }));
  return ranked
    .sort(
      (a, b) =>
        Number(b.hasLoop) - Number(a.hasLoop) || a.node.end - a.node.start - (b.node.end - b.node.start),
    )
    .map(({ node }) => node);
}
