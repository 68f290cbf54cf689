// Makes a new input from old ones, by small edits that suit binary files and texts alike.

const EDGES = [0, 1, 2, 0x7f, 0x80, 0xff, 0x100, 0x1000, 0x7fff, 0xffff, 0x7fffffff, -0x80000000, -2, -1];
/** What any text format may trip on. */
const ODD_TOKENS = [
  ...'0 -1 0.5 65536 4294967296 1e999 null true [] {} "" ".." __proto__ constructor toString length'.split(
    ' ',
  ),
  ...['\n', '\r', '\t', ' ', '\0', '\ufeff', '\u2028', 'é', 'e\u0301', 'İ', '😀'],
];
const TOKEN = /"[^"\n]*"|-?[\w.]+|[^]/g;
/** What can often stand in for another of its kind: a string, a word, or brackets with none inside. */
const VALUE = /"[^"\n]*"|-?[\w.]+|\[[^[\]]*\]|{[^{}]*}/g;
const LINE = /.*\n?/g;
const MOST_EDITS_LOG2 = 3;
const MOST_REPEATS_LOG2 = 10;
/** How far around a place a token or a line is looked for. */
const REACH_BYTES = 200;

type Span = [start: number, end: number];

export class Mutator {
  private state: number;
  private readonly words: Buffer[];

  /** `words` are strings that the parser's code knows. */
  constructor(seed: number, words: string[]) {
    this.state = seed;
    this.words = words.map((word) => Buffer.from(word));
  }

  /** One of a list. */
  pick<Item>(list: readonly Item[]): Item {
    return list[this.below(list.length)];
  }

  /** An edited copy of `input`, which may have parts of `other`. */
  mutate(input: Buffer, other: Buffer): Buffer {
    for (let edits = this.roughly(MOST_EDITS_LOG2); edits > 0; edits--) {
      const [[start, end], added] = this.edit(input, this.below(4) ? other : input);
      input = Buffer.concat([input.subarray(0, start), added, input.subarray(end)]);
    }
    return input;
  }

  /** A span to take out, and what to put there. */
  private edit(input: Buffer, other: Buffer): [Span, Buffer] {
    // Headers hold most of a binary file's logic.
    const at = this.below(this.below(4) ? input.length + 1 : Math.min(input.length + 1, 64));
    const unit = this.pick([TOKEN, VALUE, VALUE, LINE, undefined]);
    const span = this.spanAt(input, at, unit);
    const place: Span = unit === VALUE || this.below(2) ? span : [span[0], span[0]];
    const own = input.subarray(...span);
    switch (this.below(14)) {
      case 0:
        return [[at, at + 1], Buffer.of(input[at] ^ (1 << this.below(8)))];
      case 1:
        return [[at, at + this.below(2)], Buffer.of(this.below(256))];
      case 2:
        return [[at, at + 1], Buffer.of(input[at] + this.below(17) - 8)];
      case 3: {
        const bytes = this.pick([1, 2, 4]);
        const start = at - (at % bytes);
        return [[start, start + bytes], Buffer.from(Int32Array.of(this.pick(EDGES)).buffer, 0, bytes)];
      }
      case 4:
        return [span, Buffer.of()];
      case 5:
        return this.below(4) ? [span, Buffer.of()] : [[at, input.length], Buffer.of()];
      case 6:
        return [
          span,
          Buffer.concat(Array(1 + this.roughly(this.below(8) ? 1 : MOST_REPEATS_LOG2)).fill(own)),
        ];
      case 7:
      case 8:
        return [place, Buffer.from(this.pick(ODD_TOKENS))];
      case 9:
        return [place, this.pick(this.words) ?? own];
      default:
        return [place, other.subarray(...this.spanAt(other, this.below(other.length), unit))];
    }
  }

  /** The match of `unit` that holds a position; with none, some bytes from there. */
  private spanAt(input: Buffer, at: number, unit?: RegExp): Span {
    if (!unit) return [at, at + this.roughly(7)];
    const from = Math.max(at - REACH_BYTES, at && input.lastIndexOf('\n', at - 1) + 1);
    for (const { 0: text, index } of input.toString('latin1', from, at + REACH_BYTES).matchAll(unit)) {
      if (from + index + text.length > at) return [from + index, from + index + text.length];
    }
    return [at, at];
  }

  /** From 1 to a power of two, the small ones most often. */
  private roughly(mostLog2: number): number {
    return 1 + this.below(2 ** this.below(mostLog2 + 1));
  }

  private below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }
}
