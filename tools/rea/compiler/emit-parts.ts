// Code for each file's sections, functions and handlers, and for the ways into a part.
import { Move, Op, Sym } from '../../../runtime/rea/engine/format.ts';
import { Label } from './assembler.ts';
import type { Handler, Unit } from './declarations.ts';
import { emitExpression, emitUnless } from './emit-expression.ts';
import { emitNodes, emitSet } from './emit-flow.ts';
import { emitDeal, emitMove } from './emit-moves.ts';
import { parseExpression } from './expression.ts';
import { parametersOf } from './parser.ts';
import { newScope, type Program, reach, type Scope } from './program.ts';
import { binary, type Command, type Expression, isSpace, literal, type Node, not } from './syntax.ts';

const tops = new WeakMap<Unit, Label>();

function topOf(unit: Unit): Label {
  if (!tops.has(unit)) tops.set(unit, new Label());
  return tops.get(unit)!;
}

/** Some nodes without the blank space around them. */
export function trimmed(nodes: Node[]): Node[] {
  return nodes.slice(
    nodes.findIndex((node) => !isSpace(node)) >>> 0,
    nodes.findLastIndex((node) => !isSpace(node)) + 1,
  );
}

/** The `{set}`s at the top level of a part, before its first anchor or choice. A heading may stand above them. */
function openingSets({ nodes }: Unit): Command[] {
  let headings = 0;
  const end = nodes.findIndex(
    (node) =>
      /^(group|divert|gate)$/.test(node.type) || (node.type === 'anchor' && (!node.heading || headings++)),
  );
  return nodes
    .slice(0, end >>> 0)
    .filter((node) => node.type === 'command' && node.head.name === 'set') as Command[];
}

function emitEvent({ program, code }: Scope, event: string): void {
  if (program.events.has(event)) code.op(Op.Tunnel, program.events.get(event));
}

function count({ code }: Scope, key: string): void {
  code.op(Op.Count, key, 1);
  code.op(Op.Pop);
}

interface Entry {
  anchor?: string;
  /** Another part has been read up to here. */
  leaves?: boolean;
  /** It only makes the part the active one, for a visit. */
  stays?: boolean;
}

/** Makes a part the active one and goes to its top, or to an anchor. */
export function emitEntry(outer: Scope, unit: Unit, { anchor, leaves, stays }: Entry): void {
  const { code } = outer;
  const { file } = unit.source;
  const scope = { ...outer, unit, parameters: undefined };
  const known = new Label();
  code.op(Op.Break, 2);
  if (leaves) emitEvent(scope, 'chapter_end');
  code.op(Op.Enter, file, !stays);
  code.op(Op.Push, unit.title);
  code.op(Op.Write, 'story.meta.chapter');
  emitUnless(scope, not({ type: 'counter', key: file, counts: true }), known);
  count(scope, 'parts');
  code.place(known);
  emitEvent(scope, 'chapter_start');
  if (anchor || stays) for (const set of openingSets(unit)) emitSet(scope, set);
  if (stays) code.op(Op.Return);
  else code.op(Op.Jump, anchor ? unit.anchors.get(anchor)!.label : topOf(unit));
}

function emitSections(program: Program, unit: Unit): void {
  const { file } = unit.source;
  let scope = newScope(program, unit, `${file}#`, unit.source.spot(0), false);
  scope.code.place(topOf(unit));
  unit.nodes.forEach((node, index) => {
    // An anchor or a heading that stands right under an anchor names the same section.
    const before = unit.nodes.slice(Math.max(0, index - 8), index).findLast((each) => !isSpace(each));
    if (node.type === 'anchor' && before?.type !== 'anchor') {
      const next = newScope(program, unit, `${file}#${node.name}`, node.spot, false);
      scope.code.op(Op.Break, 1);
      scope.code.op(Op.Return, 1);
      scope.code.op(Op.Jump, next.code.start);
      scope = next;
    }
    emitNodes(scope, [node]);
  });
  scope.code.op(Op.Return);
}

function emitFunctions(program: Program, unit: Unit): void {
  for (const [name, { label, command }] of unit.functions) {
    const parameters = parametersOf(command.head);
    const scope = newScope(
      program,
      unit,
      `${unit.source.file} ${name}()`,
      command.head.whole.spot,
      unit.title === undefined,
    );
    scope.parameters = parameters.map((parameter) => parameter.name);
    scope.slot = parameters.length;
    scope.code.place(label);
    program.assembler.symbols.set(`${Sym.Function}${unit.source.file}:${name}`, label);
    parameters.forEach(({ fallback }, slot) => {
      if (!fallback) return;
      const given = new Label();
      emitUnless(scope, binary({ type: 'local', slot }, '=', literal(undefined)), given);
      emitExpression(scope, parseExpression(fallback));
      scope.code.op(Op.Keep, slot);
      scope.code.place(given);
    });
    emitNodes(scope, trimmed(command.arms[0]?.nodes ?? []));
    scope.code.op(Op.Push, undefined);
    scope.code.op(Op.Return);
  }
}

function emitHandler(program: Program, { event, subject, unit, command, label }: Handler): void {
  const { whole, when } = command.head;
  const scope = newScope(program, unit, `on ${event} ${subject?.id ?? ''}`, whole.spot);
  const end = new Label();
  if (subject?.kind === 'card') program.card(subject.id, subject.spot);
  if (subject?.kind === 'deck') program.hasDeck(subject.id, subject.spot);
  scope.code.place(label);
  emitUnless(scope, when && parseExpression(when), end);
  reach(scope, 'handler', `{${whole.text}}`, whole.spot);
  emitNodes(scope, trimmed(command.arms[0]?.nodes ?? []));
  scope.code.op(Op.Break, 1);
  scope.code.place(end);
  scope.code.op(Op.Return);
}

/** The code that runs some handlers in turn, if there are any. */
export function handlersInTurn(program: Program, name: string, handlers: Handler[]): Label | undefined {
  if (handlers.length < 2) return handlers[0]?.label;
  const code = program.assembler.routine(name, handlers[0].command.head.whole.spot);
  for (const { label } of handlers) code.op(Op.Tunnel, label);
  code.op(Op.Return);
  return code.start;
}

/** Emits all but the cards, and gives the address of the code that runs a frame's jobs. */
export function emitParts(program: Program): Label {
  const { assembler, declared, parts } = program;
  const { symbols } = assembler;
  const stub = (symbol: string, unit = parts[0]): Scope => {
    const scope = newScope(program, unit, `(${symbol})`, unit.source.spot(0));
    symbols.set(symbol, scope.code.start);
    return scope;
  };

  for (const event of new Set(
    declared.handlers.filter(({ subject }) => !subject).map((each) => each.event),
  )) {
    program.events.set(
      event,
      handlersInTurn(
        program,
        `on ${event}`,
        declared.handlers.filter((each) => each.event === event),
      )!,
    );
    symbols.set(Sym.Event + event, program.events.get(event));
  }
  for (const part of parts) {
    openingSets(part).forEach((set, index) => program.openings.set(set, `part.$${index}`));
  }
  for (const part of parts.toReversed()) {
    const { file } = part.source;
    for (const [name, { label }] of part.anchors)
      symbols.set(`${Sym.Anchor}${file}:${name}`, label).set(Sym.Home + name, file);
    emitEntry(stub(Sym.Gate + file, part), part, {});
    emitEntry(stub(Sym.Open + file, part), part, { stays: true });
  }
  for (const part of parts) emitSections(program, part);
  for (const unit of declared.units) emitFunctions(program, unit);
  for (const handler of declared.handlers) emitHandler(program, handler);

  const init = stub(Sym.Init);
  for (const [name, value] of Object.entries(program.input.presets ?? {})) {
    init.code.op(Op.Push, value);
    init.code.op(Op.Write, name);
    program.written.add(name);
  }
  emitEvent(init, 'story_start');
  init.code.op(Op.Return);
  const start = stub(Sym.Gate);
  start.code.op(Op.Enter, parts[0].source.file, false);
  start.code.op(Op.Tunnel, init.code.start);
  emitEntry(start, parts[0], {});

  const argument: Expression = { type: 'local', slot: 0 };
  const [card, deck] = ['card', 'deck'].map((kind) => ({ ...stub(Sym.Visit + kind), slot: 1 }));
  emitMove(card, Move.Play, argument);
  card.code.op(Op.Return);
  emitDeal(deck, 'play', [argument]);
  deck.code.op(Op.Return);
  const jobs = assembler.routine('(jobs)', parts[0].source.spot(0));
  jobs.op(Op.Jobs);
  jobs.op(Op.Return);
  return jobs.start;
}
