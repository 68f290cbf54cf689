// `readPal8`, from the pack and from littlefs, against the rules of docs/formats.md.
import assert from 'node:assert/strict';
import { Limit } from '../../../runtime/core/kernel/layout.ts';
import { MAX_SIDE_PIXELS } from '../../../tools/import/art/pal8.ts';
import { MAX_FRAMES } from '../../../tools/import/art/limits.ts';
import { Device } from '../rigs/device.ts';
import { repoFile, repoPaths, type Target } from '../engine/target.ts';

const HEADER_BYTES = 16;
const MAX_BYTES = 2048;

/** A sound file's width, height and frames. */
function reference(file: Buffer): number[] | undefined {
  if (file.length < HEADER_BYTES || file.toString('latin1', 0, 5) !== 'PAL8\x01') return undefined;
  const [width, height, frames, colors] = [6, 8, 10, 12].map((at) => file.readUInt16LE(at));
  const count = width * height * frames;
  const indices = file.subarray(HEADER_BYTES + 2 * colors).subarray(0, count);
  const fits =
    Math.max(width, height) <= Limit.Frame && frames <= MAX_FRAMES && width * frames <= MAX_SIDE_PIXELS;
  const isSound = fits && count > 0 && indices.length === count && indices.every((index) => index < colors);
  return isSound ? [width, height, frames] : undefined;
}

function read(device: Device): number[] | undefined {
  const size = device.attempt((runtime) => {
    const bitmap = runtime.readPal8('a.pal8');
    bitmap.dispose();
    return [bitmap.width, bitmap.height, bitmap.frames];
  });
  assert.ok(size || device.refusal.startsWith('a.pal8: '), `no name in "${device.refusal}"`);
  return size;
}

export default {
  maxBytes: MAX_BYTES,
  corpus: () =>
    repoPaths(['games', 'templates'], /\.pal8$/)
      .map(repoFile)
      .filter((file) => file.length <= MAX_BYTES),
  run(input) {
    const expected = reference(input);
    assert.deepEqual(read(Device.with({ 'a.pal8': input })), expected, 'from the pack');
    assert.deepEqual(read(Device.with({}, { 'a.pal8': ['a', input] })), expected, 'from littlefs');
    return expected !== undefined;
  },
} satisfies Target;
