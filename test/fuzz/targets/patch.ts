// A `.patch`, as the device reads it, against the rules of docs/formats.md; and that `patchOf` makes what it is asked to.
import assert from 'node:assert/strict';
import { patchOf } from '../../../tools/device/patch.ts';
import { Device } from '../rigs/device.ts';
import { repoFile, type Target } from '../engine/target.ts';

const PACKED = repoFile('games/quest/game.json').subarray(0, 9000);
const MOST_TABLE_BYTES = 4096;

/** The file that a sound patch describes. */
function reference(patch: Buffer): Buffer | undefined {
  if (patch.length < 8 || patch.readInt32LE(0) !== 1) return undefined;
  const tableBytes = 4 * patch.readInt32LE(4);
  if (tableBytes < 20 || tableBytes % 12 !== 8 || tableBytes > Math.min(patch.length, MOST_TABLE_BYTES))
    return undefined;
  const pieces: Buffer[] = [];
  for (let at = 8, start = 0; at < tableBytes; at += 12) {
    const [end, shift, isPacked] = [0, 4, 8].map((field) => patch.readInt32LE(at + field));
    const source = isPacked ? PACKED : patch;
    if (end <= start || start + shift < 0 || end + shift > source.length) return undefined;
    pieces.push(source.subarray(start + shift, end + shift));
    start = end;
  }
  return Buffer.concat(pieces);
}

function read(patch: Uint8Array): Buffer | undefined {
  const device = Device.with({ a: PACKED }, { a: ['a.patch', patch] });
  const bytes = device.attempt((runtime) => runtime.readBytes('a'));
  return bytes && Buffer.from(bytes);
}

/** The packed file, with the bytes put in at a place, and over a length, that they decide. */
function edited(bytes: Buffer): Buffer {
  const sum = bytes.reduce((total, byte) => total * 31 + byte, 0) % PACKED.length || 0;
  return Buffer.concat([PACKED.subarray(0, sum), bytes, PACKED.subarray(sum + (sum % 300))]);
}

export default {
  maxBytes: 256,
  corpus: () =>
    ['', '"a": 1,', '####'].map((text) => Buffer.from(patchOf(edited(Buffer.from(text)), PACKED)!)),
  run(input) {
    const content = edited(input);
    const made = patchOf(content, PACKED);
    assert.ok(!made || read(made)?.equals(content), 'the patch does not make its file');

    const [found, expected] = [read(input), reference(input)];
    // The arena cannot hold more.
    if (expected && expected.length > 50_000) return false;
    assert.equal(found !== undefined, expected !== undefined, found ? 'it passed' : 'it was refused');
    assert.ok(!found || found.equals(expected!), 'the patched file is wrong');
    return found !== undefined;
  },
} satisfies Target;
