// What a dotted name means, to read and to write.
import type { Value } from '../../../runtime/rea/engine/api.ts';
import { Fn } from '../../../runtime/rea/engine/format.ts';
import { remedy } from '../../base/suggest.ts';
import type { Spot } from './api.ts';
import type { CardDefinition } from './declarations.ts';
import { textOf, typedValue } from './head.ts';
import type { Scope } from './program.ts';
import { binary, builtin, type Expression, literal } from './syntax.ts';

const NEVER_TYPED =
  'name title image description scan mark listen play deck role require trigger match'.split(' ');
const COIN_FIELDS = [
  'coins.gold',
  'coins.silver',
  'coins.bronze',
  'coins.total',
  'coinNames.gold',
  'coinNames.silver',
  'coinNames.bronze',
];
const DOMAINS = ['story', 'part', 'shared', 'context'];
const NOTHING = literal(undefined);

/** A card's properties that `story.card.` can read. */
function propertiesOf({ attributes }: CardDefinition): Map<string, Value> {
  const properties = new Map<string, Value>(attributes.words.slice(2).map(({ text }) => [text, true]));
  for (const [key, slice] of attributes.values) {
    const isList = key === 'tags' || key === 'traits';
    const words = () =>
      textOf(slice)
        .replace(/^\[|\]$/g, '')
        .split(',')
        .map((word) => word.trim().replace(/^"|"$/g, ''));
    const value = isList ? words().filter(Boolean) : typedValue(slice);
    if (value !== undefined && !NEVER_TYPED.includes(key)) properties.set(key, value);
  }
  return properties;
}

function unknownDomain({ program }: Scope, names: string[], spot: Spot): undefined {
  const advice =
    names.length > 1
      ? remedy(names[0], DOMAINS, 'start it with a domain')
      : `write story.${names[0]}, or "${names[0]}" for text`;
  return program.reporter.add(
    'link/unknown-domain',
    spot,
    `\`${names.join('.')}\` is in no domain; ${advice}`,
  );
}

function readOwned(
  { program }: Scope,
  [owner, id = '', ...rest]: string[],
  spot: Spot,
): Expression | undefined {
  const field = rest.join('.');
  if (owner === 'card') {
    const card = program.card(id, spot, 'eval/unknown-card');
    if (!card) return NOTHING;
    const properties = propertiesOf(card);
    if (!properties.has(field)) {
      const advice = card.attributes.get(field)
        ? 'only an unquoted number, boolean, array or point can be read'
        : remedy(field, properties.keys(), 'add it');
      program.reporter.add(
        'eval/unknown-card-property',
        spot,
        `"${id}" has no typed property "${field}"; ${advice}`,
      );
    }
    return literal(properties.get(field));
  }
  if (owner === 'deck') {
    if (!program.hasDeck(id, spot)) return NOTHING;
    if (field === 'size') return literal(program.declared.decks.get(id)!.cards.length);
    if (field === 'remaining') return builtin(Fn.Remaining, literal(id));
    return (
      program.reporter.add(
        'eval/undefined-variable',
        spot,
        'a deck has no such field; use size or remaining',
      ) ?? NOTHING
    );
  }
  if (owner === 'meta' && id === 'progress')
    return binary({ type: 'counter', key: 'parts', counts: false }, '/', literal(program.parts.length));
  if (owner === 'meta' && id !== 'chapter') {
    const value = new Map(Object.entries(program.manifest)).get(id);
    return literal(typeof value === 'object' ? undefined : value);
  }
  if (owner !== 'reader') return undefined;
  if (id === 'inventory') return builtin(Fn.Inventory);
  if (id === 'pocket') return field ? builtin(Fn.Pocket, literal(field)) : builtin(Fn.Inventory);
  const coin = COIN_FIELDS.indexOf(`${id}.${field}`);
  return coin < 0 ? undefined : builtin(Fn.Coins, literal(coin));
}

/** What reading a name comes to. */
export function readPath(scope: Scope, written: string[], spot: Spot): Expression {
  const slot = scope.parameters?.indexOf(written[0]) ?? -1;
  if (slot >= 0 && written.length === 1) return { type: 'local', slot };
  const [domain, ...rest] = [scope.program.domain(written[0]), ...written.slice(1)];
  const name = rest.join('.');
  if (domain === 'event' && name) return builtin(Fn.Event, literal(name));
  if (domain === 'vote' && name === 'result') return { type: 'variable', name: '$vote' };
  if (!name || !DOMAINS.includes(domain)) return unknownDomain(scope, written, spot) ?? NOTHING;
  if (domain === 'context') {
    scope.sensors?.add(rest[0]);
    return builtin(Fn.Context, literal(name === 'time' ? 'time.now' : name));
  }
  return (
    (domain === 'story' && readOwned(scope, rest, spot)) || {
      type: 'variable',
      name: `${domain}.${name}`,
      spot,
    }
  );
}

/** The variable, or the parameter's slot, that an expression names; or a report of why it cannot be set. */
export function writeTarget(
  scope: Scope,
  target: Expression | undefined,
  spot: Spot,
): string | number | undefined {
  const { reporter, written } = scope.program;
  if (target?.type !== 'path')
    return reporter.add(
      'parse/invalid-command',
      spot,
      'only a variable can be set; name one, such as story.gold',
    );
  const slot = scope.parameters?.indexOf(target.names[0]) ?? -1;
  const [domain, ...rest] = [scope.program.domain(target.names[0]), ...target.names.slice(1)];
  const name = [domain, ...rest].join('.');
  if (!rest.length)
    return slot >= 0
      ? slot
      : reporter.add(
          'parse/dotless-set',
          spot,
          `a variable needs a domain, so nothing is set; write story.${name}`,
        );
  if (domain === 'context' || domain === 'event')
    return reporter.add(
      'eval/context-write-refused',
      spot,
      `${domain}. is read-only; keep a copy under story.`,
    );
  if (!DOMAINS.includes(domain)) return unknownDomain(scope, target.names, spot);
  if (rest.some((segment) => /^(__\w+__|constructor|prototype)$/.test(segment))) {
    return reporter.add(
      'eval/unsafe-variable-name',
      spot,
      `\`${name}\` is not allowed as a name; choose another`,
    );
  }
  if (/^story\.(card|deck)(\.|$)/.test(name))
    return reporter.add(
      'eval/card-write-refused',
      spot,
      'cards and decks are read-only; keep the value in a variable of your own',
    );
  if (/^story\.(meta|reader)(\.|$)/.test(name)) {
    return reporter.add(
      'eval/story-meta-write-refused',
      spot,
      `story.${rest[0]} is the engine's, and read-only; use a variable of your own, or {give} and {earn}`,
    );
  }
  written.add(name);
  return name;
}
