import test from 'ava';
import { decodeBmp } from '../../../../tools/import/art/bmp.ts';
import { toRgb565 } from '../../../../tools/import/art/png.ts';
import { faultOf } from '../../../support/setup.ts';

/** A BMP of 2x2 pixels. `table` holds its palette or its masks, and `rows` are hex, as stored. */
function bmp(
  bits: number,
  table: number[],
  rows: string[],
  { compression = 0, width = 2, height = 2, header = 40 } = {},
) {
  const pixelsAt = 54 + table.length * 4;
  const words = Uint32Array.of(
    0,
    0,
    pixelsAt,
    header,
    width,
    height,
    1 | (bits << 16),
    compression,
    0,
    0,
    0,
    bits <= 8 ? table.length : 0,
    0,
    ...table,
  );
  const stored = rows.map((row) => Buffer.from(row.padEnd(Math.ceil(row.length / 8) * 8, '0'), 'hex'));
  return Buffer.concat([Buffer.from('BM'), Buffer.from(words.buffer), ...stored]);
}

/** Each pixel as the screen's RGB565, and its alpha. */
function pixels(file: Uint8Array): number[][] {
  const { data } = decodeBmp(file);
  return [0, 4, 8, 12].map((at) => [toRgb565(data[at], data[at + 1], data[at + 2]), data[at + 3]]);
}

const RED = [0xf800, 0xff];
const BLUE = [0x001f, 0xff];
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
    bmp(32, Array(17).fill(0), ['ff000000ff000000', '0000ff00ff000000'], { header: 108 }),
    bmp(8, PALETTE, ['02010000', '010001010001'], { compression: 1 }),
  ]) {
    t.deepEqual(pixels(file), [RED, BLUE, BLUE, BLUE]);
  }
});

test('an alpha mask is kept', (t) => {
  const masks = [0xff0000, 0xff00, 0xff, 0xff000000];
  const file = bmp(32, masks, ['ff0000ffff0000ff', '0000ff00ff0000ff'], { compression: 3, header: 56 });
  t.deepEqual(pixels(file), [[0xf800, 0], BLUE, BLUE, BLUE]);
});

test('a file that is too large, or cut before its last pixel, is refused', (t) => {
  const large = bmp(1, PALETTE, Array(4096).fill('00'.repeat(516)), { width: 4097, height: 4096 });
  t.regex(faultOf(t, () => decodeBmp(large)).message, /too large/);
  const whole = bmp(8, PALETTE, ['0001', '0101']);
  const paddingBytes = 2;
  for (let length = 0; length < whole.length - paddingBytes; length++)
    faultOf(t, () => decodeBmp(whole.subarray(0, length)));
});
