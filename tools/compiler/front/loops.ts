// The five kinds of loop.
import type { DoWhileStatement, ForInStatement, ForOfStatement, ForStatement, WhileStatement } from 'acorn';
import { FrameRecord, Word } from '../../../firmware/compiled-format.ts';
import { mark } from '../ir/constants.ts';
import { type Block, newBlock, type Value } from '../ir/ir.ts';
import { condition } from './conditions.ts';
import { atLineOf, type Context } from './context.ts';
import { discard, expression } from './expressions.ts';
import { goThrough } from './generators.ts';
import { assign } from './patterns.ts';
import type { Node } from './script.ts';
import { declaration, inScopeOf, statement, withExit } from './statements.ts';
import { renewScope } from './variables.ts';

type LoopNode = ForStatement | WhileStatement | DoWhileStatement | ForInStatement | ForOfStatement;

/** Builds a loop's body, and goes on where `continue` leads. */
function round(
  context: Context,
  node: LoopNode,
  labels: string[],
  breakTo: Block | undefined,
  continueTo = newBlock(),
): void {
  statement(withExit(context, { labels, breakTo, continueTo, takesPlainBreak: true }), node.body);
  context.builder.start(continueTo);
  atLineOf(context, node);
}

function leaveUnless(context: Context, test: Node | null | undefined, after: Block): void {
  if (!test) return;
  const further = newBlock();
  condition(context, test, [further, after]);
  context.builder.start(further);
}

function testedLoop(
  outer: Context,
  node: ForStatement | WhileStatement | DoWhileStatement,
  labels: string[],
): void {
  const { builder, bindings } = outer;
  const [context, after] = [inScopeOf(outer, node), newBlock()];
  const renew = (): void => renewScope(outer, context, bindings.of(bindings.script.scopeOf(node)));
  const { init, update } = node as ForStatement;
  if (init?.type === 'VariableDeclaration') declaration(context, init);
  else if (init) discard(context, init);
  renew();
  builder.repeat(() => {
    if (node.type !== 'DoWhileStatement') leaveUnless(context, node.test, after);
    round(context, node, labels, after);
    renew();
    if (update) discard(context, update);
    if (node.type === 'DoWhileStatement') leaveUnless(context, node.test, after);
  });
  builder.start(after);
}

/** The context for one round of a `for...in` or a `for...of`, whose variable has been given a value. */
function withValue(outer: Context, node: ForInStatement | ForOfStatement, value: Value): Context {
  const [context, { left }] = [inScopeOf(outer, node), node];
  if (left.type !== 'VariableDeclaration') assign(context, left, () => value);
  else assign(context, left.declarations[0].id, () => value, left.kind !== 'var');
  return context;
}

/** `for...in` goes through a list of the keys, and passes over those that have been deleted since. */
function iteratingLoop(
  outer: Context,
  node: ForInStatement | ForOfStatement,
  labels: string[],
  source: Value,
): void {
  const { builder } = outer;
  builder.withRecord(FrameRecord.IterationWords, (record) => {
    const [broken, after] = [newBlock(), newBlock()];
    const cleanUp = (): unknown => builder.emit('endIteration', record);
    const isOverKeys = node.type === 'ForInStatement';
    if (isOverKeys) builder.emit('startList', record, builder.emit('keysToVisit', source));
    else builder.emit('startIteration', record, source);
    builder.repeat(() => {
      const [next, further, present, continueTo] = [
        builder.emit('next', record),
        newBlock(),
        newBlock(),
        newBlock(),
      ];
      builder.end('same', [next, mark(Word.Empty)], after, further);
      builder.start(further);
      const value: Value = builder.emit('found', next);
      if (isOverKeys) builder.end('stillHas', [value, source], present, continueTo);
      builder.start(present);
      round(withValue(withExit(outer, { cleanUp }), node, value), node, labels, broken, continueTo);
    });
    builder.start(broken);
    cleanUp();
    builder.start(after);
  });
}

function forOf(outer: Context, node: ForOfStatement, labels: string[]): void {
  const after = newBlock();
  goThrough(outer, node.right, {
    node,
    takeAll: (iterable) => iteratingLoop(outer, node, labels, iterable),
    takeOne(value, ofGenerator) {
      // `break` leaves the generator, where `continue` stays in it.
      const exits = [...outer.exits, { labels, breakTo: after, takesPlainBreak: true }, ...ofGenerator];
      round(withValue({ ...outer, exits }, node, value), node, labels, undefined);
    },
  });
  outer.builder.start(after);
}

/** Builds a loop that has these labels. */
export function loop(context: Context, node: Node, labels: string[]): void {
  if (node.type === 'ForOfStatement') forOf(context, node, labels);
  else if (node.type === 'ForInStatement')
    iteratingLoop(context, node, labels, expression(context, node.right));
  else testedLoop(context, node as ForStatement, labels);
}
