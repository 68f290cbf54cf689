// Reads the marks within a line of prose: emphasis, brackets and arrows.
import { type Note, Style } from '../../../runtime/rea/engine/prose.ts';
import { INSERT, type Insert, type ScannedLine } from './scanner.ts';
import { NAME, type Source } from './source.ts';
import type { Manner, Node } from './syntax.ts';

/** A node, or what is in braces and has yet to be parsed. */
export type Piece = Node | { type: 'insert'; insert: Insert; manner: Manner };

interface Emphasis {
  type: 'emphasis';
  mark: string;
  index: number;
  /** 1 opens and -1 closes. With 0 it has no partner, and is printed. */
  step: number;
}

const ARROW = new RegExp(String.raw`(?<![^\s\0\]])(->->|->)[^\S\n]*(${NAME})?[^\S\n]*(?=\0|$)`, 'uy');
const GATE = /\[\[\s*([^\s[\]\0][^[\]\0]{0,300}?)\s*\]\]/y;
const BRACKETS = /\[((?:[^[\]\\]|\\.)*)\]/y;
const ANCHOR = new RegExp(`^#(${NAME})$`, 'u');
const REFERENCE = new RegExp(`^[@$&](${NAME})$`, 'u');
const WORDLIKE = /[\p{L}\p{N}]/u;

const unescape = (text: string): string => text.replace(/\\([^\p{L}\p{N}])/gu, '$1');

function hintsOf(text: string): string[] {
  const hints: string[] = [];
  for (const [, stars, hint] of text.matchAll(/(\*+)((?:[^*\\]|\\.)*)/g))
    hints[Math.min(stars.length, 9) - 1] = unescape(hint).trim();
  return Array.from(hints, (hint) => hint ?? '');
}

/** The pieces of `line.text` from `from` up to `to`. With `plain`, only escapes and inserts mean anything. */
export function parseInline(
  source: Source,
  line: ScannedLine,
  from: number,
  to: number,
  base: Manner,
  plain = false,
): Piece[] {
  const text = line.text.slice(0, to);
  const pieces: (Piece | Emphasis)[] = [];
  const open = new Map<string, Emphasis[]>();
  const spotAt = (index: number) => source.spot(line.offsets[index]);
  let at = from;

  const match = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    return pattern.exec(text);
  };

  /** Text in which braces mean nothing. */
  const written = (start: number, end: number): string =>
    text.slice(start, end).replace(/\0/g, (_, index: number) => {
      const { slice, verbatim } = line.inserts.get(start + index)!;
      return verbatim ? slice.text : `{${slice.text}}`;
    });

  function media(start: number, end: number): Piece[] | undefined {
    const [, kind, alt, path, rest] = /^([!?>])([^<]*)<([^,]+)(.*)$/.exec(written(start, end)) ?? [];
    if (!kind) return undefined;
    const spot = spotAt(at);
    if (kind !== '!') {
      source.reporter.unsupported(spot, kind === '?' ? 'audio' : 'video', 'its caption is printed');
      return [{ type: 'text', text: unescape(alt).trim(), manner: base, spot }];
    }
    const size = (key: string) =>
      Number(new RegExp(String.raw`\b${key}\s*=\s*"?(\d{1,5})`).exec(rest)?.[1]) || undefined;
    return [
      {
        type: 'image',
        path: path.trim(),
        alt: unescape(alt).trim(),
        width: size('width'),
        height: size('height'),
        spot,
      },
    ];
  }

  function brackets(inside: string): Piece[] | undefined {
    const [start, end] = [at + 1, at + 1 + inside.length];
    const spot = spotAt(at);
    if (ANCHOR.test(inside)) return [{ type: 'anchor', name: inside.slice(1), heading: false, spot }];
    if (REFERENCE.test(inside)) return [{ type: 'reference', id: inside.slice(1), manner: base, spot }];
    const split = inside.search(/(?<!\\)>/);
    const embed = media(start, end);
    if (embed || split < 1) return embed;
    const target = written(start + split + 1, end).trim();
    let note: Note = { link: target };
    if (target[0] === '^') note = { footnote: unescape(target.slice(1)).trim() };
    else if (target[0] === '*') note = { hints: hintsOf(target) };
    else if (/^[a-z]+:\/\//i.test(target)) {
      if (target.startsWith('reast:'))
        source.reporter.unsupported(spot, 'a link to another story', 'its text is printed');
      else
        source.reporter.add(
          'parse/external-link',
          spot,
          'a story cannot link to the web, so this is plain text; remove the link',
        );
      note = {};
    } else if (!/^#|\.rea\b/.test(target)) return undefined;
    const label = inside.slice(0, split).trimEnd();
    return parseInline(source, line, start, start + label.length, { ...base, ...note });
  }

  function emphasis(mark: string): Emphasis {
    const [before, after] = [at > from ? text[at - 1] : ' ', text[at + mark.length] ?? ' '];
    const piece: Emphasis = { type: 'emphasis', mark, index: at, step: 0 };
    const isWordMark = mark[0] === '_';
    if (!open.has(mark)) open.set(mark, []);
    const waiting = open.get(mark)!;
    if (mark.length > (isWordMark ? 1 : 3)) return piece;
    if (waiting.length && before.trim() && !(isWordMark && WORDLIKE.test(after))) {
      waiting.pop()!.step = 1;
      piece.step = -1;
    } else if (after.trim() && !(isWordMark && WORDLIKE.test(before))) {
      waiting.push(piece);
    }
    return piece;
  }

  /** Takes a mark if one stands at `at`, and gives its length. */
  function takeMark(): number {
    const spot = spotAt(at);
    const arrow = match(ARROW);
    if (arrow && (arrow[2] || arrow[1] === '->->')) {
      pieces.push({ type: arrow[1] === '->' ? 'divert' : 'tunnel', target: arrow[2] ?? '', spot });
      return arrow[0].length;
    }
    const gate = match(GATE);
    if (gate) return (pieces.push({ type: 'gate', target: gate[1], spot }), gate[0].length);
    const bracketed = match(BRACKETS);
    const inner = bracketed && brackets(bracketed[1]);
    if (inner) return (inner.forEach((piece) => pieces.push(piece)), bracketed[0].length);
    const mark = match(/\*+|_+/y)?.[0];
    if (mark) pieces.push(emphasis(mark));
    return mark?.length ?? 0;
  }

  while (at < to) {
    let length = plain ? 0 : takeMark();
    if (text[at] === INSERT) {
      pieces.push({ type: 'insert', insert: line.inserts.get(at)!, manner: base });
      length = 1;
    } else if (!length) {
      const run = match(/\\[^\0]|[^\\\0[*_-]+|./sy)![0];
      // A no-break space that only parts text from its markup is a plain one, which a line does not start or end with.
      let words = unescape(run);
      if (at === from) words = words.replace(/^\s/, ' ');
      if (at + run.length === to || text.startsWith('->', at + run.length)) words = words.replace(/\s$/, ' ');
      pieces.push({ type: 'text', text: words, manner: base, spot: spotAt(at) });
      length = run.length;
    }
    at += length;
  }

  const depths = { '*': 0, _: 0 };
  const styled: Piece[] = [];
  for (let piece of pieces) {
    if (piece.type === 'emphasis') {
      depths[piece.mark[0] as '*'] += piece.step;
      if (piece.step) continue;
      piece = { type: 'text', text: piece.mark, manner: base, spot: spotAt(piece.index) };
    }
    const style = (depths['*'] ? Style.Bold : 0) | (depths._ ? Style.Italic : 0);
    if ('manner' in piece) piece.manner = { ...piece.manner, style: piece.manner.style | style };
    const last = styled.at(-1);
    if (
      last?.type === 'text' &&
      piece.type === 'text' &&
      JSON.stringify(last.manner) === JSON.stringify(piece.manner)
    )
      last.text += piece.text;
    else styled.push(piece);
  }
  return styled;
}
