import { readFileSync } from 'node:fs';
import test from 'ava';
import { decodeImage } from '../../../../tools/import/art/decode-image.ts';
import { ditherAlpha, shrink } from '../../../../tools/import/art/shrink.ts';
import { faultOf } from '../../../support/setup.ts';

/** 32x16: opaque red on the left, and blue of alpha 128 on the right. */
const fixture = (ending) =>
  readFileSync(new URL(`../../../fixtures/pictures/halves${ending}`, import.meta.url));
const roughly = (pixel) => [...pixel].map((channel) => Math.round(channel / 127));

test('WebP, lossy or not, and JPEG decode to their colours', (t) => {
  for (const ending of ['-lossless.webp', '-lossy.webp', '.jpg']) {
    const { width, height, data } = decodeImage(fixture(ending));
    t.deepEqual([width, height, roughly(data.subarray(0, 4))], [32, 16, [2, 0, 0, 2]]);
    t.deepEqual(roughly(data.subarray(-4)), [0, 0, 2, ending === '.jpg' ? 2 : 1]);
  }
});

test('a JPEG is turned as its Exif data says', (t) => {
  const exif = Buffer.from(
    'ffe10022457869660000' + '4d4d002a00000008' + '0001011200030000000100060000' + '00000000',
    'hex',
  );
  const jpeg = fixture('.jpg');
  const { width, height, data } = decodeImage(Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]));
  t.deepEqual([width, height, roughly(data.subarray(0, 4))], [16, 32, [2, 0, 0, 2]]);
});

test('a damaged, enormous or unknown picture is a fault, and the next still decodes', (t) => {
  for (const ending of ['-lossy.webp', '.jpg'])
    t.regex(faultOf(t, () => decodeImage(fixture(ending).subarray(0, 100))).message, /is damaged/);
  const jpeg = fixture('.jpg');
  const frame = jpeg.indexOf(Buffer.from([0, 16, 0, 32]));
  t.regex(faultOf(t, () => decodeImage(jpeg.fill(0xf0, frame, frame + 4))).message, /61680x61680/);
  t.regex(
    faultOf(t, () => decodeImage(fixture('-lossless.webp').fill(0xff, 21, 24))).message,
    /megapixels|damaged/,
  );
  t.regex(faultOf(t, () => decodeImage(Buffer.from('GIF89a'))).message, /not a PNG, a WebP or a JPEG/);
  t.is(decodeImage(fixture('.jpg')).width, 32);
  t.falsy(process.exitCode);
});

test('shrinking averages, and the colour of clear pixels does not bleed', (t) => {
  const data = Uint8Array.from([200, 0, 0, 255, 0, 255, 0, 0, 100, 0, 0, 255]);
  t.deepEqual([...shrink({ width: 3, height: 1, data }, 1, 1).data], [150, 0, 0, 170]);
});

test('dithered alpha keeps its density at a half, a third and a quarter of the size', (t) => {
  for (const alpha of [0, 51, 153, 255]) {
    const { data } = ditherAlpha({ width: 60, height: 60, data: new Uint8Array(60 * 60 * 4).fill(alpha) });
    for (const step of [1, 2, 3, 4]) {
      const kept = data.filter(
        (_, at) => at % 4 === 3 && ((at >> 2) % 60) % step === 0 && Math.floor(at / 240) % step === 0,
      );
      t.true(kept.every((value) => value === 0 || value === 255));
      t.is(kept.reduce((sum, value) => sum + value, 0) / kept.length, alpha);
    }
  }
});
