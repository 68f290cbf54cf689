import test from 'ava';
import { decodeBmp } from '../../../../tools/import/art/bmp.ts';
import { faultOf } from '../../../support/setup.ts';

/** A BMP of 2x2 pixels. `table` holds its palette or its masks, and `rows` are hex, as stored. */
function bmp(
  bits: number,
  table: number[],
  rows: string[],
  { compression = 0, height = 2, header = 40 } = {},
) {
  const pixelsAt = 54 + table.length * 4;
  const words = Uint32Array.of(
    0,
    0,
    pixelsAt,
    header,
    2,
    height,
    1 | (bits << 16),
    compression,
    0,
    0,
    0,
    0,
    0,
    ...table,
  );
  const stored = rows.map((row) => Buffer.from(row.padEnd(Math.ceil(row.length / 8) * 8, '0'), 'hex'));
  return Buffer.concat([Buffer.from('BM'), Buffer.from(words.buffer), ...stored]);
}

const rgba = (file: Uint8Array) => Buffer.from(decodeBmp(file).data).toString('hex').match(/.{8}/g);
const [RED, BLUE] = ['ff0000ff', '0000ffff'];
const PALETTE = [0xff0000, 0x0000ff];

test('every depth gives the same picture, stored either way up', (t) => {
  for (const file of [
    bmp(1, PALETTE, ['c0', '40']),
    bmp(4, PALETTE, ['11', '01']),
    bmp(8, PALETTE, ['0001', '0101'], { height: -2 }),
    bmp(16, [], ['1f001f00', '007c1f00']),
    bmp(16, [0xf800, 0x07e0, 0x1f], ['1f001f00', '00f81f00'], { compression: 3 }),
    bmp(24, [], ['ff0000ff0000', '0000ffff0000']),
    bmp(32, [], ['ff000000ff000000', '0000ff00ff000000']),
  ]) {
    t.deepEqual(rgba(file), [RED, BLUE, BLUE, BLUE]);
  }
});

test('an alpha mask is kept', (t) => {
  const masks = [0xff0000, 0xff00, 0xff, 0xff000000];
  const file = bmp(32, masks, ['ff0000ffff0000ff', '0000ff00ff0000ff'], { compression: 3, header: 56 });
  t.deepEqual(rgba(file), ['ff000000', BLUE, BLUE, BLUE]);
});

test('a compressed file, or one cut anywhere, is refused', (t) => {
  t.regex(
    faultOf(t, () => decodeBmp(bmp(8, PALETTE, ['00', '00'], { compression: 1 }))).message,
    /compressed/,
  );
  const whole = bmp(8, PALETTE, ['0001', '0101']);
  for (let length = 0; length < whole.length; length++)
    faultOf(t, () => decodeBmp(whole.subarray(0, length)));
});
