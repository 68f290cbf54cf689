// Code for all that waits on the reader, but for hands.
import { PlayFault } from '../../../runtime/rea/engine/api.ts';
import { Fn, type Matchers, Op } from '../../../runtime/rea/engine/format.ts';
import { Label } from './assembler.ts';
import type { CardDefinition } from './declarations.ts';
import { attributeValue, emitExpression, emitStore, emitUnless } from './emit-expression.ts';
import { conditionOf, emitNodes } from './emit-flow.ts';
import { captionOf, emitAside, emitDivert, emitLines, emitPausable, fixedText } from './emit-prose.ts';
import { parseExpression, tryExpression } from './expression.ts';
import { durationMs } from './functions.ts';
import { Attributes, textOf } from './head.ts';
import { writeTarget } from './paths.ts';
import { exactly } from './pattern.ts';
import { type Program, reach, type Scope } from './program.ts';
import {
  allOf,
  binary,
  builtin,
  type Command,
  type Expression,
  type Group,
  type Guard,
  isSpace,
  literal,
  not,
  type Option,
} from './syntax.ts';

function matchersOf(program: Program, card: CardDefinition): Matchers {
  const matchers: Matchers = {};
  for (const kind of ['scan', 'listen', 'mark']) {
    const slice = card.attributes.get(kind);
    const source = slice && (kind === 'mark' ? exactly(textOf(slice)) : textOf(slice));
    const pattern =
      slice && program.pattern(source!, kind !== 'mark', slice.spot, 'parse/invalid-pattern', kind);
    if (pattern) matchers[kind] = pattern;
  }
  const texts = ['description', 'name'].map((key) => fixedText(captionOf(card, key) ?? []) ?? '');
  const phrases = texts
    .join(';')
    .toLowerCase()
    .split(';')
    .map((phrase) => phrase.trim())
    .filter(Boolean);
  if (phrases.length) program.listen('text', (matchers.text = phrases)[0]);
  return matchers;
}

/** The options of a `{once}` are on offer until one of them is taken, and then those after its `{then}`. */
function onceKey({ program, code }: Scope, block: Command): string {
  if (!program.armNames.has(block)) program.armNames.set(block, program.assembler.key(`${code.name} once`));
  return program.armNames.get(block)!;
}

function guardOf(scope: Scope, { block, arm }: Guard): Expression | undefined {
  const key = scope.program.armNames.get(block);
  if (key?.startsWith('$')) return binary({ type: 'variable', name: key }, '=', literal(arm));
  if (block.head.name === 'once')
    return binary(
      { type: 'counter', key: onceKey(scope, block), counts: false },
      arm ? '>' : '=',
      literal(0),
    );
  const tests = block.arms.slice(0, arm + 1).map(({ head }) => conditionOf(head));
  // An unknown test counts as false, so its opposite must hold.
  const fails = (test?: Expression): Expression => (test ? builtin(Fn.Falsy, test) : literal(false));
  return allOf([...tests.slice(0, -1).map(fails), tests.at(-1)]);
}

function emitOffer(scope: Scope, option: Option, index: number): void {
  const { program, code } = scope;
  const card = option.action === undefined ? undefined : program.card(option.action, option.line.spot);
  const matchers = card ? matchersOf(program, card) : {};
  let { label } = option;
  if (card) program.named.add(card.id);
  if (option.action !== undefined && label.every(isSpace)) {
    label = (card && captionOf(card, 'name')) ?? [
      { type: 'text', text: option.action, manner: { style: 0 }, spot: option.line.spot },
    ];
  }
  const words = option.hidden && !card && fixedText(label)?.toLowerCase();
  if (words) program.listen('text', (matchers.text = [words])[0]);
  if (option.hidden) code.op(Op.Push, undefined);
  else emitLines(scope, label);
  code.op(Op.Push, Object.keys(matchers).length ? matchers : undefined);
  code.op(Op.Offer, index);
}

/** With `menu`, the group comes back while that holds, and running out of options is no dead end. */
export function emitGroup(outer: Scope, { options }: Group, menu?: (picks: Expression) => Expression): void {
  const { program, code, slot } = outer;
  const scope = { ...outer, slot: slot + 2, inVote: false };
  const [taken, picks] = [slot, slot + 1].map((each): Expression => ({ type: 'local', slot: each }));
  const { spot } = options[0].line;
  const keys = options.map(({ sticky, line }) =>
    sticky ? undefined : program.assembler.key(`${code.name} ${line.text}`),
  );
  const branches = options.map(() => new Label());
  const isOpen = (option: Option, index: number) =>
    allOf([
      keys[index] ? binary({ type: 'counter', key: keys[index], counts: false }, '=', literal(0)) : undefined,
      ...option.guards.map((guard) => guardOf(scope, guard)),
      ...option.conditions,
    ]);

  emitPausable(scope, spot, (end) => {
    const gather = menu ? new Label() : end;
    if (menu) {
      code.op(Op.Push, 0);
      code.op(Op.Keep, slot + 1);
    }
    const start = code.place();
    code.op(Op.Group);
    options.forEach((option, index) => {
      if (option.fallback) return;
      const next = new Label();
      emitUnless(scope, isOpen(option, index), next);
      emitOffer(scope, option, index);
      code.place(next);
    });
    code.spot = spot;
    code.op(Op.Choose, start);
    code.op(Op.Keep, slot);
    options.forEach((option, index) => {
      if (!option.fallback) emitUnless(scope, binary(taken, '!=', literal(index)), branches[index]);
    });
    options.forEach((option, index) => {
      if (!option.fallback) return;
      const next = new Label();
      emitUnless(scope, isOpen(option, index), next);
      code.op(Op.Jump, branches[index]);
      code.place(next);
    });
    // Options that are all within blocks are only there if the blocks hold.
    if (menu || options.every(({ guards }) => guards.length)) {
      code.op(Op.Jump, end);
    } else {
      code.spot = spot;
      code.op(Op.PlayFault, PlayFault.NoChoice);
      code.op(Op.End, 'dead-end');
    }
    options.forEach((option, index) => {
      code.place(branches[index]);
      reach(scope, 'option', option.line.text, option.line.spot);
      const onces = option.guards
        .filter(({ block }) => block.head.name === 'once')
        .map(({ block }) => onceKey(scope, block));
      for (const key of [keys[index], ...onces.filter((each) => each[0] !== '$')]) {
        if (!key) continue;
        code.op(Op.Count, key, 1);
        code.op(Op.Pop);
      }
      if (outer.inVote) {
        code.op(Op.Push, fixedText(option.label));
        code.op(Op.Write, '$vote');
      }
      emitNodes(scope, option.nodes);
      code.op(Op.Jump, option.fallback ? end : gather);
    });
    if (!menu) return;
    code.place(gather);
    emitExpression(scope, binary(picks, '+', literal(1)));
    code.op(Op.Keep, slot + 1);
    emitUnless(scope, not(menu(picks)), start);
  });
}

/** A `{menu}`, whose choices are offered until `select` of them are taken. */
export function emitMenu(scope: Scope, { head, arms }: Command): void {
  const select = new Attributes(head.rest).allow(['select']).get('select');
  const most = select ? attributeValue(scope, select) : literal(1);
  const goesOn = (picks: Expression) =>
    select && textOf(select) === 'all' ? literal(true) : binary(picks, '<', most);
  for (const node of arms[0]?.nodes ?? []) {
    if (node.type === 'group') emitGroup(scope, node, goesOn);
    else emitNodes(scope, [node]);
  }
}

/** An `{input}` of text or a number, with the variable that takes it. */
export function emitInput(scope: Scope, { head }: Command): void {
  const { code, program } = scope;
  const { spot } = head.whole;
  const attributes = new Attributes(head.rest).allow(['name', 'type', 'placeholder', 'min', 'max']);
  const type = attributes.oneOf('type', 'text', 'number', 'action');
  if (type === 'action')
    return program.reporter.unsupported(spot, 'free-text input of actions', 'use hidden options');
  const name = attributes.get('name');
  const target = writeTarget(
    scope,
    name && tryExpression(name.text[0] === '"' ? name.cut(1, name.text.length - 1) : name),
    spot,
  );
  emitPausable(scope, spot, () => {
    const start = code.place();
    code.op(Op.Push, type ?? 'text');
    for (const key of ['placeholder', 'min', 'max'])
      emitExpression(scope, attributeValue(scope, attributes.get(key)));
    code.op(Op.Input, start);
    emitStore(scope, target);
  });
}

/** A `{scan}` is a group of one hidden option, with its body as the prompt. */
export function emitScan(scope: Scope, { head, arms }: Command): void {
  const { code, program } = scope;
  const { spot } = head.whole;
  const attributes = new Attributes(head.rest).allow(['type', 'target', 'pattern']);
  const target = attributes.text('target');
  const source = target === undefined ? (attributes.text('pattern') ?? '.') : exactly(target);
  const scan = program.pattern(source, true, spot, 'parse/invalid-pattern', 'scan');
  emitNodes(scope, arms[0]?.nodes ?? []);
  if (!scan) return;
  emitPausable(scope, spot, () => {
    const start = code.place();
    code.op(Op.Group);
    code.op(Op.Push, undefined);
    code.op(Op.Push, { scan });
    code.op(Op.Offer, 0);
    code.op(Op.Choose, start);
    code.op(Op.Pop);
  });
}

/** A `{wait}`, with its condition and its escape. */
export function emitWait(outer: Scope, { head, arms }: Command): void {
  const { code, program, slot } = outer;
  const scope = { ...outer, slot: slot + 2 };
  const { spot } = head.whole;
  const [first] = head.rest.split();
  const isOlderForm = first.text && !/^\w+\s*=/.test(first.text);
  const rest = isOlderForm ? head.rest.cut(first.end - head.rest.start) : head.rest;
  const attributes = new Attributes(rest).allow(['escape', 'escape_to', 'readers', 'timeout']);
  // Alone, everyone is here already.
  if (attributes.get('readers')) return;
  const written = head.when ?? (isOlderForm ? first : undefined);
  const condition = written && parseExpression(written);
  const escape = attributes.get('escape');
  const escapeTo = attributes.get('escape_to');
  const sensors = new Set<string>();
  emitPausable(scope, spot, (end) => {
    const test = condition && emitAside({ ...scope, sensors }, condition);
    if (test) emitUnless(scope, builtin(Fn.Falsy, condition), end);
    const ms = escape && durationMs(textOf(escape));
    const length = ms === undefined ? attributeValue(scope, escape) : literal(ms);
    emitExpression(scope, binary(builtin(Fn.Time), '+', builtin(Fn.Number, length)));
    code.op(Op.Keep, slot);
    emitLines(scope, arms[0]?.nodes ?? []);
    code.op(Op.Keep, slot + 1);
    code.spot = spot;
    code.op(Op.Wait, slot, test ?? 0, [...sensors]);
    code.op(Op.Unless, end);
    if (escapeTo) emitDivert(scope, textOf(escapeTo).replace(/^(#|->\s*)/, ''), escapeTo.spot);
  });
  if (sensors.size && !escape && !escapeTo) {
    program.reporter.add(
      'link/wait-no-escape',
      spot,
      'the world may never oblige, and the reader is then stuck; add escape=duration("PT10M")',
    );
  }
}
