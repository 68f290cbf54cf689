// Cuts a text into lines, and takes out of each what is in braces or is verbatim.
import { Slice } from './source.ts';

/** Stands in a line's text for each of its inserts. */
export const INSERT = '\0';

/** No command's head is longer. */
const MOST_HEAD_LENGTH = 4000;
const MOST_BRACE_DEPTH = 12;

export interface Insert {
  /** What is between the braces, or the verbatim text. */
  slice: Slice;
  verbatim?: 'mono' | 'raw';
  /** What a `{define file}` holds. */
  content?: string;
}

/** A line as the author sees it: several of the file's, if a head or a `\` joins them. */
export interface ScannedLine {
  indent: number;
  /** With its escapes, and without its indentation and comments. Empty for a blank line. */
  text: string;
  /** Where each character of `text` is in the source. */
  offsets: number[];
  /** By index in `text`. */
  inserts: Map<number, Insert>;
}

/** The index of the brace that closes the one at `open`, or -1. No head holds a blank line. */
function closingBrace(text: string, open: number, end: number): number {
  const ahead = text.slice(open, Math.min(end, open + MOST_HEAD_LENGTH));
  const isFreeText = /^\{\s*(comment|todo)\s/.test(ahead);
  let depth = 0;
  for (const { 0: found, index } of ahead.matchAll(
    isFreeText ? /\\.|[{}]/g : /\\.|(?<![\p{L}\p{N}])"(?:[^"\\\n]|\\.)*"|[{}]|\n[^\S\n]*\n/gu,
  )) {
    if (found === '}' && !--depth) return open + index;
    if (found[0] === '\n' || (found === '{' && ++depth > MOST_BRACE_DEPTH)) break;
  }
  return -1;
}

/** Cuts a stretch of source into lines. */
export function scan({ source, start, end }: Slice): ScannedLine[] {
  const { reporter } = source;
  const text = source.text.slice(0, end);
  const lines: ScannedLine[] = [];
  let at = start;

  const match = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    return pattern.exec(text);
  };

  /** All up to a closer, or to the end of the text. */
  const takeUntil = (closer: RegExp, opened: number, wanted: string): Slice => {
    const found = match(closer);
    if (!found)
      reporter.add(
        'parse/unterminated-block',
        source.spot(opened),
        `this is never closed, so it runs to the end of the file; add ${wanted}`,
      );
    const taken = new Slice(source, at, found?.index ?? end);
    at = taken.end + (found?.[0].length ?? 0);
    return taken;
  };

  /** Takes what starts with the brace at `at`. A comment gives nothing. */
  const takeBraces = (close: number): Insert | undefined => {
    const opened = at;
    const slice = new Slice(source, at + 1, close).cut(0);
    const head = slice.text;
    at = close + 1;
    if (/^todo(\s|$)/.test(head))
      reporter.add('style/todo', source.spot(opened), 'something is left to do here');
    const block =
      /^(comment|todo|raw|mono)\s+begin$/.exec(head)?.[1] ?? /^define\s+(file)\s.*\sbegin$/s.exec(head)?.[1];
    if (!block) return /^(comment|todo)(\s|$)/.test(head) ? undefined : { slice };
    const inside = takeUntil(new RegExp(String.raw`\{\s*end\s+${block}\s*\}`, 'g'), opened, `{end ${block}}`);
    if (block === 'file') return { slice, content: inside.text };
    return block === 'raw' || block === 'mono' ? { slice: inside, verbatim: block } : undefined;
  };

  while (at < end) {
    const indentation = match(/[^\S\n]*/y)![0];
    const line: ScannedLine = {
      indent: indentation.replaceAll('\t', '    ').length,
      text: '',
      offsets: [],
      inserts: new Map(),
    };
    const add = (characters: string, offset: number, insert?: Insert): void => {
      if (insert) line.inserts.set(line.offsets.length, insert);
      line.text += characters;
      for (let i = 0; i < characters.length; i++) line.offsets.push(offset + i);
    };
    at += indentation.length;
    const first = at;
    const fence = match(/(`+)[^\S\n]*(?=\n)/y);
    if (fence) {
      at += fence[0].length;
      const slice = takeUntil(
        new RegExp(String.raw`\n[^\S\n]*${fence[1]}[^\S\n]*(?=\n|$)`, 'g'),
        first,
        `a line of ${fence[1]}`,
      );
      add(INSERT, first, { slice, verbatim: 'mono' });
    }
    while (at < end && text[at] !== '\n') {
      const offset = at;
      const close = text[at] === '{' ? closingBrace(text, at, end) : -1;
      const joint = match(/\\[^\S\n]*\n[^\S\n]*/y);
      const span = match(/(`{1,9})([^`\n].{0,999}?)\1(?!`)/y);
      if (close >= 0) {
        const insert = takeBraces(close);
        if (insert) add(INSERT, offset, insert);
      } else if (joint) {
        at += joint[0].length;
      } else if (span) {
        at += span[0].length;
        add(INSERT, offset, {
          slice: new Slice(source, offset + span[1].length, at - span[1].length),
          verbatim: 'mono',
        });
      } else {
        if (text[at] === '{')
          reporter.add(
            'parse/unterminated-command',
            source.spot(at),
            'this brace is never closed, so it is printed; add `}`, or write `\\{`',
          );
        const characters = match(/\\.|`+|[^\\`{\n]+|./sy)![0];
        at += characters.length;
        if (line.text || characters.trim()) add(characters, offset);
      }
    }
    const trimmed = line.text.trimStart();
    // A line of nothing but comments is not a blank one.
    if (at === first || trimmed) lines.push(line);
    at++;
  }
  return lines;
}
