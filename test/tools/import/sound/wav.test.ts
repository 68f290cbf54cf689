import { readFileSync } from 'node:fs';
import test from 'ava';
import fc from 'fast-check';
import { Fault } from '../../../../tools/base/fault.ts';
import { decodePgsnd, encodePgsnd, inspectPgsnd, wavToPgsnd } from '../../../../tools/import/sound/pgsnd.ts';
import { decodeWav, encodeWav } from '../../../../tools/import/sound/wav.ts';
import { faultOf } from '../../../support/setup.ts';
import { peakOf, sine, strengthAt } from '../../../support/signal.ts';

const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');

interface Form {
  tag?: number;
  channels?: number;
  bits?: number;
  blockBytes?: number;
  rateHz?: number;
  magic?: string;
  dataSize?: number;
  before?: Buffer;
}

/** A WAV file around some samples, given in hex or as bytes. */
function wav(data: string | Buffer, form: Form = {}): Buffer {
  const { tag = 1, channels = 1, bits = 16, rateHz = 8000, magic = 'RIFF', before = hex('') } = form;
  const { blockBytes = channels * Math.ceil(bits / 8) } = form;
  const samples = typeof data === 'string' ? hex(data) : data;
  const number = (value: number, bytes: number) => {
    const field = Buffer.alloc(bytes);
    field[magic === 'RIFX' ? 'writeUIntBE' : 'writeUIntLE'](value, 0, bytes);
    return field;
  };
  const size = form.dataSize ?? samples.length;
  return Buffer.concat([
    ...[
      Buffer.from(magic),
      number(Math.min(36 + before.length + size, 2 ** 32 - 1), 4),
      Buffer.from('WAVE'),
      before,
    ],
    ...[Buffer.from('fmt '), number(16, 4), number(tag, 2), number(channels, 2), number(rateHz, 4)],
    ...[number(0, 4), number(blockBytes, 2), number(bits, 2), Buffer.from('data'), number(size, 4), samples],
  ]);
}

const ds64 = Buffer.concat([Buffer.from('ds64'), hex('10000000 0000000000000000 0400000000000000')]);
const ima = { tag: 0x11, bits: 4, channels: 2, blockBytes: 16 };

/** Each form, and the 16-bit samples that it holds. */
const FORMS: Record<string, [Buffer, number[]]> = {
  '32-bit PCM': [wav('00000040 000000c0', { bits: 32 }), [16384, -16384]],
  '12-bit PCM': [wav('0040 00c0', { bits: 12 }), [16384, -16384]],
  '24 bits padded to 32': [wav('00000040 000000c0', { bits: 24, blockBytes: 4 }), [16384, -16384]],
  '64-bit float, with a NaN': [wav('000000000000e03f 000000000000f87f', { tag: 3, bits: 64 }), [16384, 0]],
  'A-law': [wav('d5 55 aa 2a', { tag: 6, bits: 8 }), [8, -8, 32256, -32256]],
  'mu-law': [wav('ff fe 80 00', { tag: 7, bits: 8 }), [0, 8, 32124, -32124]],
  'big-endian RIFX': [wav('400000 c00000', { magic: 'RIFX', bits: 24 }), [16384, -16384]],
  'RF64 with a trailer': [
    wav('0040 00c0 4c495354', { magic: 'RF64', before: ds64, dataSize: 2 ** 32 - 1 }),
    [16384, -16384],
  ],
  'four channels': [wav('0040 0000 0040 0000', { channels: 4 }), [8192]],
  'a size left at 0': [wav('0040', { dataSize: 0 }), [16384]],
  'a wrong block size': [wav('0040 0020', { blockBytes: 0 }), [16384, 8192]],
  'an odd chunk with no pad': [wav('0040', { before: Buffer.from('JUNK\x01\0\0\0x') }), [16384]],
  'stereo IMA ADPCM': [
    wav('e8030000 b80b0000 03000000 0300b000', ima),
    [2000, 2006, 2006, 2006, 2006, 2006, 2003, 2003, 2003],
  ],
  'Microsoft ADPCM': [wav('01 1000 c800 6400 1f', { tag: 2, bits: 4, blockBytes: 8 }), [100, 200, 316, 416]],
};

for (const [name, [file, expected]] of Object.entries(FORMS)) {
  test(`a WAV file is read: ${name}`, (t) => {
    const { samples, warnings } = decodeWav(file);
    t.deepEqual([Array.from(samples, (sample) => sample * 32768), warnings], [expected, []]);
  });
}

test('what cannot be read is refused by name, with what to do', (t) => {
  const refusals: [Uint8Array, RegExp][] = [
    [hex(''), /^it is not a WAV file; export it again/],
    [Buffer.from('ID3\x04'), /not a WAV file but MP3/],
    [wav('00', { tag: 0x55, bits: 0 }), /MP3, which cannot be read; export it again as WAV, 16-bit PCM/],
    [wav('00', { channels: 0 }), /it has 0 channels/],
    [wav('00', { rateHz: 0 }), /its rate is 0 Hz/],
    [wav('00').subarray(0, 38), /it is damaged: it has no samples/],
    [wav(Buffer.alloc(181_000), { bits: 8, rateHz: 1000 }), /it lasts 181 s, and the limit is 180 s; cut it/],
  ];
  for (const [file, message] of refusals) t.regex(faultOf(t, () => decodeWav(file)).message, message);
});

test('a damaged file of any form converts or is refused, and never crashes', (t) => {
  const forms = fc.constantFrom(...Object.values(FORMS).map(([file]) => file));
  const damage = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.nat(8))), { maxLength: 3 });
  const property = fc.property(forms, damage, fc.nat(12), (file, changes, cut) => {
    const bytes = Uint8Array.from(file.subarray(0, file.length - cut));
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    try {
      inspectPgsnd(wavToPgsnd(bytes).bytes);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
    }
  });
  t.notThrows(() => fc.assert(property, { seed: 1, numRuns: 1500 }));
});

test('a note above what the stored rate can hold is removed, not folded down', (t) => {
  const convert = (hertz: number) =>
    decodePgsnd(wavToPgsnd(encodeWav({ rateHz: 48000, samples: sine(hertz, 0.2, 48000) })).bytes).samples;
  t.true(peakOf(convert(15000).subarray(50, -50)) < 0.002);
  t.true(Math.abs(strengthAt(convert(5000), 5000, 22050) - 0.5) < 0.01);
});

test('a long sound is stored at half the rate, so that a minute fits the pack', (t) => {
  const minute = encodeWav({ rateHz: 22050, samples: new Float32Array(60 * 22050) });
  const { bytes } = wavToPgsnd(minute);
  t.deepEqual([inspectPgsnd(bytes), bytes.length], [{ rateHz: 11025, seconds: 60 }, 330_766]);
});

test('a loud start is kept from its first sample', (t) => {
  const samples = sine(1000, 0.01, 22050, 0.9);
  const decoded = decodePgsnd(encodePgsnd({ rateHz: 22050, samples })).samples;
  t.true(peakOf(decoded.map((sample, n) => sample - samples[n])) < 0.05);
});

test('the version 1 fixture still decodes to the samples that the format describes', (t) => {
  const { rateHz, samples } = decodePgsnd(
    readFileSync(new URL('../../../fixtures/stored/sound-v1.pgsnd', import.meta.url)),
  );
  t.is(rateHz, 11025);
  t.deepEqual(
    Array.from(samples, (sample) => sample * 32768),
    [-994, -910, -1067, -1046, -1144],
  );
});
