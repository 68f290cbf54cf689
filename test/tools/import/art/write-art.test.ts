import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { encodeRgba } from '../../../../tools/import/art/png.ts';
import { writeArt } from '../../../../tools/project/write/write-art.ts';
import { writeTogether } from '../../../../tools/base/write-together.ts';
import { faultOf, pngOf, tempFolder } from '../../../support/setup.ts';

const dot = (src: string) => ({ type: 'sprite', src, frame: [1, 1] });
const TWO_DOTS = {
  'game.json': { assets: { a: dot('a.png'), b: dot('b.png') }, levels: [] },
  'a.png': pngOf('r'),
  'b.png': pngOf('g'),
};

test('a sidecar that is up to date is not touched', (t) => {
  const folder = tempFolder(t, TWO_DOTS);
  writeArt(folder);
  const { ino } = statSync(join(folder, 'a.pal8'));
  writeTogether(new Map([[join(folder, 'b.png'), pngOf('b')]]));
  t.deepEqual(writeArt(folder).written, [join(folder, 'b.pal8')]);
  t.is(statSync(join(folder, 'a.pal8')).ino, ino);
});

test('when one sidecar cannot be written, none is', (t) => {
  const folder = tempFolder(t, { ...TWO_DOTS, 'a.pal8': 'old' });
  mkdirSync(join(folder, 'b.pal8'));
  const before = readdirSync(folder);
  t.regex(faultOf(t, () => writeArt(folder)).message, /b\.pal8: cannot write it/);
  t.deepEqual(readdirSync(folder), before);
  t.is(readFileSync(join(folder, 'a.pal8'), 'utf8'), 'old');
});

test('a sidecar that is a link is replaced, and its target left alone', (t) => {
  const target = join(tempFolder(t, { notes: 'mine' }), 'notes');
  const folder = tempFolder(t, TWO_DOTS);
  symlinkSync(target, join(folder, 'a.pal8'));
  t.is(writeArt(folder).written.length, 2);
  t.is(readFileSync(target, 'utf8'), 'mine');
});

test("a conversion's warning points at the asset", (t) => {
  const soft = encodeRgba({ width: 1, height: 1, data: Uint8Array.of(9, 9, 9, 200) });
  const [warning] = writeArt(tempFolder(t, { ...TWO_DOTS, 'b.png': soft })).warnings!;
  t.is(warning.path, 'assets.b.src');
  t.regex(warning.message, /^b\.png: it has partly transparent/);
});

test("an asset's margin, spacing and key are applied, and its own palette index keeps magenta", (t) => {
  const pal8Of = (members: object, picture: Uint8Array) => {
    const folder = tempFolder(t, {
      'game.json': { assets: { a: { ...dot('a.png'), ...members } }, levels: [] },
      'a.png': picture,
    });
    return readFileSync(writeArt(folder).written[0]);
  };
  t.deepEqual(
    pal8Of({ frames: 2, margin: 1, spacing: 1, key: [0, 255, 0] }, pngOf('kkkk', 'krkg')),
    pal8Of({ frames: 2 }, pngOf('r.')),
  );
  const magenta = encodeRgba({ width: 1, height: 1, data: Uint8Array.of(255, 0, 255, 255) });
  t.deepEqual(
    [{}, { transparent: 0 }, { transparent: 1 }, { key: false }].map((members) =>
      pal8Of(members, magenta).at(-1),
    ),
    [0, 0, 1, 1],
  );
  for (const [name, value] of [
    ['margin', '1'],
    ['spacing', -1],
    ['key', true],
    ['key', [1, 2, 256]],
  ] as const) {
    t.is(faultOf(t, () => pal8Of({ [name]: value }, magenta)).problems[0].path, `assets.a.${name}`);
  }
});

test('a PNG file over the limit is refused', (t) => {
  const folder = tempFolder(t, TWO_DOTS);
  truncateSync(join(folder, 'a.png'), 65 * 2 ** 20);
  t.regex(faultOf(t, () => writeArt(folder)).message, /65 MB, and the limit is 64 MB/);
});
