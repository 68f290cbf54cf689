import test from 'ava';
import { FlashMap } from '../../../runtime/core/board/flash-map.ts';
import { erasedFlash, flashToUf2, uf2ToFlash } from '../../../tools/uf2/uf2.ts';
import { faultOf } from '../../support/setup.ts';

const patterned = erasedFlash().map((_, offset) => offset % 251);

test('a UF2 fills each sector that it touches, in order, as the boot ROM needs', (t) => {
  const ranges = [
    { start: 0x5fff, end: 0x6001 },
    { start: 0x10, end: 0x11 },
    { start: 0x5000, end: 0x5001 },
    { start: 0x9001, end: 0x9001 },
  ];
  const uf2 = Buffer.from(flashToUf2(patterned, ranges));
  t.is(uf2.length, 48 * 512);
  for (let block = 0; block < 48; block++) {
    const address = 0x10000000 + [0, 0x5000, 0x6000][block >> 4] + (block % 16) * 256;
    const header = Array.from({ length: 8 }, (_, word) => uf2.readUInt32LE(block * 512 + word * 4));
    t.deepEqual(header, [0x0a324655, 0x9e5d5157, 0x2000, address, 256, block, 48, 0xe48bff56]);
  }
});

test('reading a UF2 gives what it writes, and 0xFF elsewhere', (t) => {
  const expected = erasedFlash();
  expected.set(patterned.subarray(0x3000, 0x4000), 0x3000);
  t.is(Buffer.compare(uf2ToFlash(flashToUf2(patterned, [{ start: 0x3000, end: 0x4000 }])), expected), 0);
});

test('a UF2 may reach up to the key-value area and littlefs, but never into them', (t) => {
  for (const limit of [FlashMap.PackEnd, FlashMap.Littlefs]) {
    t.notThrows(() => flashToUf2(patterned, [{ start: limit - 1, end: limit }]));
    t.throws(() => flashToUf2(patterned, [{ start: limit - 1, end: limit + 1 }]), { message: /storage/ });
  }
});

test('a file that is cut short, is no UF2 or is for other memory is a Fault', (t) => {
  const uf2 = Buffer.from(flashToUf2(patterned, [{ start: 0, end: 1 }]));
  t.regex(faultOf(t, () => uf2ToFlash(uf2.subarray(0, 1000))).message, /cut short/);
  t.regex(faultOf(t, () => uf2ToFlash(new Uint8Array(512))).message, /block 0 is malformed/);
  uf2.writeUInt32LE(0x20000000, 512 + 12);
  t.regex(faultOf(t, () => uf2ToFlash(uf2)).message, /block 1 is for 0x20000000/);
});
