// The records and the code of cards and decks.
import { Form, type Header, Op, Sym } from '../../../runtime/rea/engine/format.ts';
import type { Line } from '../../../runtime/rea/engine/prose.ts';
import type { CardRecord, DeckRecord } from '../../../runtime/rea/engine/records.ts';
import { toText } from '../../../runtime/rea/engine/values.ts';
import type { Label } from './assembler.ts';
import { emitTable } from './deck-tables.ts';
import { type CardDefinition, type DeckDefinition, fateOf, type Handler } from './declarations.ts';
import { simplify } from './emit-expression.ts';
import { emitNodes } from './emit-flow.ts';
import { checkSupply } from './emit-moves.ts';
import { handlersInTurn, trimmed } from './emit-parts.ts';
import { captionOf, emitNested, fixedLines, fixedText } from './emit-prose.ts';
import { parseExpression } from './expression.ts';
import { Attributes, textOf } from './head.ts';
import { newScope, type Program, reach, type Scope } from './program.ts';
import type { Command, Expression, Node } from './syntax.ts';

const POSITION_KEYS = {
  vertical: ['vertical', 'at'],
  horizontal: ['horizontal', 'x'],
  width: ['width', 'size'],
};
const OLD_PROPERTY =
  /^(name|title|image|description|priority|weight|cooldown|repeatable|tags|deck|trigger|match|require|when):\s/;

/** A record whose addresses are still labels. */
type Unlinked<Record> = { [Key in keyof Record]: Record[Key] | Label | object };

function percentage(
  { program }: Scope,
  attributes: Attributes,
  axis: keyof typeof POSITION_KEYS,
  of: 'face' | 'layer',
): number | undefined {
  const slice = attributes.get(...POSITION_KEYS[axis]);
  if (!slice) return undefined;
  const number = /^([-+]?\d+(?:\.\d+)?)\s*%$/.exec(textOf(slice).trim())?.[1];
  if (number) return Math.min(Math.max(Number(number), 0), 100);
  return program.reporter.add(
    `parse/invalid-${of}-position`,
    slice.spot,
    `this is not a percentage, and is ignored; write ${axis}="40%"`,
  );
}

/** A list without the absent fields at its end. */
const clipped = (fields: unknown[]): unknown[] =>
  fields.slice(0, fields.findLastIndex((field) => field !== undefined) + 1);

/** A face that is only a number which never changes, such as one of its card's own, is text. */
function folded(scope: Scope, nodes: Node[]): Node[] {
  const [node] = nodes;
  if (nodes.length !== 1 || node.type !== 'print' || node.value.type !== 'path') return nodes;
  const value = simplify(scope, node.value);
  const isNumber = value.type === 'literal' && typeof value.value === 'number';
  return [isNumber ? { ...node, type: 'text', text: toText(value.value) } : { ...node, value }];
}

/** The end of a `FaceRecord` that never changes. */
function fixedFace(lines: Line[]): unknown[] {
  if (lines[0]?.spans.length !== 1) return [lines];
  const { text, style, ...note } = lines[0].spans[0];
  return Object.keys(note).length ? [lines] : [null, style, text];
}

/** The `Looks` of a card. */
function looksOf(program: Program, card: CardDefinition, parts: Command[], back?: string): unknown[] {
  const scope = newScope(program, card.unit, '', card.head.whole.spot);
  const named = (name: string) => parts.filter(({ head }) => head.name === name);
  // A deck's cards often have a face or a layer in common, and a hand then reads its code once.
  const nested = (content: Node[] | Expression) =>
    program.assembler.share(scope.code, emitNested(scope, content));
  const caption = (key: string) => {
    const nodes = captionOf(card, key);
    return nodes && (fixedText(nodes) ?? nested(nodes));
  };
  for (const { head } of [...named('face'), ...named('detail')]) {
    if (head.when)
      program.reporter.add(
        'parse/unexpected-when',
        head.when.spot,
        `{${head.name}} takes no condition, so this is ignored; put an {if} inside it`,
      );
  }
  const faces = named('face').map(({ head, arms }) => {
    const attributes = new Attributes(head.rest).allow([
      ...POSITION_KEYS.vertical,
      ...POSITION_KEYS.horizontal,
    ]);
    const nodes = folded(scope, trimmed(arms[0]?.nodes ?? []));
    const lines = fixedLines(scope, nodes);
    const content = lines ? fixedFace(lines) : [nested(nodes)];
    const position = (axis: 'vertical' | 'horizontal') => percentage(scope, attributes, axis, 'face');
    return [position('vertical'), position('horizontal'), ...content];
  });
  const layers = named('layer').flatMap(({ head }) => {
    const attributes = new Attributes(head.rest).allow(['image', ...Object.values(POSITION_KEYS).flat()]);
    const path = attributes.text('image');
    if (!path)
      return (
        program.reporter.add(
          'parse/layer-missing-image',
          head.whole.spot,
          'this layer has no picture, and is dropped; add image="…"',
        ) ?? []
      );
    const width = percentage(scope, attributes, 'width', 'layer');
    const layer = [
      program.image(path, { use: 'layer', width, ...attributes.get('image')!.spot }),
      head.when && [nested(parseExpression(head.when))],
      percentage(scope, attributes, 'vertical', 'layer'),
      percentage(scope, attributes, 'horizontal', 'layer'),
      width,
    ];
    return [clipped(layer)];
  });
  const detail = named('detail').flatMap(({ arms }): Node[] => [
    ...(arms[0]?.nodes ?? []),
    { type: 'break', size: 2 },
  ]);
  const art = card.attributes.get('image');
  return clipped([
    caption('name'),
    caption('description'),
    art && program.image(textOf(art), { use: 'art', ...art.spot }),
    back,
    layers.length ? layers : undefined,
    faces.length ? faces : undefined,
    detail.length ? nested(detail) : undefined,
  ]);
}

/** The set's, the deck's and then the card's. */
function handlersOf({ declared }: Program, card: CardDefinition, event: string): Handler[] {
  return Object.entries({ set: card.set, deck: card.deck, card: card.id }).flatMap(([kind, id]) =>
    declared.handlers.filter(
      (handler) => handler.event === event && handler.subject?.kind === kind && handler.subject.id === id,
    ),
  );
}

/** The parts of a card's definition that are seen, and the rest, which is played. */
export function partsOf({ nodes }: CardDefinition): { seen: Command[]; body: Node[] } {
  const isSeen = (node: Node) => node.type === 'command' && /^(face|layer|detail)$/.test(node.head.name);
  return { seen: nodes.filter(isSeen) as Command[], body: trimmed(nodes.filter((node) => !isSeen(node))) };
}

function cardRecord(program: Program, card: CardDefinition, deck?: DeckRecord): Unlinked<CardRecord> {
  const { declared, reporter } = program;
  const { id, set, attributes, head } = card;
  const { seen, body } = partsOf(card);
  const fate = fateOf(attributes) ?? declared.decks.get(card.deck!)?.fate ?? declared.setFates.get(set);
  const inTurn = (event: string) =>
    handlersInTurn(program, `${event} ${id}`, handlersOf(program, card, event));
  body.forEach((node, index) => {
    const key =
      node.type === 'text' &&
      (!index || body[index - 1].type === 'line') &&
      OLD_PROPERTY.exec(node.text)?.[1];
    if (key)
      reporter.add(
        'parse/body-property',
        node.spot,
        `this is printed as prose; write ${key}${key === 'when' ? ' ' : '='}… in the card's head`,
      );
  });
  const uses = handlersOf(program, card, 'use');
  const scope =
    uses.length || body.length ? newScope(program, card.unit, `card ${id}`, head.whole.spot) : undefined;
  if (scope) {
    reach(scope, 'card', id, head.whole.spot);
    for (const { label } of uses) scope.code.op(Op.Tunnel, label);
    emitNodes(scope, body);
    scope.code.op(Op.Return);
  }
  return {
    id,
    set: set === 'card' ? undefined : set,
    deck: card.deck,
    looks: looksOf(program, card, seen, deck?.back),
    fate: fate === 'reusable' ? undefined : fate,
    repeatable: (attributes.flag('repeatable') ?? fate === 'reusable') || undefined,
    cooldown: attributes.count('cooldown', 0) || undefined,
    role: attributes.text('role'),
    group: deck?.group,
    acquire: inTurn('acquire'),
    lose: inTurn('lose'),
    missed: inTurn('missed'),
    use: scope?.code.start,
  };
}

function deckRecord(program: Program, { id, attributes, cards }: Omit<DeckDefinition, 'spot'>): DeckRecord {
  const scope = attributes?.oneOf('scope', 'reader', 'group');
  const group = scope === 'group' && !!program.manifest.readers?.some((count) => count > 1);
  if (scope === 'group' && !group) {
    program.reporter.add(
      'link/group-deck-without-readers',
      attributes!.get('scope')!.spot,
      'the story is for one reader, so this deck is theirs alone; put "readers": [1, 2] in the manifest',
    );
  }
  const deal = attributes?.text('deal') === 'all' ? undefined : attributes?.count('deal', 1);
  const back = attributes?.get('back');
  if (attributes) checkSupply({ program }, id, deal, attributes.get('deal'));
  return {
    id,
    name: attributes?.text('name') ?? id,
    description: attributes?.text('description'),
    back: back && program.image(textOf(back), { use: 'back', ...back.spot }),
    first: cards[0]?.number ?? 0,
    size: cards.length,
    group: group || undefined,
    reclaim: attributes?.text('reclaim') === 'never' ? -1 : attributes?.count('reclaim', 0),
    table: emitTable(program, cards),
    deal,
    pick: attributes?.count('pick', 1),
    face: attributes?.oneOf('face', 'up', 'down'),
    optional: attributes?.flag('optional'),
    missed: cards.some((card) => handlersOf(program, card, 'missed').length) || undefined,
  };
}

/** The cards that each kind of input wakes. */
function triggerPools({ declared }: Program): Map<string, CardDefinition[]> {
  const pools = new Map<string, CardDefinition[]>();
  for (const card of declared.cards.values()) {
    if (card.trigger === undefined) continue;
    if (!pools.has(card.trigger)) pools.set(card.trigger, []);
    pools.get(card.trigger)!.push(card);
  }
  return pools;
}

const byPriority = (cards: CardDefinition[]) => cards.sort((a, b) => b.priority - a.priority);

/** Numbers the cards so that those of a deck, or of a kind of input, stand together and by priority. */
export function numberCards(program: Program): CardDefinition[] {
  const { decks, cards } = program.declared;
  const pools = [...[...decks.values()].map((deck) => deck.cards), ...triggerPools(program).values()];
  const ordered = [...new Set([...pools.flatMap(byPriority), ...cards.values()])];
  ordered.forEach((card, number) => (card.number = number));
  return ordered;
}

/** Gives the first chunk of the decks' records, of the cards' records and of their ids. */
export function emitCards(
  program: Program,
  ordered: CardDefinition[],
): Pick<Header, 'decks' | 'records' | 'ids'> {
  const { assembler, declared } = program;
  const decks = new Map([...declared.decks].map(([id, deck]) => [id, deckRecord(program, deck)]));
  for (const [kind, cards] of triggerPools(program)) {
    program.listen(kind, cards.some(({ attributes }) => !attributes.get('match')) ? '' : undefined);
    assembler.symbols.set(
      Sym.Trigger + kind,
      assembler.add(deckRecord(program, { id: kind, cards: byPriority(cards) })),
    );
  }
  for (const { id, number } of ordered) assembler.symbols.set(Sym.Card + id, number);
  const pages = Array.from({ length: Math.ceil(ordered.length / Form.Rows) }, (_, page) =>
    ordered.slice(page * Form.Rows, (page + 1) * Form.Rows).map(({ id }) => id),
  );
  return {
    decks: assembler.addAll([...decks.values()]),
    records: assembler.addAll(ordered.map((card) => cardRecord(program, card, decks.get(card.deck!)))),
    ids: assembler.addAll(pages),
  };
}
