import assert from 'node:assert/strict';
import { isUtf8 } from 'node:buffer';
import test from 'ava';
import fc from 'fast-check';
import { bareRuntime } from '../bare-runtime.ts';
import { damaged, encode, file } from './json-texts.ts';

/** Where a read from a file's start has to fetch more. */
const BOUNDARIES = [256, 512, 1024, 2048, 4096, 8192];
const CUT_SHORT = 'syntax error: unexpected end of file';
const NOT_UTF8 = 'not UTF-8; save it as UTF-8';

const runtime = bareRuntime();
const freeBytes = runtime.freeArena();

type Outcome = { value: unknown } | { byte: number; fault: string };

/** What `readJson` makes of some bytes. It must stay within them, and give back its arena. */
function read(content: Uint8Array, position = 0): Outcome {
  const source = {
    size: content.length,
    read(from: number, offset: number, length: number): void {
      assert.ok(from >= 0 && from + length <= content.length, 'a read outside the file');
      runtime.bytes.set(content.subarray(from, from + length), offset);
    },
  };
  try {
    return { value: runtime.readJson(source, position) };
  } catch (error) {
    const match = /^\(byte (\d+)\): (.*)/.exec((error as Error).message);
    if (!match) throw error;
    return { byte: Number(match[1]), fault: match[2] };
  } finally {
    assert.equal(runtime.freeArena(), freeBytes, 'some of the arena was not given back');
  }
}

/** What `JSON.parse` makes of some bytes, if they are sound. */
function parsed(content: Uint8Array): Outcome | undefined {
  try {
    return isUtf8(content) ? { value: JSON.parse(new TextDecoder().decode(content)) } : undefined;
  } catch {
    return undefined;
  }
}

/** Reads some bytes as they are, and after so many blanks that each boundary falls before each of them in turn. */
function readAcrossBoundaries(content: Uint8Array, expected: (blanks: number) => Outcome): void {
  const counts = BOUNDARIES.flatMap((end) => Array.from({ length: content.length + 1 }, (_, n) => end - n));
  for (const blanks of [0, ...counts]) {
    const found = read(Buffer.concat([Buffer.alloc(blanks, ' '), content]));
    assert.deepEqual(found, expected(blanks), `${content} after ${blanks} blanks: ${JSON.stringify(found)}`);
  }
}

test('a file gives what JSON.parse does, whatever its BOM, comments and trailing commas', (t) => {
  fc.assert(
    fc.property(file, ({ text, plain }) => assert.deepEqual(read(encode(text)), parsed(encode(plain)))),
    { seed: 1, numRuns: 300 },
  );
  t.pass();
});

test('without comments or trailing commas, just what JSON.parse accepts is read', (t) => {
  fc.assert(
    fc.property(damaged(file.map(({ plain }) => ({ text: plain, plain }))), (content) => {
      const expected = parsed(content);
      fc.pre(expected !== undefined || !/\/[/*]|,\s*[\]}]/.test(new TextDecoder().decode(content)));
      const found = read(content);
      assert.deepEqual('value' in found ? found : undefined, expected);
    }),
    { seed: 1, numRuns: 500 },
  );
  t.pass();
});

test('every short run of the bytes that make numbers is judged as JSON.parse does', (t) => {
  const extend = (text: string): void => {
    const content = encode(`[${text},2]`);
    const found = read(content);
    assert.deepEqual('value' in found ? found : undefined, parsed(content), text);
    if (text.length < 4) for (const next of '07-+.eE') extend(text + next);
  };
  extend('');
  t.pass();
});

test('UTF-8 is judged as Node does at the edges of each range', (t) => {
  for (const lead of [0x80, 0xc1, 0xc2, 0xdf, 0xe0, 0xe1, 0xed, 0xef, 0xf0, 0xf1, 0xf4, 0xf5]) {
    for (const second of [0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0]) {
      for (const rest of [[], [0x80], [0xc0], [0x80, 0xbf], [0xbf, 0x7f]]) {
        const content = Uint8Array.of(0x22, lead, second, ...rest, 0x22);
        t.like(read(content), parsed(content) ?? { fault: NOT_UTF8 });
      }
    }
  }
});

test('a token, a character or a comment may lie across any boundary of the window', (t) => {
  const members = String.raw`"é€😀": [true, false, null, -12.5e+3, 1234567, 0], "a\n\u00e9\ud83d\ude00": {}`;
  const text = `{/* é* **/${members} , // €\r\n}// end`;
  readAcrossBoundaries(encode(text), () => ({ value: JSON.parse(`{${members}}`) }));
  readAcrossBoundaries(encode('-1024'), () => ({ value: -1024 }));
  t.pass();
});

test('a string, a name or a comment may be longer than the window', (t) => {
  for (const bytes of [4090, 4096, 4100, 13000]) {
    for (const unit of ['a', 'é', '€', '😀', '\\n', 'a\\u20ac😀']) {
      const long = unit.repeat(bytes / encode(unit).length);
      const members = `"${long}": "${long}"`;
      for (const blanks of ['', ' ', '  ', '   ']) {
        const text = `${blanks}{${members} /*${long}*/ //${long}\n}`;
        t.deepEqual(read(encode(text)), { value: JSON.parse(`{${members}}`) });
      }
    }
  }
});

test('a number may be 127 characters long, wherever the window ends', (t) => {
  const longest = `0.${'3'.repeat(125)}`;
  readAcrossBoundaries(encode(longest), () => ({ value: 1 / 3 }));
  t.like(read(encode(`${longest}3`)), { fault: 'a number is over 127 characters long; round it' });
});

test('a value in the middle of a file is read without what is around it', (t) => {
  const values = ['{"a": [1]}', '"é"', '-7', 'null', `[${'1, '.repeat(2000)}2]`];
  for (const value of values)
    t.deepEqual(read(encode(`]junk${value}, junk`), 5), { value: JSON.parse(value) });
  t.deepEqual(read(encode('junk [1 2]'), 5), { byte: 8, fault: 'syntax error' });
});

/** Each character stands for a byte, and `^` goes before the one that the error names. */
const FAULTS = {
  'syntax error': [
    ...['[1 ^2]', '[1,^,]', '[^,]', '[1^}', '{"a"^}', '{"a":^}', '{^a:1}', '{"a":1,^,}', '1 ^2', '[]^]', '[]^\0'],
    ...['tru^x', 'nul^L', '^True', '0^1', '-^a', '1.^e1', '1e+^]', '^+1', '^.5', '[^\0]', '[1/^x]', '^\xc3\xa9'],
    ...['"a^\n"', '"a^\0"', '"\\^x"', '"\\u12^g4"', '"\xc3\xa9\xe2\x82\xac" ^x'],
  ],
  [CUT_SHORT]: ['^', '[1,^', '{"a"^', '"a^', '"\\^', '"\\u12^', 'fals^', '-^', '1e^', '1 /* *^', '1 /^', '"\xe2\x82^'],
  [NOT_UTF8]: ['"a^\xf9"', '"^\x80"', '"\xc3^"', '"\xe2\x82^a"', '"\xed^\xa0\x80"', '"\xf0\x9f\x98^"'],
  'nested too deeply': [`${'[{"":'.repeat(16)}^[]`],
}; // prettier-ignore

test('an error names the first byte that cannot be right, wherever the window ends', (t) => {
  for (const [fault, texts] of Object.entries(FAULTS)) {
    for (const text of texts) {
      const content = Buffer.from(text.replace('^', ''), 'latin1');
      readAcrossBoundaries(content, (blanks) => ({ byte: blanks + text.indexOf('^'), fault }));
    }
  }
  t.pass();
});

test('values nest 32 deep, however often', (t) => {
  const nest = `${'[{"a":'.repeat(15)}[]${'}]'.repeat(15)}`;
  const content = encode(`[${nest},${nest}]`);
  t.deepEqual(read(content), parsed(content));
});
