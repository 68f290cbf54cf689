// Gathers all that a story defines, so that anything may be named before its definition.
import type { Fate } from '../../../runtime/rea/engine/api.ts';
import { remedy } from '../../base/suggest.ts';
import type { Manifest, Spot } from './api.ts';
import { Label } from './assembler.ts';
import { CARD_EVENTS, INPUT_KINDS, SKIPPED, STORY_EVENTS, UNSUPPORTED_EVENTS } from './commands.ts';
import type { Reporter } from './diagnostics.ts';
import { BUILT_IN_NAMES } from './functions.ts';
import { Attributes, textOf, typedValue } from './head.ts';
import { isName, type Slice, type Source } from './source.ts';
import { childrenOf, type Command, type Head, isSpace, type Node } from './syntax.ts';

const FATES: Fate[] = ['reusable', 'exhausted', 'consumed'];
const DECK_KEYS = [
  'name',
  'description',
  'back',
  'scope',
  'play',
  'deal',
  'pick',
  'face',
  'optional',
  'reclaim',
];
const SUBJECTS = ['card', 'item', 'deck', 'set'];
/** Blocks that print into something other than the story's flow, so that nothing can divert into them. */
const NO_ANCHORS = /^(face|detail|wait|scan|function)$/;

/** One file. */
export interface Unit {
  source: Source;
  nodes: Node[];
  /** A part's title. A file of cards has none. */
  title?: string;
  /** The deck that its folder names. */
  deck?: string;
  anchors: Map<string, { label: Label; node: Node }>;
  functions: Map<string, { label: Label; command: Command }>;
}

export interface DeckDefinition {
  id: string;
  spot: Spot;
  /** Absent if only its cards name it. */
  attributes?: Attributes;
  fate?: Fate;
  cards: CardDefinition[];
}

export interface CardDefinition {
  id: string;
  set: string;
  unit: Unit;
  head: Head;
  attributes: Attributes;
  nodes: Node[];
  deck?: string;
  trigger?: string;
  priority: number;
  /** Its number in the compiled story. */
  number: number;
}

export interface Handler {
  event: string;
  /** `card`, `deck` or `set`, and which. */
  subject?: { kind: string; id: string; spot: Spot };
  unit: Unit;
  command: Command;
  label: Label;
}

export const fateOf = (attributes?: Attributes): Fate | undefined => attributes?.oneOf('play', ...FATES);

/** The attributes of a lone file's `{define manifest}`, if that is the first thing in it. */
export function ownManifest(nodes: Node[]): { manifest: Manifest; command: Command } | undefined {
  const command = nodes.find((node) => !isSpace(node));
  if (command?.type !== 'command' || command.head.name !== 'define') return undefined;
  const { words, values } = new Attributes(command.head.rest);
  if (words[0]?.text !== 'manifest') return undefined;
  const entries = [...values].map(([key, slice]) => {
    const value = typedValue(slice) ?? textOf(slice);
    if (key === 'readers' || key === 'requires') return [key, [value].flat()];
    return [key, /^(id|title|version|language)$/.test(key) ? textOf(slice) : value];
  });
  const manifest = Object.fromEntries(
    entries.filter(([key]) => !/^(parts|decks|domains)$/.test(key as string)),
  );
  return { manifest, command };
}

/** The names that a file's `{verbs}` blocks define. */
function verbsOf({ nodes }: Unit): string[] {
  return nodes
    .flatMap((node) => (node.type === 'command' && node.head.name === 'verbs' ? childrenOf(node).flat() : []))
    .flatMap((node) => (node.type === 'text' && /^\s*([^\s:]+):/.exec(node.text)?.[1]) || []);
}

/** A story's decks, cards, roles and handlers, from all its files. */
export class Declarations {
  readonly decks = new Map<string, DeckDefinition>();
  readonly cards = new Map<string, CardDefinition>();
  readonly setFates = new Map<string, Fate | undefined>();
  readonly roles: string[] = [];
  readonly handlers: Handler[] = [];
  readonly files = new Map<string, Uint8Array>();
  private readonly verbs: string[];

  /** `manifest` is the one `{define manifest}` that counts. */
  constructor(
    readonly units: Unit[],
    private readonly reporter: Reporter,
    private readonly manifest?: Command,
  ) {
    this.verbs = units.flatMap(verbsOf);
    for (const unit of units) {
      const prose = unit.nodes.find((node) => !isSpace(node) && !isDefinition(node));
      if (unit.title === undefined && prose) {
        const spot =
          'spot' in prose
            ? prose.spot
            : prose.type === 'command'
              ? prose.head.whole.spot
              : unit.source.spot(0);
        reporter.add(
          'parse/prose-in-deck-file',
          spot,
          'only definitions count in a file of cards, so this is ignored; move it into a card',
        );
        unit.nodes = unit.nodes.filter(isDefinition);
      }
      this.walk(unit, unit.nodes, true);
    }
    for (const card of this.cards.values()) {
      if (card.deck === undefined) continue;
      if (!this.decks.has(card.deck))
        this.decks.set(card.deck, { id: card.deck, spot: card.head.whole.spot, cards: [] });
      this.decks.get(card.deck)!.cards.push(card);
    }
  }

  private walk(unit: Unit, nodes: Node[], takesAnchors: boolean): void {
    for (const node of nodes) {
      if (node.type === 'anchor' && takesAnchors && node.name) {
        if (!unit.anchors.has(node.name)) unit.anchors.set(node.name, { label: new Label(), node });
        else if (!node.heading) this.duplicate(`anchor "${node.name}"`, node.spot);
      }
      const name = node.type === 'command' ? node.head.name : '';
      if (SKIPPED.includes(name)) continue;
      if (name === 'define') this.define(unit, node as Command);
      if (name === 'function') this.function(unit, node as Command);
      if (name === 'on') this.handler(unit, node as Command);
      for (const children of childrenOf(node))
        this.walk(unit, children, takesAnchors && !NO_ANCHORS.test(name));
    }
  }

  private duplicate(what: string, spot: Spot): void {
    this.reporter.add(
      'link/duplicate-definition',
      spot,
      `the ${what} is defined already, and the first counts; rename this one`,
    );
  }

  private nameOf(slice: Slice | undefined, head: Head, pattern = /^$/): string | undefined {
    const name = slice && textOf(slice);
    if (name && (isName(name) || pattern.test(name))) return name;
    return this.reporter.add(
      'parse/invalid-name',
      (slice ?? head.whole).spot,
      'this definition has no usable name, and is dropped; use letters, digits and _',
    );
  }

  private define(unit: Unit, command: Command): void {
    const { head } = command;
    const { spot } = head.whole;
    const attributes = new Attributes(head.rest);
    const kind = attributes.words[0]?.text;
    if (kind === 'manifest') {
      if (command !== this.manifest)
        this.reporter.add(
          'parse/manifest-not-first',
          spot,
          'a manifest counts only at the very top of a lone file; move it there, or to manifest.json',
        );
      return;
    }
    if (kind === 'file') return this.file(attributes, command);
    const id = this.nameOf(attributes.words[1], head, /^[\p{L}_][\p{L}\p{N}_-]*$/u);
    if (id === undefined) return;
    if (/^(deck|cardset|role)$/.test(kind)) {
      if (head.when)
        this.reporter.add(
          'parse/unexpected-when',
          head.when.spot,
          `a ${kind} has no condition, so this is ignored; put it on the cards`,
        );
      if (head.begins)
        this.reporter.add(
          'parse/invalid-command',
          spot,
          `a ${kind} has no body, so this one is ignored; remove \`begin\` and its closer`,
        );
    }
    if (kind === 'role') {
      this.roles.push(id);
    } else if (kind === 'cardset') {
      this.setFates.set(id, fateOf(attributes));
    } else if (kind === 'deck') {
      if (this.decks.has(id)) return this.duplicate(`deck "${id}"`, spot);
      this.decks.set(id, {
        id,
        spot,
        attributes: attributes.allow(DECK_KEYS, 2),
        fate: fateOf(attributes),
        cards: [],
      });
    } else if (this.cards.has(id)) {
      const { file, line } = this.cards.get(id)!.head.whole.spot;
      this.reporter.add(
        'link/duplicate-card',
        spot,
        `"${id}" is defined already at ${file}:${line}, and that one counts; rename this one`,
      );
    } else {
      const deck = attributes.text('deck') ?? unit.deck;
      let trigger = attributes.text('trigger');
      if (trigger !== undefined && deck !== undefined) {
        trigger = this.reporter.add(
          'link/trigger-on-deck-card',
          attributes.get('trigger')!.spot,
          'a card in a deck is dealt and never woken; remove `trigger`, or take the card out of the deck',
        );
      }
      const nodes = command.arms[0]?.nodes ?? [];
      this.cards.set(id, {
        id,
        set: kind,
        unit,
        head,
        attributes,
        nodes,
        deck,
        trigger,
        priority: attributes.number('priority') ?? 0,
        number: 0,
      });
    }
  }

  private file(attributes: Attributes, { head, content = '' }: Command): void {
    const slice = attributes.allow(['mime', 'encoding'], 2).words[1];
    const path = this.nameOf(slice, head, /./);
    if (path === undefined) return;
    if (this.files.has(path)) return this.duplicate(`file "${path}"`, slice.spot);
    if (attributes.oneOf('encoding', 'base64', 'text') !== 'base64') {
      return void this.files.set(path, new TextEncoder().encode(content.replace(/^\n|\n$/g, '')));
    }
    try {
      this.files.set(
        path,
        Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0)),
      );
    } catch {
      this.reporter.add(
        'parse/invalid-command',
        slice.spot,
        'what this holds is not base64, so the file is dropped; encode it again',
      );
    }
  }

  private function(unit: Unit, command: Command): void {
    const { rest } = command.head;
    const name = this.nameOf(rest.cut(0, rest.text.search(/\(|$/)), command.head);
    if (name === undefined) return;
    if (BUILT_IN_NAMES.has(name))
      this.reporter.add(
        'link/redefines-builtin',
        rest.spot,
        `\`${name}\` is built in, and stays so; rename this function`,
      );
    else if (unit.functions.has(name)) this.duplicate(`function "${name}"`, rest.spot);
    else unit.functions.set(name, { label: new Label(), command });
  }

  private handler(unit: Unit, command: Command): void {
    const { rest, whole } = command.head;
    const attributes = new Attributes(rest);
    const event = attributes.words[0]?.text ?? '';
    const handler: Handler = { event, unit, command, label: new Label() };
    const known: string[] = [...CARD_EVENTS, ...STORY_EVENTS, ...INPUT_KINDS];
    if (UNSUPPORTED_EVENTS.includes(event))
      return this.reporter.unsupported(whole.spot, `the event \`${event}\``, 'the handler never runs');
    // A verb may have an event's name, as `use` often does. It is followed by a target, and an event by attributes.
    if (this.verbs.includes(event) && attributes.words.length > 1)
      return this.reporter.unsupported(whole.spot, `the verb \`${event}\``, 'the handler never runs');
    if (!known.includes(event)) {
      return this.reporter.add(
        'parse/unknown-event',
        whole.spot,
        `there is no event "${event}", so this never runs; ${remedy(event, known, 'name another')}`,
      );
    }
    if (CARD_EVENTS.some((name) => name === event)) {
      const [key, extra] = [...attributes.values.keys()].filter((name) => SUBJECTS.includes(name));
      if (!key)
        return this.reporter.add(
          'parse/missing-event-subject',
          whole.spot,
          'this has no subject, so it never runs; add card=, item=, deck= or set=',
        );
      if (extra)
        this.reporter.add(
          'parse/ambiguous-event-subject',
          attributes.get(extra)!.spot,
          `a handler has one subject, so \`${key}\` is used; remove \`${extra}\``,
        );
      handler.subject = {
        kind: key === 'item' ? 'card' : key,
        id: attributes.text(key)!,
        spot: attributes.get(key)!.spot,
      };
    }
    attributes.allow(handler.subject ? SUBJECTS : [], 1);
    this.handlers.push(handler);
  }
}

/** Whether the flow of reading passes a node by. */
export function isDefinition(node: Node): boolean {
  return node.type === 'command' && /^(define|function|on)$/.test(node.head.name);
}
