import test from 'ava';
import { FlashMap } from '../../../runtime/core/board/flash-map.ts';
import { cachedFirmware } from '../../../tools/uf2/firmware.ts';
import { buildUf2, flashImage } from '../../../tools/uf2/flash-image.ts';
import { erasedFlash, flashToUf2, uf2ToFlash } from '../../../tools/uf2/uf2.ts';
import { faultOf, testWithImage } from '../../support/setup.ts';

const kernel = Uint8Array.of(1, 2, 3, 4, 0x03, 0xc0, 0x07, 0x10);
const build = { blob: 'x'.repeat(4096), pack: Uint8Array.of(4, 5) };

/** A firmware that has only a table of modules, at 0x200, with these names. */
function firmwareWith(...modules: string[]): Uint8Array {
  const flash = Buffer.from(erasedFlash()).fill(0, 0, 0x1100);
  modules.forEach((name, index) => {
    flash.write(name, 0x801 + index * 16);
    flash.writeUInt32LE(0x10000801 + index * 16, 0x200 + index * 16);
  });
  return flashToUf2(flash, [{ start: 0, end: 0x1100 }]);
}

/** Each word of the firmware that linking changes, as its offset and its new value. */
function changedWords(firmware: Uint8Array): number[][] {
  const wordsOf = (flash: Uint8Array) => new Uint32Array(flash.buffer, 0, FlashMap.Kernel / 4);
  const before = wordsOf(uf2ToFlash(firmware));
  const after = wordsOf(uf2ToFlash(buildUf2(build, firmware, kernel)));
  return [...after.keys()].filter((at) => after[at] !== before[at]).map((at) => [at * 4, after[at]]);
}

test('with no firmware, flash holds the kernel, the pack and the program with its NUL, and nothing else', (t) => {
  const expected = erasedFlash();
  expected.set(kernel, 0x7c000);
  expected.set(build.pack, 0x84000);
  expected.set(Buffer.from(`${build.blob}\0`), 0x100000);
  t.is(Buffer.compare(flashImage(build, undefined, kernel), expected), 0);
});

test('the UF2 writes all of the image, and no sector that it does not need', (t) => {
  const firmware = firmwareWith('events', 'gpio');
  const uf2 = buildUf2(build, firmware, kernel);
  t.is(Buffer.compare(uf2ToFlash(uf2), flashImage(build, firmware, kernel)), 0);
  const sectors = { firmware: 2, kernel: 1, pack: 1, program: 2 };
  t.is(uf2.length / 512 / 16, sectors.firmware + sectors.kernel + sectors.pack + sectors.program);
});

test('the module table is found by its shape, wherever it is', (t) => {
  t.deepEqual(changedWords(firmwareWith('events', 'led', 'events', 'gpio')), [
    [0x10c, 0x1007c003],
    [0x22c, 0x1007c001],
  ]);
});

test('a firmware without that table is refused', (t) => {
  t.regex(faultOf(t, () => changedWords(firmwareWith('events', 'gpio2'))).message, /no place to link/);
});

test('a kernel that would run into the pack is refused', (t) => {
  t.regex(
    faultOf(t, () => flashImage(build, undefined, new Uint8Array(32769))).message,
    /kernel takes 32769/,
  );
});

testWithImage(
  'the official image changes in its HardFault vector, a function of littlefs and a module',
  (t) => {
    t.deepEqual(changedWords(cachedFirmware()!), [
      [0x10c, 0x1007c003],
      [0x1728c, 0x30c82100],
      [0x17290, 0x60416001],
      [0x17294, 0x47706081],
      [0x6398c, 0x1007c001],
    ]);
  },
);
