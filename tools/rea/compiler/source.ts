import { evenSpaces } from '../../../runtime/scene/spaces.ts';
import type { Spot } from './api.ts';
import type { Reporter } from './diagnostics.ts';

/** A name in Rea, as the source of a pattern with the `u` flag. */
export const NAME = String.raw`[\p{L}\p{N}\p{M}_]+`;

const WHOLE_NAME = new RegExp(`^${NAME}$`, 'u');
const RESERVED = /^(\d+|begin|end|else|elseif|true|false|undefined)$/;

/** Whether `text` is a name in Rea: not a number, nor a reserved word. */
export function isName(text: string): boolean {
  return WHOLE_NAME.test(text) && !RESERVED.test(text);
}

/**
 * A text with `\n` between its lines, no invisible characters, and no spaces but ` `, the no-break ones and the tabs that
 * indent a line. The joiners stay, since some scripts are spelled with them, and so does U+202F, which macOS puts in files' names.
 */
export function tidySpaces(text: string): string {
  return text
    .replace(/[\xad\u200b\ufeff]/g, '')
    .replace(/^[ \t]+|([^\u202f\r\n\p{Join_Control}]+|\r\n?)/gmu, (all, rest) =>
      rest ? evenSpaces(rest) : all,
    );
}

/** One file's text, with its spaces tidied and its accents composed. */
export class Source {
  readonly text: string;
  private readonly lineStarts = [0];

  constructor(
    readonly file: string,
    text: string,
    readonly reporter: Reporter,
  ) {
    // The scanner uses NUL for its own purposes, and half a character cannot be stored.
    this.text = tidySpaces(text)
      .replace(/[\0\p{Cs}]/gu, '\ufffd')
      .normalize('NFC');
    for (const { index } of this.text.matchAll(/\n/g)) this.lineStarts.push(index + 1);
  }

  spot(offset: number): Spot {
    let [low, high] = [0, this.lineStarts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.lineStarts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { file: this.file, line: low + 1, col: offset - this.lineStarts[low] + 1 };
  }
}

/** A stretch of a source. */
export class Slice {
  constructor(
    readonly source: Source,
    readonly start: number,
    readonly end: number,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get spot(): Spot {
    return this.source.spot(this.start);
  }

  /** A part of it, without the white space around. */
  cut(from: number, to = this.end - this.start): Slice {
    const text = this.text.slice(from, to);
    const start = this.start + from + text.length - text.trimStart().length;
    return new Slice(this.source, start, start + text.trim().length);
  }

  /** Its text with all that is inside quotes, brackets or a pattern blanked, so that a search sees only its top level. */
  get outline(): string {
    const flat = this.text.replace(/"(?:[^"\\\n]|\\.)*"|(?<=matches\s{0,9})\/(?:[^/\\\n]|\\.)+\//g, (found) =>
      '"'.repeat(found.length),
    );
    let depth = 0;
    return flat.replace(/[^]/g, (letter) => {
      if ('([{'.includes(letter)) return depth++ ? '"' : letter;
      if (')]}'.includes(letter) && depth) return --depth ? '"' : letter;
      return depth ? '"' : letter;
    });
  }

  /** Its pieces between top-level commas. */
  split(): Slice[] {
    let at = 0;
    return this.outline.split(',').map(({ length }) => this.cut(at, (at += length + 1) - 1));
  }
}
