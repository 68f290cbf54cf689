import test from 'ava';
import { decodeText, holdsAscii } from '../../../tools/base/text.ts';
import { faultOf } from '../../support/setup.ts';

test('a text is the same with a BOM as without', (t) => {
  for (const bom of ['', '\ufeff']) t.is(decodeText(Buffer.from(`${bom}žluť\r\n😀`), 'a.txt'), 'žluť\r\n😀');
});

test('a text that is not UTF-8 is refused at its first bad byte', (t) => {
  const spoilt = (start: string) => Buffer.concat([Buffer.from(start), Buffer.of(0xf9)]);
  const cases: [Buffer, string][] = [
    [spoilt('one\r\nžlu'), '2:4'],
    [spoilt('\ufeffDv'), '1:3'],
    [spoilt('\ufffd is a character too\n'), '2:1'],
    [Buffer.from('a😀').subarray(0, -1), '1:2'],
    [Buffer.from('\ufeffone', 'utf16le'), '1:1'],
  ];
  for (const [bytes, place] of cases) {
    const { message } = faultOf(t, () => decodeText(bytes, 'a.txt'));
    t.is(message, `a.txt:${place}: the text is not UTF-8; save the file as UTF-8`);
  }
});

test('a file is recognised whatever its encoding', (t) => {
  for (const encoding of ['utf8', 'latin1', 'utf16le'] as const) {
    const bytes = Buffer.from('{"café": 1, "layers": []}', encoding);
    t.true(holdsAscii(bytes, /"layers":/));
    t.false(holdsAscii(bytes, /"levels":/));
  }
});
