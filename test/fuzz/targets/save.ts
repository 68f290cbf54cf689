// A slot's file, as it is and with its checksum put right. What reads must be what `JSON.parse` finds, and must write
// and read again unchanged. What does not read must be left alone, and said to be damaged, newer or too big.
import assert from 'node:assert/strict';
import { sealed } from '../../support/save-disk.ts';
import { makePack } from '../../../tools/uf2/pack.ts';
import { Device, SAVES } from '../rigs/device.ts';
import { repoFile, repoPaths, type Target } from '../engine/target.ts';

const BODY_OFFSET = 36;
const PACK = makePack(new Map()).bytes;
const PROBLEMS = ['damaged', 'newer', 'too-big'];

/** The data of a file that is plain JSON. */
function strictly(file: Buffer): string | undefined {
  try {
    return JSON.stringify(JSON.parse(file.toString()).data);
  } catch {
    return undefined;
  }
}

function reads(file: Buffer): boolean {
  const device = new Device(PACK, { [`${SAVES}/story`]: file });
  const read = device.attempt((runtime) => runtime.readSave('story'))!;
  const story = device.attempt((runtime) => runtime.readStory({ levels: ['meadow', 'cavern', 'cave'] }))!;
  assert.ok(story.ok || [...PROBLEMS, 'level-gone'].includes(story.problem), JSON.stringify(story));
  assert.deepEqual(device.disk.get(`${SAVES}/story`), { content: file }, 'reading changed the file');
  if (!read.ok) {
    assert.ok(PROBLEMS.includes(read.problem), read.message);
    return false;
  }
  assert.ok(sealed(file.subarray(BODY_OFFSET)).equals(file), 'a wrong checksum passed');
  const json = JSON.stringify(read.data);
  assert.ok(json !== undefined, 'it was read, and has no data');
  assert.equal(json, strictly(file) ?? json, 'the device and JSON.parse differ');
  const written = device.attempt((runtime) => runtime.writeSave('copy', read.data))!;
  assert.ok(written.ok || written.problem === 'too-big', JSON.stringify(written));
  const again = device.attempt((runtime) => runtime.readSave('copy'))!;
  if (written.ok) assert.equal(JSON.stringify(again.ok && again.data), json, 'it changed on the way back');
  return true;
}

export default {
  maxBytes: 2048,
  corpus: () =>
    repoPaths(['test/fixtures/stored'], /-v1\./)
      .map(repoFile)
      .filter((file) => /^{"picogame":1,"checksum":"\w+","version":1,/.test(file.toString())),
  run(input) {
    const isWhole = reads(input);
    const mended = sealed(input.subarray(BODY_OFFSET));
    return isWhole || (input.length > BODY_OFFSET && reads(mended));
  },
} satisfies Target;
