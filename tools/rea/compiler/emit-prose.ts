// Code for what prints, and for the ways from one place to another.
import { Fn, Op, Sym } from '../../../runtime/rea/engine/format.ts';
import type { Line } from '../../../runtime/rea/engine/prose.ts';
import { remedy } from '../../base/suggest.ts';
import type { Spot } from './api.ts';
import { Label } from './assembler.ts';
import type { CardDefinition, Unit } from './declarations.ts';
import { emitCall, emitExpression, emitUnless } from './emit-expression.ts';
import { emitNodes } from './emit-flow.ts';
import { emitEntry } from './emit-parts.ts';
import { BUILT_IN_NAMES } from './functions.ts';
import { isQuoted } from './head.ts';
import { parseFragment } from './parser.ts';
import { newScope, type Scope } from './program.ts';
import { Slice } from './source.ts';
import { binary, builtin, type Expression, literal, type Manner, type Node } from './syntax.ts';

type Of<Type> = Extract<Node, { type: Type }>;

/** What `Op.Go` or `Op.Tunnel` takes to reach an anchor, or else a report. */
export function anchorTarget(
  { program, unit, roams }: Scope,
  name: string,
  spot: Spot,
): Label | string | undefined {
  const own = unit.anchors.get(name)?.label;
  if (own) return own;
  const home = program.parts.find(({ anchors }) => anchors.has(name));
  if (home && roams) return name;
  const advice = home
    ? `write [[ ${home.source.file}:${name} ]]`
    : remedy(name, unit.anchors.keys(), `define it with [#${name}]`);
  return program.reporter.add(
    'link/undefined-anchor',
    spot,
    `this file has no anchor "${name}", so this is ignored; ${advice}`,
  );
}

/** The part, and the anchor in it, that `story/two.rea:anchor` names; or else a report. */
function partTarget({ program, unit }: Scope, target: string, spot: Spot): [Unit, string?] | undefined {
  const [file, anchor] = target
    .replace(/^\.?\//, '')
    .split(/[:#]/)
    .map((piece) => piece.trim());
  const beside = unit.source.file.replace(/[^/]*$/, () => file);
  const files = program.parts.map(({ source }) => source.file);
  const part = program.parts[files.indexOf(files.includes(file) ? file : beside)];
  if (!part)
    return program.reporter.add(
      'link/unknown-part',
      spot,
      `there is no part "${file}", so this is ignored; ${remedy(file, files, 'list it in the manifest')}`,
    );
  if (!anchor || part.anchors.has(anchor)) return [part, anchor];
  program.reporter.add(
    'link/undefined-anchor',
    spot,
    `${file} has no anchor "${anchor}", so it starts at its top; ${remedy(anchor, part.anchors.keys(), 'define it')}`,
  );
  return [part];
}

/** Emits what may not happen inside an expression, and is skipped there. */
export function emitPausable({ code }: Scope, spot: Spot, emit: (end: Label) => void): void {
  const end = new Label();
  code.spot = spot;
  code.op(Op.Pausable, end);
  emit(end);
  code.place(end);
}

/** Ends the paragraph and jumps to the anchor `name`. */
export function emitDivert(scope: Scope, name: string, spot: Spot): void {
  const target = anchorTarget(scope, name, spot);
  if (!target) return;
  scope.code.op(Op.Break, 2);
  emitPausable(scope, spot, () => scope.code.op(Op.Go, target));
}

/** Leaves for another part of the story. */
export function emitGate(scope: Scope, target: string, spot: Spot): void {
  const found = partTarget(scope, target, spot);
  if (found) emitPausable(scope, spot, () => emitEntry(scope, found[0], { anchor: found[1], leaves: true }));
}

/** What `Story.follow` takes to go where a link leads. */
function linkName(scope: Scope, written: string, spot: Spot): string | undefined {
  const { program, unit } = scope;
  const { symbols } = program.assembler;
  if (written[0] === '#') {
    const target = anchorTarget(scope, written.slice(1), spot);
    if (!(target instanceof Label)) return target;
    symbols.set(Sym.Link + unit.source.file + written, target);
    return unit.source.file + written;
  }
  const found = partTarget(scope, written, spot);
  if (!found) return undefined;
  const name = `${found[0].source.file}:${found[1] ?? ''}`;
  if (!symbols.has(Sym.Link + name)) {
    const stub = newScope(program, found[0], `link ${name}`, spot);
    symbols.set(Sym.Link + name, stub.code.start);
    emitEntry(stub, found[0], { anchor: found[1], leaves: true });
  }
  return name;
}

/** A span without its text, or nothing if it is plain. */
function mannerOf(scope: Scope, { link, ...manner }: Manner, spot: Spot): Manner | undefined {
  const name = link && linkName(scope, link, spot);
  const result = { ...manner, style: manner.style | scope.style, ...(name ? { link: name } : {}) };
  return result.style || Object.keys(result).length > 1 ? result : undefined;
}

/** Prints a value. A plain string in no special manner becomes text. */
export function emitPrint(scope: Scope, value: Expression, written: Manner, spot: Spot): void {
  const manner = mannerOf(scope, written, spot);
  scope.code.spot = spot;
  if (!manner && value.type === 'literal' && typeof value.value === 'string')
    return scope.code.text(value.value);
  emitExpression(scope, value);
  scope.code.op(Op.Print, manner ?? 0);
}

/** A placeholder. A call that is made for its effect prints nothing. */
export function emitValue(scope: Scope, { value, manner, alone, spot }: Of<'print'>): void {
  const isCall = value.type === 'call';
  if (isCall && alone && !BUILT_IN_NAMES.has(value.name)) emitCall(scope, value, true);
  else if (isCall && /^(append|remove)$/.test(value.name)) emitExpression(scope, value);
  else return emitPrint(scope, value, manner, spot);
  scope.code.op(Op.Pop);
}

/** A card's `name` or `description`, which may hold placeholders. */
export function captionOf({ attributes }: CardDefinition, key: string, manner?: Manner): Node[] | undefined {
  const slice = key === 'name' ? attributes.get('name', 'title') : attributes.get(key);
  return (
    slice &&
    parseFragment(isQuoted(slice) ? new Slice(slice.source, slice.start + 1, slice.end - 1) : slice, manner)
  );
}

/** The text of some nodes, if it never changes. */
export function fixedText(nodes: Node[]): string | undefined {
  return nodes.every((node) => node.type === 'text')
    ? nodes
        .map(({ text }) => text)
        .join('')
        .trim()
    : undefined;
}

/** Prints a card's name, or its id if it has none. */
export function emitReference(scope: Scope, { id, manner, spot }: Of<'reference'>): void {
  const card = scope.program.card(id, spot);
  const own = card ? { ...manner, card: id } : manner;
  const name = card && captionOf(card, 'name', own);
  scope.program.named.add(id);
  if (name) emitNodes({ ...scope, unit: card.unit, parameters: undefined }, name);
  else emitPrint(scope, literal(id), own, spot);
}

/** Begins a block. A speaker that is a card's id is shown by that card's name. */
export function emitLayout({ program, code }: Scope, { layout }: Of<'layout'>): void {
  const card = program.declared.cards.get(layout.speaker ?? '');
  const name = card && fixedText(captionOf(card, 'name') ?? []);
  code.op(Op.Begin, name ? { ...layout, speaker: name } : layout);
}

/** A picture as a block of its own, with its alternative text. */
export function emitImage({ program, code }: Scope, { path, alt, width, height, spot }: Of<'image'>): void {
  code.op(Op.Begin, { image: program.image(path, { use: 'inline', width, height, ...spot }), width, height });
  code.text(alt);
  code.op(Op.Break, 1);
}

/** Text that is one of `items`: by how often it has been read, or at random. */
export function emitVarying(scope: Scope, { mode, items, whole }: Of<'vary'>): void {
  const { code, program, slot } = scope;
  const end = new Label();
  const count: Expression = {
    type: 'counter',
    key: program.assembler.key(`${code.name}|${whole.text}`),
    counts: true,
  };
  if (mode === '~') emitExpression(scope, builtin(Fn.Random, literal(0), literal(items.length - 1)));
  else emitExpression(scope, mode === '&' ? binary(count, '%', literal(items.length)) : count);
  code.op(Op.Keep, slot);
  items.forEach((item, index) => {
    const next = new Label();
    if (mode === '!' || index < items.length - 1)
      emitUnless(scope, binary({ type: 'local', slot }, '=', literal(index)), next);
    emitNodes(scope, item);
    code.op(Op.Jump, end);
    code.place(next);
  });
  code.place(end);
}

/** One line of some nodes, if it never changes. */
export function fixedLines(scope: Scope, nodes: Node[]): Line[] | undefined {
  if (!nodes.every((node) => node.type === 'text')) return undefined;
  const spans = nodes.map(({ text, manner, spot }) => ({ text, style: 0, ...mannerOf(scope, manner, spot) }));
  if (spans.length) {
    spans[0].text = spans[0].text.trimStart();
    spans.at(-1)!.text = spans.at(-1)!.text.trimEnd();
  }
  return spans.some(({ text }) => text) ? [{ spans: spans.filter(({ text }) => text), opens: true }] : [];
}

/** Emits code for `Op.Nest` that gives the lines that some nodes print, or a condition's value. */
export function emitNested(scope: Scope, content: Node[] | Expression): Label {
  const start = scope.code.place();
  const inner = { ...scope, loop: undefined, isCaption: true };
  if (Array.isArray(content)) {
    emitNodes(inner, content);
    scope.code.op(Op.Lines);
  } else {
    emitExpression(inner, content);
  }
  scope.code.op(Op.Return);
  return start;
}

/** `emitNested` in the middle of other code. */
export function emitAside(scope: Scope, content: Node[] | Expression): Label {
  const after = new Label();
  scope.code.op(Op.Jump, after);
  const start = emitNested(scope, content);
  scope.code.place(after);
  return start;
}

/** Leaves on the stack the lines that some nodes print. */
export function emitLines(scope: Scope, nodes: Node[]): void {
  const lines = fixedLines(scope, nodes);
  if (lines) scope.code.op(Op.Push, lines);
  else scope.code.op(Op.Nest, emitAside(scope, nodes));
}
