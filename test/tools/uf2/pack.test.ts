import { readFileSync } from 'node:fs';
import test from 'ava';
import fc from 'fast-check';
import { makePack, PACK_CAPACITY_BYTES } from '../../../tools/uf2/pack.ts';
import { faultOf } from '../../support/setup.ts';

const packOf = (files: Record<string, string>) =>
  makePack(new Map(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));

test('a pack has the same bytes as the stored one of version 1', (t) => {
  const stored = readFileSync(new URL('../../fixtures/stored/pack-v1.bin', import.meta.url));
  t.deepEqual(
    Buffer.from(packOf({ 'game.json': '{"levels":[]}', 'dvůr.txt': 'hello', empty: '' }).bytes),
    stored,
  );
});

test("any files can be found again, word-aligned, through the pack's ASCII directory", (t) => {
  const name = fc.oneof(fc.string({ unit: 'grapheme', minLength: 1 }), fc.constantFrom('__proto__', '7'));
  const entries = fc.array(fc.tuple(name, fc.uint8Array({ maxLength: 600, size: 'max' })));
  const property = fc.property(entries, (list) => {
    const files = new Map(list);
    const { bytes, hash } = makePack(files);
    const pack = Buffer.from(bytes);
    const text = pack.toString('latin1', 12, 12 + pack.readUInt32LE(8));
    t.regex(text, /^[ -~]+$/);
    const directory = JSON.parse(text);
    t.is(directory.hash, hash);
    t.is(Object.keys(directory.files).length, files.size);
    for (const [file, content] of files) {
      const [offset, length] = directory.files[file];
      t.is(offset % 4, 0);
      t.true(pack.subarray(offset, offset + length).equals(content));
    }
  });
  fc.assert(property, { seed: 1 });
});

test('the hash follows names and contents, not order', (t) => {
  const { hash } = packOf({ a: 'x', b: 'y' });
  t.is(packOf({ b: 'y', a: 'x' }).hash, hash);
  t.not(packOf({ a: 'x', c: 'y' }).hash, hash);
  t.not(packOf({ a: 'x', b: 'z' }).hash, hash);
  t.not(packOf({ a: 'xby' }).hash, hash);
});

test('a pack may fill its area, and one byte more is refused with the biggest files named', (t) => {
  const packWith = (bytes: number) => packOf({ a: 'four', big: 'x'.repeat(bytes) });
  const fittingBytes = PACK_CAPACITY_BYTES - (packWith(400_000).bytes.length - 400_000);
  t.is(packWith(fittingBytes).bytes.length, PACK_CAPACITY_BYTES);
  t.regex(faultOf(t, () => packWith(fittingBytes + 1)).message, /big \(\d+ bytes\), a \(4 bytes\)/);
});
