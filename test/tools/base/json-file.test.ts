import test from 'ava';
import { parseJsonFile } from '../../../tools/base/json-file.ts';
import { faultOf } from '../../support/setup.ts';

const parse = (text: string | Buffer) => parseJsonFile(Buffer.from(text), 'game.json');

test('a BOM, CRLF, comments and trailing commas are read', (t) => {
  const { root } = parse('\ufeff{ // note\r\n "rows": ["#//", /* gap */ "..",],\r\n}');
  t.deepEqual(root.rows, ['#//', '..']);
});

test("a value's place is its line, column and path; an absent one's is its parent's", (t) => {
  const json = parse('{\n "a": 0,\n "a": { "b c": [1, 2] }\n}');
  t.deepEqual(json.placeOf(['a', 'b c', 1]), { file: 'game.json', line: 3, col: 20, path: 'a["b c"][1]' });
  t.deepEqual(json.placeOf(['a', 'src']), { file: 'game.json', line: 3, col: 7, path: 'a.src' });
});

test('a syntax error gives its line, column, path, level and byte', (t) => {
  t.is(
    faultOf(t, () => parse('\ufeff{"name": "ž", "levels": [{},\n {"rows": ["a" "b"]}]}')).message,
    'game.json:2:16: levels[1].rows[0]: level 2 (byte 48): syntax error: a comma is missing before this; add it',
  );
});

test('each usual kind of broken file is named for what it is', (t) => {
  const cases: [string | Buffer, RegExp][] = [
    ['', /:1:1: .*unexpected end of file/],
    ['{"levels": [{}, {"name": "ca', /level 2 .*unexpected end of file/],
    ['{"a": 1,\n<<<<<<< HEAD\n"b": 2}', /:2:1: .*merge conflict/],
    ['{"a": }', /:1:7: a: .*a value is expected/],
    ["{'a': 1}", /:1:2: .*double quotes/],
    ['{“a”: 1}', /:1:2: .*typographic quote/],
    ['{\u00a0"a": 1}', /:1:2: .*special space/],
    ['{"a": True}', /this is Python/],
    ['{"a": [007, 1]}', /number is malformed/],
    [Buffer.from('{}', 'utf16le'), /:1:2: syntax error/],
    [`{"a": "${'x'.repeat(2 ** 23)}"}`, /over the limit of 8 MB/],
    [`{"a": [${'1,'.repeat(1e6)}]}`, /over 1000000 values/],
    [`{"a": [${'{},'.repeat(3e5)}]}`, /over 300000 objects and lists/],
    ['{} {}', /:1:4: .*after the last bracket/],
    ['[]', /not a JSON object/],
    [Buffer.from('{\n"a": "Dv\xf9r"}', 'latin1'), /:2:9: .*not UTF-8/],
    [Buffer.from('\ufeff{}', 'utf16le'), /:1:1: .*not UTF-8/],
    ['['.repeat(100_000), /nests too deeply/],
  ];
  for (const [text, expected] of cases) t.regex(faultOf(t, () => parse(text)).message, expected);
});
