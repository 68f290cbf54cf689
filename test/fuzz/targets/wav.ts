// A WAV file: it is a Fault, or sound that survives being written again and converted for the board.
import assert from 'node:assert/strict';
import { decodePgsnd, wavToPgsnd } from '../../../tools/import/sound/pgsnd.ts';
import { decodeWav, encodeWav, toSixteenBits } from '../../../tools/import/sound/wav.ts';
import { repoFile, type Target, unlessFault } from '../engine/target.ts';

const SAMPLE_BYTES = 64;
const FORMS = [
  // The tag, channels, bytes in a block and bits in a sample.
  [1, 1, 2, 16],
  [1, 2, 2, 8],
  [1, 1, 3, 24],
  [3, 1, 4, 32],
  [3, 1, 8, 64],
  [6, 1, 1, 8],
  [7, 1, 1, 8],
  [0x11, 2, 16, 4],
];

function corpus(): Buffer[] {
  const sound = decodeWav(repoFile('games/quest/clank.wav'));
  const short = encodeWav({ ...sound, samples: sound.samples.subarray(0, SAMPLE_BYTES / 2) });
  const files = FORMS.map((fields) => {
    const file = Buffer.from(short);
    [20, 22, 32, 34].forEach((at, index) => file.writeUInt16LE(fields[index], at));
    return file;
  });
  const chunks = Buffer.from(`ds64\x10\0\0\0${'\0'.repeat(16)}fact\x04\0\0\0\x1e\0\0\0`, 'latin1');
  return [...files, Buffer.concat([Buffer.from('RF64\0\0\0\0WAVE'), chunks, short.subarray(12)])];
}

export default {
  maxBytes: 256,
  corpus,
  run(input) {
    const sound = unlessFault(() => decodeWav(input));
    if (!sound) return false;
    const { samples, rateHz } = sound;
    assert.ok(samples.every(Number.isFinite), 'a sample is not a number');
    const again = decodeWav(encodeWav(sound)).samples;
    assert.deepEqual(Int16Array.from(again, toSixteenBits), Int16Array.from(samples, toSixteenBits));
    const board = decodePgsnd(wavToPgsnd(input).bytes);
    const lateSamples = board.samples.length - (samples.length / rateHz) * board.rateHz;
    assert.ok(Math.abs(lateSamples) < 2, 'the converted sound has another length');
    return true;
  },
} satisfies Target;
