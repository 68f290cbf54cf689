import { crc32, deflateSync } from 'node:zlib';
import test from 'ava';
import { decodePng, decodeRgba, encodePng } from '../../../../tools/import/art/png.ts';
import { faultOf, pngOf } from '../../../support/setup.ts';

test('every RGB565 colour survives being written as a PNG and read back', (t) => {
  const picture = {
    width: 512,
    height: 128,
    pixels: Uint16Array.from({ length: 65536 }, (_, index) => index),
  };
  const { width, height, pixels } = decodePng(encodePng(picture));
  t.deepEqual([width, height], [512, 128]);
  t.true(pixels.every((colour, index) => colour === index));
});

test('channels widen by bit replication', (t) => {
  const { data } = decodeRgba(encodePng({ width: 2, height: 1, pixels: Uint16Array.of(0xffff, 0x8410) }));
  t.deepEqual([...data], [255, 255, 255, 255, 132, 130, 132, 255]);
});

test('data after the end of a PNG is ignored', (t) => {
  t.deepEqual([...decodePng(Buffer.concat([pngOf('r'), Buffer.from('extra')])).pixels], [0xf800]);
});

test('a PNG cut at any byte is a Fault', (t) => {
  const png = pngOf('rg', 'b.');
  for (let length = 0; length < png.length; length++) faultOf(t, () => decodeRgba(png.subarray(0, length)));
});

test('a PNG with damaged pixels is a Fault', (t) => {
  const png = pngOf('rg', 'b.');
  png[png.length - 20] ^= 0xff;
  t.regex(faultOf(t, () => decodeRgba(png)).message, /damaged/);
});

test('a PNG too big for memory is refused by its header', (t) => {
  const png = Buffer.from(pngOf('r'));
  png.writeUInt32BE(60000, 16);
  png.writeUInt32BE(50000, 20);
  t.regex(faultOf(t, () => decodeRgba(png)).message, /60000x50000/);
});

/** A red pixel's PNG with other pixel data. */
function withPixelData(data: Uint8Array, interlaced: boolean): Buffer {
  const chunk = (type: string, body: Uint8Array) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), body, Buffer.alloc(4)]);
    bytes.writeUInt32BE(body.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const png = pngOf('r');
  const header = chunk('IHDR', Uint8Array.of(...png.subarray(16, 28), Number(interlaced)));
  return Buffer.concat([png.subarray(0, 8), header, chunk('IDAT', deflateSync(data)), png.subarray(-12)]);
}

test('pixel data that inflates far past the image, or ends early, is a Fault', (t) => {
  for (const interlaced of [false, true]) {
    t.is(decodePng(withPixelData(Uint8Array.of(0, 0, 0, 255, 255), interlaced)).pixels[0], 0x001f);
    t.regex(
      faultOf(t, () => decodeRgba(withPixelData(new Uint8Array(1e6), interlaced))).message,
      /more pixels than its size/,
    );
    t.regex(faultOf(t, () => decodeRgba(withPixelData(new Uint8Array(3), interlaced))).message, /end early/);
  }
});

test('metadata with a wrong checksum is ignored', (t) => {
  const png = pngOf('r');
  const gamma = Buffer.from('\0\0\0\x04gAMA\0\0\0\x01oops', 'latin1');
  t.is(decodePng(Buffer.concat([png.subarray(0, 33), gamma, png.subarray(33)])).pixels[0], 0xf800);
});
