// What stands between a command's braces.
import type { Value } from '../../../runtime/rea/engine/api.ts';
import { remedy } from '../../base/suggest.ts';
import { tryExpression, unquote } from './expression.ts';
import { NAME, type Slice } from './source.ts';
import type { Expression, Head } from './syntax.ts';

const FIRST_WORD = new RegExp(`^(else\\s+if\\b|${NAME})`, 'u');
const KEY = new RegExp(String.raw`^(${NAME})\s*=\s*`, 'u');
const FLAGS = 'mandatory|alone|optional|repeatable';
/** What ends a value that is not quoted: a comma, the next key, or a flag. */
const AFTER_VALUE = new RegExp(String.raw`,|\s${NAME}\s*=|\s(?:${FLAGS})(?![^\s,])|$`, 'u');

/** Splits a head into its name, its arguments, any `when` condition and a closing `begin`. */
export function parseHead(whole: Slice): Head {
  const word = FIRST_WORD.exec(whole.text)?.[0] ?? '';
  const { outline } = whole;
  const begins = /[\s,")\]]begin$/.test(outline);
  const end = outline.length - (begins ? 'begin'.length : 0);
  const when = outline.slice(0, end).search(/[\s,]when(?=[\s(!])(?!\s*=)/);
  return {
    name: word.replace(/\s+/, ''),
    whole,
    rest: whole.cut(word.length, when < 0 ? end : when),
    when: when < 0 ? undefined : whole.cut(when + ' when'.length, end),
    begins,
  };
}

/** A value that is written out whole: a string, a number, a boolean, a point, or an array of those and bare words. */
function constantOf(expression: Expression, inArray: boolean): Value {
  if (expression.type === 'literal') return expression.value;
  if (expression.type === 'path' && inArray) return expression.names.join('.');
  if (expression.type !== 'array') return undefined;
  const items = expression.items.map(({ value }) => constantOf(value, true));
  return items.includes(undefined) ? undefined : items;
}

/** Whether the slice is one string in double quotes, and nothing more. */
export function isQuoted(slice: Slice): boolean {
  return /^"(?:[^"\\]|\\.)*"$/s.test(slice.text);
}

/** A value as text, whether it is quoted or bare. */
export function textOf(slice: Slice): string {
  return isQuoted(slice) ? unquote(slice.text).replace(/\s*\n\s*/g, ' ') : slice.text;
}

/** The value of an unquoted, complete literal. */
export function typedValue(slice: Slice): Value {
  const expression = isQuoted(slice) ? undefined : tryExpression(slice);
  return expression && constantOf(expression, false);
}

/** The words and `key=value` pairs of a head. Commas between them are optional. */
export class Attributes {
  /** What has no key: positional values, and then flags. */
  readonly words: Slice[] = [];
  readonly values = new Map<string, Slice>();
  private readonly keys = new Map<string, Slice>();

  constructor(private readonly rest: Slice) {
    const { outline } = rest;
    for (let at = 0; at < outline.length;) {
      if (/[\s,]/.test(outline[at])) {
        at++;
        continue;
      }
      const key = KEY.exec(outline.slice(at));
      const start = at + (key?.[0].length ?? 0);
      const tail = outline.slice(start);
      const quoted = /^"(?:[^"\\]|\\.)*"(?!\s*[-+*?=<>!])/s.exec(rest.text.slice(start));
      const end = start + (quoted ? quoted[0].length : tail.search(key ? AFTER_VALUE : /[\s,]|$/));
      if (!key) this.words.push(rest.cut(start, end));
      else if (!this.values.has(key[1])) {
        this.values.set(key[1], rest.cut(start, end));
        this.keys.set(key[1], rest.cut(at, start));
      }
      at = end;
    }
  }

  /** The first of these keys that is given. */
  get(...keys: string[]): Slice | undefined {
    return keys.map((key) => this.values.get(key)).find(Boolean);
  }

  text(key: string): string | undefined {
    const slice = this.get(key);
    return slice && textOf(slice);
  }

  private refuse(key: string, wanted: string): undefined {
    this.rest.source.reporter.add(
      'parse/invalid-attribute',
      this.get(key)!.spot,
      `\`${key}\` is ignored; make it ${wanted}`,
    );
  }

  oneOf<Choice extends string>(key: string, ...choices: Choice[]): Choice | undefined {
    const text = this.text(key) as Choice | undefined;
    return text === undefined || choices.includes(text) ? text : this.refuse(key, choices.join(' or '));
  }

  hasFlag(key: string): boolean {
    return this.words.some(({ text }) => text === key);
  }

  flag(key: string): boolean | undefined {
    const text = this.hasFlag(key) ? 'true' : this.oneOf(key, 'true', 'false');
    return text && text === 'true';
  }

  number(key: string): number | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    return /^[-+]?\d{1,15}(\.\d+)?$/.test(text) ? Number(text) : this.refuse(key, 'a number');
  }

  count(key: string, least: number): number | undefined {
    const number = this.number(key);
    if (number === undefined || (Number.isInteger(number) && number >= least)) return number;
    return this.refuse(key, `a whole number from ${least} up`);
  }

  /** Reports every key that is not known, and every such word after the first `positionals`. */
  allow(known: string[], positionals = 0): this {
    const words = this.words.slice(positionals).map((word) => [word.text, word] as const);
    for (const [key, { spot }] of [...this.keys, ...words]) {
      if (known.includes(key)) continue;
      const message = `\`${key}\` means nothing here; ${remedy(key, known, 'remove it')}`;
      this.rest.source.reporter.add('parse/unknown-attribute', spot, message);
    }
    return this;
  }
}
