import { JsonStatus, Limit } from '../../runtime/core/kernel/layout.ts';

/** What a value starts as. `Word` is true, false or null. */
export type ValueType = 'object' | 'list' | 'string' | 'number' | 'word';

/** Takes what a scanner reads. Depth 0 is the outermost value. Any call may throw a `JsonFault`. */
export interface JsonSink {
  /** A member's name starts. Its bytes follow, quotes included, and then its value begins. */
  beginKey(): void;
  begin(type: ValueType, depth: number, position: number): void;
  /** A byte of a name, a string, a number or a word, as it is written. */
  byte(byte: number): void;
  /** A character of a string value. An escaped surrogate pair comes as two. */
  character(code: number): void;
  end(type: ValueType, depth: number): void;
}

/** Ends a scan at the byte being read. */
export class JsonFault extends Error {
  constructor(readonly status: JsonStatus) {
    super(`JSON status ${status}`);
  }
}

/** Stands for the byte after the file's last. */
const END_OF_FILE = -1;

const ESCAPES: Record<string, number> = { '"': 34, '\\': 92, '/': 47, b: 8, f: 12, n: 10, r: 13, t: 9 };
const WORDS = ['true', 'false', 'null'];

/** Reading yields whenever it needs another piece of the file. */
type Reading<Result = void> = Generator<void, Result, void>;

/** Reads one value of JSON, with a BOM, comments and trailing commas allowed, from bytes that come in pieces. */
export class JsonScanner {
  /** How many objects and lists are open. */
  depth = 0;
  private ahead: number | undefined;
  private piece: ArrayLike<number> = [];
  private index = 0;
  private readonly reading: Reading;

  /** `position` is that of the byte being read. With `toEnd`, only blanks may follow the value. */
  constructor(
    private readonly sink: JsonSink,
    public position: number,
    toEnd: boolean,
  ) {
    this.reading = this.root(toEnd);
    this.reading.next();
  }

  /** Reads a piece, or with none the file's end, and says whether the value is complete. */
  feed(piece: ArrayLike<number> = [END_OF_FILE]): boolean {
    this.piece = piece;
    this.index = 0;
    return this.reading.next().done === true;
  }

  /** The byte being read, as a character; empty at the end of the file. */
  private *peek(): Reading<string> {
    for (; ; yield) {
      const next = this.atHand();
      if (next !== undefined) return next;
    }
  }

  /** What `peek` gives, unless the piece is used up. It spares a loop the cost of a generator for each byte. */
  private atHand(): string | undefined {
    if (this.ahead === undefined) {
      if (this.index === this.piece.length) return undefined;
      this.ahead = this.piece[this.index++];
    }
    return this.ahead === END_OF_FILE ? '' : String.fromCharCode(this.ahead);
  }

  private skip(): void {
    this.ahead = undefined;
    this.position++;
  }

  private take(): void {
    this.sink.byte(this.ahead ?? 0);
    this.skip();
  }

  private fail(status = JsonStatus.Syntax): never {
    throw new JsonFault(this.ahead === END_OF_FILE ? JsonStatus.CutShort : status);
  }

  private *root(toEnd: boolean): Reading {
    if (this.position === 0 && (yield* this.peek()) === '\xef') {
      for (const expected of '\xef\xbb\xbf') {
        if ((yield* this.peek()) !== expected) this.fail();
        this.skip();
      }
    }
    yield* this.value();
    if (toEnd && (yield* this.blanks())) this.fail();
  }

  /** Passes blanks and comments, and gives what follows. A comment may hold any bytes. */
  private *blanks(): Reading<string> {
    for (;;) {
      const next = this.atHand() ?? (yield* this.peek());
      if (!/[ \t\r\n/]/.test(next)) return next;
      this.skip();
      if (next !== '/') continue;
      const opener = yield* this.peek();
      if (opener === '/') {
        while (/[^\r\n]/.test(yield* this.peek())) this.skip();
      } else if (opener === '*') {
        this.skip();
        for (let lastTwo = ''; lastTwo !== '*/'; this.skip()) {
          lastTwo = lastTwo.slice(-1) + ((yield* this.peek()) || this.fail());
        }
      } else {
        this.fail();
      }
    }
  }

  private *value(): Reading {
    const first = yield* this.blanks();
    const word = WORDS.find((candidate) => candidate[0] === first);
    let type: ValueType;
    if (first === '{' || first === '[') type = first === '{' ? 'object' : 'list';
    else if (first === '"') type = 'string';
    else if (/[-0-9]/.test(first)) type = 'number';
    else type = word ? 'word' : this.fail();
    const nests = type === 'object' || type === 'list';
    if (nests && this.depth === Limit.JsonDepth) this.fail(JsonStatus.TooDeep);
    this.sink.begin(type, this.depth, this.position);
    if (nests) yield* this.members(type === 'object');
    else if (type === 'string') yield* this.string(true);
    else if (type === 'number') yield* this.number();
    else for (const letter of word ?? '') yield* this.expect(letter);
    this.sink.end(type, this.depth);
  }

  private *members(named: boolean): Reading {
    const closer = named ? '}' : ']';
    this.skip();
    this.depth++;
    while ((yield* this.blanks()) !== closer) {
      if (named) {
        if ((yield* this.peek()) !== '"') this.fail();
        this.sink.beginKey();
        yield* this.string(false);
        if ((yield* this.blanks()) !== ':') this.fail();
        this.skip();
      }
      yield* this.value();
      const next = yield* this.blanks();
      if (next === ',') this.skip();
      else if (next !== closer) this.fail();
    }
    this.skip();
    this.depth--;
  }

  /** Takes the byte being read if it is one of `choices`. */
  private *accept(choices: string): Reading<string> {
    const next = this.atHand() ?? (yield* this.peek());
    if (!next || !choices.includes(next)) return '';
    this.take();
    return next;
  }

  private *expect(choices: string): Reading<string> {
    return (yield* this.accept(choices)) || this.fail();
  }

  private *digits(): Reading {
    yield* this.expect('0123456789');
    while (yield* this.accept('0123456789'));
  }

  private *number(): Reading {
    yield* this.accept('-');
    if (!(yield* this.accept('0'))) yield* this.digits();
    if (yield* this.accept('.')) yield* this.digits();
    if (yield* this.accept('eE')) {
      yield* this.accept('+-');
      yield* this.digits();
    }
  }

  private *string(isValue: boolean): Reading {
    this.take();
    for (;;) {
      const next = this.atHand() ?? (yield* this.peek());
      if (next < ' ') this.fail();
      let code = next.charCodeAt(0);
      if (code >= 0x80) {
        code = yield* this.multibyte(code);
      } else {
        this.take();
        if (next === '"') return;
        if (next === '\\') code = yield* this.escape();
      }
      if (isValue) this.sink.character(code);
    }
  }

  private *escape(): Reading<number> {
    const letter = yield* this.expect('"\\/bfnrtu');
    if (letter !== 'u') return ESCAPES[letter];
    let hex = '';
    while (hex.length < 4) hex += yield* this.expect('0123456789abcdefABCDEF');
    return parseInt(hex, 16);
  }

  /** The second byte's range shuts out overlong forms, surrogates and what lies past U+10FFFF. */
  private *multibyte(lead: number): Reading<number> {
    if (lead < 0xc2 || lead > 0xf4) this.fail(JsonStatus.NotUtf8);
    this.take();
    let left = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    let code = lead & (0x3f >> left);
    let low = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
    let high = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
    for (; left; left--, low = 0x80, high = 0xbf) {
      const byte = (yield* this.peek()).charCodeAt(0);
      if (!(byte >= low && byte <= high)) this.fail(JsonStatus.NotUtf8);
      code = (code << 6) | (byte & 0x3f);
      this.take();
    }
    return code;
  }
}
