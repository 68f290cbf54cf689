import test from 'ava';
import { PATCHES } from '../../../firmware/kaluma/patches.ts';
import { FlashMap } from '../../../runtime/core/board/flash-map.ts';
import { cachedFirmware } from '../../../tools/uf2/firmware.ts';
import { buildUf2, flashImage, readNativeCode } from '../../../tools/uf2/flash-image.ts';
import { patchImage } from '../../../tools/uf2/patch-image.ts';
import { erasedFlash, uf2ToFlash } from '../../../tools/uf2/uf2.ts';
import { faultOf, testWithImage } from '../../support/setup.ts';

const native = { ...readNativeCode(), kernel: Uint8Array.of(1, 2, 3), engine: Uint8Array.of(6, 7) };
const build = { blob: 'x'.repeat(4096), pack: Uint8Array.of(4, 5) };

test('with no firmware, flash holds our C code, the pack and the program with its NUL, and nothing else', (t) => {
  const expected = erasedFlash();
  expected.set(native.kernel, 0x7c000);
  expected.set(build.pack, 0x84000);
  expected.set(Buffer.from(`${build.blob}\0`), 0x100000);
  expected.set(native.engine, 0x174000);
  t.is(Buffer.compare(flashImage(build, undefined, native), expected), 0);
});

testWithImage('the UF2 writes all of the image, and no sector that it does not need', (t) => {
  const uf2 = buildUf2(build, cachedFirmware()!, native);
  t.is(Buffer.compare(uf2ToFlash(uf2), flashImage(build, cachedFirmware(), native)), 0);
  const sectors = { firmware: 124, kernel: 1, pack: 1, program: 2, engine: 1 };
  t.is(
    uf2.length / 512 / 16,
    Object.values(sectors).reduce((sum, count) => sum + count),
  );
});

test('a kernel that would run into the pack is refused', (t) => {
  t.regex(
    faultOf(t, () => flashImage(build, undefined, { ...native, kernel: new Uint8Array(32769) })).message,
    /kernel takes 32769/,
  );
});

test('a patch leads calls, forward or back, to a symbol', (t) => {
  const flash = erasedFlash();
  const halves = new Uint16Array(flash.buffer);
  // Two calls of `main`, as GNU as encodes them.
  halves.set([0xf000, 0xfdbc], 0x1000 / 2);
  halves.set([0xf7ff, 0xfdbc], 0x2000 / 2);
  const patch = { why: '', calls: 'main', from: 2, to: 'ours' } as const;
  t.throws(() => patchImage(flash, { ours: 0x10178001 }, [{ ...patch, from: 3 }]), {
    message: /main 2 times/,
  });
  patchImage(flash, { ours: 0x10178001 }, [patch]);
  t.deepEqual(
    [...halves.subarray(0x800, 0x802), ...halves.subarray(0x1000, 0x1002)],
    [0xf176, 0xfffe, 0xf175, 0xfffe],
  );
});

testWithImage('every patch changes the official image, and refuses one that has other bytes', (t) => {
  const official = uf2ToFlash(cachedFirmware()!).slice(0, FlashMap.Kernel);
  // Somewhere that the image has no reason to point at.
  const symbols = Object.fromEntries(Object.keys(native.symbols).map((name) => [name, 0x10178001]));
  for (const patch of PATCHES) {
    const flash = official.slice();
    patchImage(flash, symbols, [patch]);
    t.not(Buffer.compare(flash, official), 0, patch.why);
    t.throws(() => patchImage(flash, symbols, [patch]), undefined, patch.why);
  }
});
