// Compiles a regular expression to the states that the engine follows.
import { Node, type Pattern } from '../../../runtime/rea/engine/format.ts';

const MOST_STATES = 400;
const LAST_CODE = 0xffff;

type Range = [number, number];
type Term =
  | { type: 'class'; ranges: Range[] }
  | { type: 'assertion'; node: Node }
  | { type: 'either'; ways: Term[][] }
  | { type: 'repeat'; term: Term; least: number; most: number };

class Refusal extends Error {}

const CLASSES: Record<string, Range[]> = {
  d: [[48, 57]],
  w: [
    [48, 57],
    [65, 90],
    [95, 95],
    [97, 122],
  ],
  s: [
    [9, 13],
    [32, 32],
    [160, 160],
  ],
};
const CONTROLS: Record<string, number> = { t: 9, n: 10, v: 11, f: 12, r: 13, 0: 0, b: 8 };
const ASSERTIONS = new Map([
  ['^', Node.Start],
  ['$', Node.End],
  ['\\b', Node.Boundary],
  ['\\B', Node.NoBoundary],
]);

function merged(ranges: Range[]): Range[] {
  const result: Range[] = [];
  for (const [low, high] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && low <= last[1] + 1) last[1] = Math.max(last[1], high);
    else result.push([low, high]);
  }
  return result;
}

function inverted(ranges: Range[]): Range[] {
  const edges = [-1, ...merged(ranges).flat(), LAST_CODE + 1];
  return edges.flatMap((edge, i): Range[] =>
    i % 2 || edge + 1 > edges[i + 1] - 1 ? [] : [[edge + 1, edges[i + 1] - 1]],
  );
}

/** With both cases of each letter, so that the engine need know nothing of case. */
function folded(ranges: Range[]): Range[] {
  const result = [...ranges];
  for (const [low, high] of ranges) {
    for (let code = low; code <= high && high - low < 0x1000; code++) {
      const letter = String.fromCharCode(code);
      for (const other of [letter.toLowerCase(), letter.toUpperCase()]) {
        if (other.length === 1 && other !== letter) result.push([other.charCodeAt(0), other.charCodeAt(0)]);
      }
    }
  }
  return result;
}

function parsePattern(source: string, ignoresCase: boolean): Term {
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const found = pattern.exec(source);
    at += found?.[0].length ?? 0;
    return found;
  };

  function character(): Range[] {
    const [, hex, escaped, plain] = take(/\\(?:x|u(?=\w{4}))((?<=x)[\da-f]{2}|[\da-f]{4})|\\(.)|(.)/isy)!;
    if (/[1-9kpPc]/.test(escaped ?? '')) throw new Refusal(`\\${escaped} is not supported`);
    const named = escaped && CLASSES[escaped.toLowerCase()];
    if (named) return escaped < 'a' ? inverted(named) : named;
    const code = hex ? parseInt(hex, 16) : (CONTROLS[escaped] ?? (escaped ?? plain).charCodeAt(0));
    return [[code, code]];
  }

  function atom(): Term {
    const assertion = take(/[$^]|\\[bB]/y);
    if (assertion) return { type: 'assertion', node: ASSERTIONS.get(assertion[0])! };
    if (take(/\(\?<?[=!]/y)) throw new Refusal('looking ahead or behind is not supported');
    if (take(/\((\?:|\?<\w+>)?/y)) return either();
    if (take(/\./y)) return { type: 'class', ranges: inverted([[10, 10]]) };
    const bracket = take(/\[\^?/y)?.[0];
    let ranges = bracket ? [] : character();
    while (bracket && !take(/\]/y)) {
      const first = character();
      const isSingle = first.length === 1 && first[0][0] === first[0][1];
      ranges.push(
        ...(isSingle && take(/-(?!\]|\\[dws])/iy) ? [[first[0][0], character()[0][1]] as Range] : first),
      );
    }
    if (ignoresCase) ranges = folded(ranges);
    return { type: 'class', ranges: bracket === '[^' ? inverted(ranges) : merged(ranges) };
  }

  function either(): Term {
    const ways: Term[][] = [[]];
    while (at < source.length && !take(/\)/y)) {
      if (take(/\|/y)) {
        ways.push([]);
        continue;
      }
      const term = atom();
      const [, sign, least, comma, most] = take(/(?:([*+?])|\{(\d+)(,?)(\d*)\})\??/y) ?? [];
      if (sign)
        ways
          .at(-1)!
          .push({ type: 'repeat', term, least: Number(sign === '+'), most: sign === '?' ? 1 : Infinity });
      else if (least)
        ways
          .at(-1)!
          .push({ type: 'repeat', term, least: +least, most: comma ? +(most || Infinity) : +least });
      else ways.at(-1)!.push(term);
    }
    return { type: 'either', ways };
  }

  return either();
}

function statesOf(root: Term): Pattern {
  const states: Pattern = [];
  let terms = 0;
  const fork = (...targets: number[]): number[] => states[states.push([Node.Fork, ...targets]) - 1];

  function add(term: Term): void {
    if (states.length > MOST_STATES || ++terms > 10 * MOST_STATES)
      throw new Refusal(`it needs over ${MOST_STATES} states`);
    if (term.type === 'class') states.push([Node.Class, ...term.ranges.flat()]);
    else if (term.type === 'assertion') states.push([term.node]);
    else if (term.type === 'repeat') {
      for (let i = 0; i < term.least; i++) add(term.term);
      const skips = [];
      for (let i = term.least; i < (term.most === Infinity ? term.least + 1 : term.most); i++) {
        const start = states.length;
        skips.push(fork(start + 1));
        add(term.term);
        if (term.most === Infinity) fork(start);
      }
      for (const skip of skips) skip.push(states.length);
    } else if (term.ways.length === 1) term.ways[0].forEach(add);
    else {
      const split = fork();
      const joins = term.ways.map((way) => (split.push(states.length), way.forEach(add), fork()));
      for (const join of joins) join.push(states.length);
    }
  }

  add(root);
  states.push([Node.Found]);
  return states;
}

/** The pattern, or why there can be none. */
export function compilePattern(source: string, ignoresCase: boolean): Pattern | string {
  try {
    new RegExp(source);
    if (source.length > 2 * MOST_STATES) return `it is over ${2 * MOST_STATES} characters long`;
    // As it is searched for anywhere, a last `.*` changes nothing but the time taken.
    return statesOf(parsePattern(source.replace(/(?<!\\)\.\*$/, ''), ignoresCase));
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    if (error instanceof SyntaxError) return error.message.replace(/^.*: /s, '').toLowerCase();
    throw error;
  }
}

/** The source of a pattern that matches only this text. */
export function exactly(text: string): string {
  return `^${text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}$`;
}

/** A short text that gets through a pattern's states, taking no heed of its assertions. */
export function sampleOf(pattern: Pattern): string | undefined {
  const texts = new Map([[0, '']]);
  for (const [state, text] of texts) {
    const [kind, ...operands] = pattern[state];
    if (kind === Node.Found) return text;
    const visible = operands.findIndex((code, i) => i % 2 && code > 32);
    const code = visible < 0 ? operands.at(-1)! : Math.max(33, operands[visible - 1]);
    if (kind === Node.Class && !operands.length) continue;
    for (const next of kind === Node.Fork ? operands : [state + 1]) {
      if (!texts.has(next)) texts.set(next, kind === Node.Class ? text + String.fromCharCode(code) : text);
    }
  }
  return undefined;
}
