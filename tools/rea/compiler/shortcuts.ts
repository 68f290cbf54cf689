// Simple expressions and faces, in forms that the board works out without starting its machine. They are read off the
// code that has just been emitted, which stays for whenever they will not do.
import { Op } from '../../../runtime/rea/engine/format.ts';
import type { Term } from '../../../runtime/rea/engine/records.ts';
import { print, takeLines } from '../../../runtime/rea/engine/output.ts';
import type { Line, Span } from '../../../runtime/rea/engine/prose.ts';
import { newState, type Run } from '../../../runtime/rea/engine/run.ts';
import { toText } from '../../../runtime/rea/engine/values.ts';
import type { Label } from './assembler.ts';
import { emitNested } from './emit-prose.ts';
import type { Scope } from './program.ts';
import type { Expression, Node } from './syntax.ts';

/** A term is worked out by recursion, on the board's small stack. */
const MOST_OPERATORS = 4;
/** Stands for a value in printed text. It is a noncharacter, so a story has no use for it. */
const HOLE = '\ufdd0';

/** Does to a stack of terms what an instruction does to values. False if no term can. */
function applies([op, operand]: unknown[], stack: Term[]): boolean {
  if (op === Op.Read) stack.push([operand as string]);
  else if (op === Op.Push && /string|number|boolean/.test(typeof operand)) stack.push(operand as Term);
  else if (typeof op === 'number' && op <= Op.Index) stack.push([op, ...stack.splice(-2)] as Term);
  else return false;
  return true;
}

const isShort = (code: unknown[][]): boolean =>
  code.filter(([op]) => typeof op === 'number' && op <= Op.Index).length <= MOST_OPERATORS;

/** Emits an expression, and gives its `Formula`. */
export function emitFormula(scope: Scope, expression: Expression): [Label, Term?] {
  const label = emitNested(scope, expression);
  const code = scope.code.from(label).slice(0, -1);
  const stack: Term[] = [];
  return isShort(code) && code.every((slots) => applies(slots, stack)) ? [label, stack[0]] : [label];
}

/** The style and the pieces of a `FaceRecord`, if some lines are one span with no note. `terms` fill its holes. */
export function piecesOf(lines: Line[], terms: Term[] = []): Term[] | undefined {
  if (lines.length !== 1 || lines[0].spans.length !== 1) return undefined;
  const { text, style, ...note } = lines[0].spans[0];
  if (Object.keys(note).length) return undefined;
  const between = terms.length ? text.split(HOLE) : [text];
  return [style, ...between.flatMap((piece, index) => [piece, terms[index]]).filter(Boolean)];
}

/** Emits a face, and gives the address of its code and then any pieces. */
export function emitFace(scope: Scope, nodes: Node[]): [Label, ...Term[]] {
  const label = emitNested(scope, nodes);
  const code = scope.code.from(label).slice(0, -2);
  const run = { state: newState(0), lines: [], printed: 0 } as unknown as Run;
  const stack: Term[] = [];
  const terms: Term[] = [];
  if (!isShort(code) || JSON.stringify(code).includes(HOLE)) return [label];
  for (const slots of code) {
    const [op, manner] = slots;
    if (typeof op === 'string') {
      print(run, op);
    } else if (op === Op.Print) {
      const term = stack.pop()!;
      if (typeof term === 'object') terms.push(term);
      print(run, typeof term === 'object' ? HOLE : toText(term), (manner as Span) || undefined);
    } else if (!applies(slots, stack)) {
      return [label];
    }
  }
  return [label, ...(piecesOf(takeLines(run), terms) ?? [])];
}
