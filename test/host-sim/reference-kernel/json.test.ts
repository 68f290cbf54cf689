import test from 'ava';
import fc from 'fast-check';
import { JsonMode, JsonStatus, Op } from '../../../runtime/core/kernel/layout.ts';
import { Driver } from './driver.ts';
import { damaged, encode, file, PIECE_BYTES, pieces } from './json-texts.ts';

const driver = new Driver();

function scan(bytes: Uint8Array, sizes = [PIECE_BYTES], rules = '') {
  driver.attach();
  const buffer = driver.allocate(PIECE_BYTES);
  driver.call(Op.JsonBegin, JsonMode.File, 0, driver.store(encode(`${rules}\0`)));
  const status = driver.feed(buffer, bytes, sizes);
  const [offset, length] = driver.out;
  return {
    status,
    text: new TextDecoder().decode(driver.bytes.subarray(offset, offset + length)),
    out: driver.out,
  };
}

test('a file comes out as plain JSON, whatever its comments, commas and pieces', (t) => {
  fc.assert(
    fc.property(file, pieces, ({ text, plain }, sizes) => scan(encode(text), sizes).text === plain),
    { seed: 1, numRuns: 200 },
  );
  t.pass();
});

test('without comments or trailing commas, the scanner accepts just what JSON.parse does', (t) => {
  const strict = new TextDecoder('utf-8', { fatal: true });
  const parsed = (bytes: Uint8Array): unknown => {
    try {
      return JSON.parse(strict.decode(bytes));
    } catch {
      return undefined;
    }
  };
  fc.assert(
    fc.property(damaged(file.map(({ plain }) => ({ text: plain, plain }))), (bytes) => {
      const expected = parsed(bytes);
      fc.pre(expected !== undefined || !/\/[/*]|,\s*[\]}]/.test(new TextDecoder().decode(bytes)));
      const { status, text } = scan(bytes);
      t.deepEqual(status === JsonStatus.Done ? JSON.parse(text) : undefined, expected);
    }),
    { seed: 1, numRuns: 500 },
  );
});

const PROJECT = '{"levels": [{"name": "a", "x": [1]}, {"name": "b"}], "size": [3, 2], "notes": {}}';
const RULES = '-levels/# ^levels/#/name +size -*';

test('rules put positions in place of values, and lift strings out of them', (t) => {
  t.is(scan(encode(PROJECT), [5], RULES).text, '{"levels":[12,"a",37,"b"],"size":[3,2],"notes":78}');
});

test('a fault gives its byte and the match of the first rule that it lies in', (t) => {
  const { status, out } = scan(encode(PROJECT.replace('"b"', '"b" 1')), [5], RULES);
  t.deepEqual([status, out[0], out[1]], [JsonStatus.Syntax, 50, 2]);
});

test('the first row sets the width: short rows are padded, long ones cut, and tile 0 is never turned', (t) => {
  driver.attach();
  const [buffer, cells, turns] = [PIECE_BYTES, 9, 9].map((bytes) => driver.allocate(bytes));
  const legend = driver.storeWords([2, 0x23, 1, 0x20ac, 0x602]);
  driver.call(Op.JsonBegin, JsonMode.Cells, 0, legend, cells, turns, 3, 3);
  t.is(driver.feed(buffer, encode('["#?€", "#", [256, 259, 4, 5]]'), [4]), JsonStatus.Done);
  t.deepEqual(driver.out, [3, 3, 1]);
  t.is(driver.bytes.subarray(cells, cells + 9).join(''), '102100034');
  t.is(driver.bytes.subarray(turns, turns + 9).join(''), '006000010');
});
