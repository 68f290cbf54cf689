import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { comparePicture } from '../../../tools/testing/index.ts';
import { decodePng, encodePng, encodeRgba } from '../../../tools/import/art/png.ts';
import { pictureRow, tempFolder } from '../../support/setup.ts';

const pixelsOf = (path: string) => [...decodePng(readFileSync(path)).pixels];
const strictly = { update: false };

test('colours that RGB565 cannot tell apart match, and old evidence is cleared away', (t) => {
  const stored = encodeRgba({ width: 1, height: 1, data: Uint8Array.of(250, 3, 7, 255) });
  const folder = tempFolder(t, { 'a.png': stored, 'a.actual.png': '', 'a.diff.png': '' });
  t.is(comparePicture(pictureRow(0xf800), join(folder, 'a.png'), strictly), undefined);
  t.deepEqual(readdirSync(folder), ['a.png']);
});

test('a mismatch says where, and writes the picture and a diff beside the stored one', (t) => {
  const folder = tempFolder(t, { 'a.png': encodePng(pictureRow(0xffff, 1)) });
  t.regex(
    comparePicture(pictureRow(0xffff, 2), join(folder, 'a.png'), strictly)!,
    /a\.png: 1 pixel differs, first at \(1, 0\): 0x0002, not 0x0001; .*PICOGAME_UPDATE_PICTURES=1$/,
  );
  t.deepEqual(pixelsOf(join(folder, 'a.png')), [0xffff, 1]);
  t.deepEqual(pixelsOf(join(folder, 'a.actual.png')), [0xffff, 2]);
  t.deepEqual(pixelsOf(join(folder, 'a.diff.png')), [0x39e7, 0xf81f]);
});

test('a picture of another size does not match', (t) => {
  const folder = tempFolder(t, { 'a.png': encodePng(pictureRow(0, 0)) });
  t.regex(comparePicture(pictureRow(0), join(folder, 'a.png'), strictly)!, /is 1x1, not 2x1/);
});

test('a missing picture is a mismatch, and is stored or replaced only when asked', (t) => {
  const folder = tempFolder(t);
  const path = join(folder, 'a.png');
  t.regex(comparePicture(pictureRow(1), path, strictly)!, /there is no such picture/);
  t.deepEqual(readdirSync(folder), ['a.actual.png']);
  t.is(comparePicture(pictureRow(1), path, { update: true }), undefined);
  t.is(comparePicture(pictureRow(2), path, { update: true }), undefined);
  t.deepEqual([readdirSync(folder), pixelsOf(path)], [['a.png'], [2]]);
});
