import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { GifWriter } from 'omggif';
import { sidecarName } from '../../../../tools/import/art/pal8.ts';
import type { Sheet } from '../../../../tools/import/art/sheet.ts';
import { artToPal8, decodeArt } from '../../../../tools/import/art/read-art.ts';
import { decodeRgba, encodePng, encodeRgba, toRgb565 } from '../../../../tools/import/art/png.ts';
import { faultOf, pngOf, FIXTURES } from '../../../support/setup.ts';

const CLEAR = -1;

const paletteEntries = (pal8: Uint8Array) => Buffer.from(pal8).readUInt16LE(12);
const indicesOf = (pal8: Uint8Array) => [...pal8.subarray(16 + paletteEntries(pal8) * 2)];
const coloursOf = (pal8: Uint8Array) =>
  indicesOf(pal8).map((index) => (index === 0 ? CLEAR : (pal8[16 + index * 2] << 8) | pal8[17 + index * 2]));

/** The largest difference between two RGB565 colours in any channel, out of 255. */
const channelError = (a: number, b: number) =>
  Math.max(
    ...[
      [8, 0xf8],
      [3, 0xfc],
      [-3, 0xf8],
    ].map(([shift, mask]) =>
      Math.abs((((a << 3) >> (shift + 3)) & mask) - (((b << 3) >> (shift + 3)) & mask)),
    ),
  );

function rowOf(pixels: number[][]): Uint8Array {
  return encodeRgba({ width: pixels.length, height: 1, data: Uint8Array.from(pixels.flat()) });
}

/** Each differs from the others in RGB565. */
const distinctPixels = (count: number) =>
  Array.from({ length: count }, (_, index) => [(index % 32) * 8, (index >> 5) * 4, 0, 255]);

test('a .pal8 is a header, a palette in the order first met across the strip, and indices', (t) => {
  const pal8 = artToPal8(pngOf('.brk', 'g..b'), { frameWidth: 2, frameHeight: 2, frames: 2 });
  const header = '50414c38 01 01 0200 0200 0200 0500 0000';
  const palette = '0000 001f f800 0000 07e0';
  const indices = '00010203 04000001';
  t.is(Buffer.from(pal8).toString('hex'), (header + palette + indices).replaceAll(' ', ''));
});

test('alpha below 128 is clear and the rest is opaque', (t) => {
  t.deepEqual(indicesOf(artToPal8(rowOf([0, 127, 128, 255].map((alpha) => [9, 9, 9, alpha])))), [0, 0, 1, 1]);
});

test('grid and vertical sheets are repacked into a strip', (t) => {
  const sheet = { frameWidth: 1, frameHeight: 2, frames: 3 };
  const strip = artToPal8(pngOf('rgb', 'k.r'), sheet);
  t.deepEqual(artToPal8(pngOf('rg', 'k.', 'bg', 'rg'), sheet), strip);
  t.deepEqual(artToPal8(pngOf(...'rkg.br'), sheet), strip);
});

test('pixels beyond the declared frames add nothing', (t) => {
  t.deepEqual(
    artToPal8(pngOf('rg', 'bk'), { frameWidth: 1, frameHeight: 1, frames: 1 }),
    artToPal8(pngOf('r')),
  );
});

test('colours alike in RGB565 are merged only when 255 entries are too few', (t) => {
  const nearBlack = [1, 1, 1, 255];
  t.is(paletteEntries(artToPal8(rowOf([...distinctPixels(254), nearBlack]))), 256);
  const merged = artToPal8(rowOf([...distinctPixels(255), nearBlack]));
  t.is(paletteEntries(merged), 256);
  t.deepEqual(indicesOf(merged).slice(-2), [255, 1]);
});

test('one colour too many costs one colour, with a warning, and nothing turns clear', (t) => {
  const pixels = distinctPixels(256);
  const warnings: string[] = [];
  const colours = coloursOf(
    artToPal8(rowOf([...pixels, [0, 0, 0, 0]]), undefined, (text) => warnings.push(text)),
  );
  t.is(colours.indexOf(CLEAR), 256);
  t.is(pixels.filter(([red, green], at) => colours[at] !== toRgb565(red, green, 0)).length, 1);
  t.regex(warnings.join(), /256 colours in RGB565 were reduced/);
});

test('every RGB565 colour at once is reduced to near ones, the same each time', (t) => {
  const pixels = Uint16Array.from({ length: 65536 }, (_, colour) => colour);
  const png = encodePng({ width: 256, height: 256, pixels });
  const pal8 = artToPal8(png);
  t.is(paletteEntries(pal8), 256);
  t.true(coloursOf(pal8).every((colour, wanted) => channelError(colour, wanted) <= 48));
  t.is(Buffer.compare(artToPal8(png), pal8), 0);
});

test('an image too small for its frames is refused with both sizes', (t) => {
  const fault = faultOf(t, () => artToPal8(pngOf('rgb'), { frameWidth: 2, frameHeight: 1, frames: 2 }));
  t.regex(fault.message, /image is 3x1, but 2 frames of 2x1 need 4x1/);
});

/** Converts a picture with two frames of 2x2, unless `sheet` says otherwise. */
function cut(rows: string[], sheet: Partial<Sheet> = {}) {
  let said = '';
  const pal8 = artToPal8(
    pngOf(...rows),
    { frameWidth: 2, frameHeight: 2, frames: 2, ...sheet },
    (text) => (said += text),
  );
  return { pal8, said };
}

const PADDED = ['.......', '.rg.bb.', '.gr.kb.', '.......'];

test('margin and spacing are left out of the frames, with or without a margin on the far sides', (t) => {
  const clean = cut(['rgbb', 'grkb']);
  t.deepEqual(cut(PADDED, { margin: 1, spacing: 1 }), clean);
  t.deepEqual(cut(['kkk', 'krg', 'kgr', 'kkk', 'kkk', 'kbb', 'kkb'], { margin: 1, spacing: 2 }), clean);
});

test('a padded sheet that is cut wrong is refused with the margin and spacing that fit', (t) => {
  const refusal = (rows: string[], sheet?: Partial<Sheet>) => faultOf(t, () => cut(rows, sheet)).message;
  t.is(refusal(PADDED), '7x4 is no whole number of 2x2 frames; it fits with "margin": 1, "spacing": 1');
  t.regex(refusal(PADDED, { margin: 1, spacing: 3 }), /"margin": 1, "spacing": 1$/);
  t.regex(refusal(['rgkbb', 'grkrb']), /"margin": 0, "spacing": 1$/);
  const extruded = ['rrgbbkkgrr', 'rrgbbkkgrr', 'ggrkkbbrgg', 'bbkrrggbkk', 'bbkrrggbkk'];
  t.regex(refusal(extruded, { frameWidth: 3, frameHeight: 3 }), /"margin": 1, "spacing": 2$/);
  t.is(cut(extruded, { frameWidth: 3, frameHeight: 3, margin: 1, spacing: 2 }).said, '');
});

test('an extruded sheet whose size happens to be whole frames gets a warning, and doubled art gets none', (t) => {
  const sheet = { frameWidth: 4, frameHeight: 4, frames: 4 };
  const square = (rows: string[]) => [...rows, ...rows].map((row) => row.repeat(2));
  const extruded = square(['rrgbkk', 'rrgbkk', 'ggkrbb', 'kkrgbb', 'bbgkrr', 'bbgkrr']);
  t.regex(cut(extruded, sheet).said, /"margin": 1, "spacing": 2$/);
  const doubled = square(['rrggbb', 'rrggbb', 'kkrrgg', 'kkrrgg', 'ggbbrr', 'ggbbrr']);
  t.notRegex(cut(doubled, sheet).said, /margin/);
});

test('drawn pixels that the frames leave out get a warning with the frame size that fits', (t) => {
  t.regex(
    cut(['rrggbbkk', 'rrggbbkk', 'ggrrkkbb', 'ggrrkkbb']).said,
    /most .* unused.*"frame": \[4, 4\].*"frames": 8/,
  );
  t.regex(
    cut(['rgbb', 'grkb', 'rkrk']).said,
    /4x3 is no whole number.*"frame": \[2, 3\].*crop the image to 4x2/,
  );
  t.regex(cut(['.rg.bk', '.gr.kb']).said, /cut through.*"frame": \[3, 2\]/);
});

test('clear room around the frames, and a few spare frames, get no message', (t) => {
  t.is(cut(['rgbb.', 'grkb.', '.....']).said, '');
  t.is(cut(['rgbb....', 'grkb....']).said, '');
  t.is(cut(['rgbbrg', 'grkbkk']).said, '');
});

test('magenta is clear in an opaque picture that begins with it, and a key names another colour or none', (t) => {
  const [magenta, green, clear] = [
    [255, 0, 255, 255],
    [0, 255, 0, 255],
    [0, 0, 0, 0],
  ];
  const shown = (pixels: number[][], key?: Sheet['key']) =>
    coloursOf(artToPal8(rowOf(pixels), { frameWidth: 3, frameHeight: 1, frames: 1, key }));
  t.deepEqual(shown([magenta, green, magenta]), [CLEAR, 0x07e0, CLEAR]);
  t.deepEqual(shown([magenta, green, magenta], false), [0xf81f, 0x07e0, 0xf81f]);
  t.deepEqual(shown([magenta, green, magenta], [0, 255, 0]), [0xf81f, CLEAR, 0xf81f]);
  t.deepEqual(shown([magenta, green, clear]), [0xf81f, 0x07e0, CLEAR]);
  t.deepEqual(shown([green, magenta, green]), [0x07e0, 0xf81f, 0x07e0]);
  t.deepEqual(coloursOf(artToPal8(rowOf([magenta, green]))), [CLEAR, 0x07e0]);
  t.regex(cut(['rgbb', 'grkb'], { key: [254, 0, 0] }).said, /no pixel has .*\[254, 0, 0\].*\[255, 0, 0\]/);
});

test("a GIF's frames lie side by side as they are shown, and a damaged GIF is refused", (t) => {
  const bytes = Buffer.alloc(1000);
  const writer = new GifWriter(bytes, 2, 1, { palette: [0, 0xff0000, 0x00ff00, 0x0000ff] });
  writer.addFrame(0, 0, 2, 1, [1, 0], { transparent: 0, disposal: 1 });
  writer.addFrame(0, 0, 2, 1, [3, 3], { disposal: 3 });
  writer.addFrame(1, 0, 1, 1, [2], { disposal: 2 });
  writer.addFrame(0, 0, 1, 1, [3]);
  const gif = bytes.subarray(0, writer.end());
  t.deepEqual([...decodeArt(gif).data], [...decodeRgba(pngOf('r.bbrgb.')).data]);
  t.regex(faultOf(t, () => decodeArt(gif.subarray(0, -4))).message, /GIF is damaged/);
  gif.writeUInt32LE(0xffffffff, 6);
  t.regex(faultOf(t, () => decodeArt(gif)).message, /limit is the area of 4096x4096/);
});

test('a picture whose side is past the limit is refused', (t) => {
  const width = 2 ** 18 + 1;
  const png = encodeRgba({ width, height: 1, data: new Uint8Array(width * 4) });
  t.regex(faultOf(t, () => decodeArt(png)).message, /262145x1, and a side is at most 262144/);
});

test('a BMP is read as art', (t) => {
  const bmp = Buffer.alloc(62);
  bmp.write('BM');
  for (const [at, value] of [
    [2, 62],
    [10, 54],
    [14, 40],
    [18, 2],
    [22, 1],
    [26, 1],
    [28, 24],
  ])
    bmp[at] = value;
  bmp.write('ff00ff00ff00', 54, 'hex');
  t.deepEqual(coloursOf(artToPal8(bmp)), [CLEAR, 0x07e0]);
});

test('a sidecar takes the place of the last extension', (t) => {
  t.is(sidecarName('hero.v2.PNG'), 'hero.v2.pal8');
});

test('every kind of PNG converts to its expected pixels, or is refused with the cause', (t) => {
  const warned: Record<string, RegExp> = {
    'colours-256-opaque.png': /256 colours/,
    'colours-256-transparent.png': /256 colours/,
    'colours-1024.png': /704 colours/,
    'soft-alpha.png': /partly transparent/,
  };
  const refusals: Record<string, RegExp> = {
    'too-narrow.png': /56x16.*64x16/,
    'cut-short.png': /incomplete/,
    'really-jpeg.png': /JPEG/,
    'lfs-pointer.png': /git lfs pull/,
  };
  const read = (name: string) => readFileSync(join(FIXTURES, 'png', name));
  for (const line of read('CASES.tsv').toString().trim().split('\n').slice(1)) {
    const [name] = line.split('\t');
    let warnings = '';
    const convert = () =>
      artToPal8(
        read(name),
        { frameWidth: 16, frameHeight: 16, frames: 4, key: false },
        (text) => (warnings += text),
      );
    if (refusals[name]) {
      t.regex(faultOf(t, convert).message, refusals[name]);
      continue;
    }
    const { data } = decodeRgba(read(`expected/${name}`));
    const expected = Array.from({ length: data.length / 4 }, (_, pixel) => {
      const [red, green, blue, alpha] = data.subarray(pixel * 4);
      return alpha === 0 ? CLEAR : toRgb565(red, green, blue);
    });
    const colours = coloursOf(convert());
    t.regex(warnings, warned[name] ?? /^$/, name);
    if (!warnings.includes('reduced')) {
      t.deepEqual(colours, expected, name);
      continue;
    }
    const isNear = (wanted: number, at: number) =>
      wanted === CLEAR || colours[at] === CLEAR
        ? wanted === colours[at]
        : channelError(wanted, colours[at]) <= 32;
    t.true(expected.every(isNear), name);
  }
});
