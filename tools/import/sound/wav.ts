import { Fault } from '../../base/fault.ts';
import { codingFor, type WavFormat } from './wav-codings.ts';

/** Sound in one channel, each sample from -1 to 1. */
export interface Audio {
  rateHz: number;
  samples: Float32Array;
}

/** A WAV file's sound, and what was odd about the file. */
export interface DecodedWav extends Audio {
  warnings: string[];
}

/** More than the pack can hold at the lowest rate. */
const MAX_SECONDS = 180;

const MAX_FRAMES = MAX_SECONDS * 96_000;
const MAX_CHANNELS = 32;
const MIN_RATE_HZ = 1000;
const MAX_RATE_HZ = 384_000;
const EXTENSIBLE_TAG = 0xfffe;
const EXPORT_AGAIN = 'export it again as WAV, 16-bit PCM';

const OTHER_FILES: [start: RegExp, name: string][] = [
  [/^FORM.{4}AIF/s, 'AIFF'],
  [/^OggS/, 'Ogg'],
  [/^fLaC/, 'FLAC'],
  [/^MThd/, 'MIDI'],
  [/^.{4}ftyp/s, 'MP4'],
  [/^ID3|^\xff[\xe0-\xff]/, 'MP3'],
];

const TAG_NAMES: Record<number, string> = {
  0x01: 'PCM',
  0x02: 'Microsoft ADPCM',
  0x03: 'floating point',
  0x11: 'IMA ADPCM',
  0x31: 'GSM',
  0x50: 'MPEG',
  0x55: 'MP3',
};

const textAt = (bytes: Uint8Array, at: number, length: number) =>
  String.fromCharCode(...bytes.subarray(at, at + length));

/** Reads a WAV file, averaging its channels. One that cannot be read is a Fault. */
export function decodeWav(bytes: Uint8Array): DecodedWav {
  const start = textAt(bytes, 0, 12);
  if (!/^(RIF[FX]|RF64|BW64).{4}WAVE$/s.test(start)) {
    const other = OTHER_FILES.find(([pattern]) => pattern.test(start));
    throw new Fault(`it is not a WAV file${other ? ` but ${other[1]}` : ''}; ${EXPORT_AGAIN}`);
  }
  const littleEndian = !start.startsWith('RIFX');
  const { chunks, cutShort } = readChunks(bytes, littleEndian);
  const [header, data, fact] = ['fmt ', 'data', 'fact'].map((id) => chunks.get(id));
  if (!header || header.byteLength < 16 || !data) {
    throw new Fault(`it is damaged: it has no ${header && !data ? 'samples' : 'format'}; ${EXPORT_AGAIN}`);
  }
  const format = readFormat(header, littleEndian);
  const coding = codingFor(format);
  if (!coding) {
    const name = TAG_NAMES[format.tag] ?? `format 0x${format.tag.toString(16)}`;
    throw new Fault(`its samples are ${format.bits}-bit ${name}, which cannot be read; ${EXPORT_AGAIN}`);
  }

  const { blockBytes } = coding;
  const blockFrames = coding.framesIn(blockBytes);
  const wholeBlocks = Math.floor(data.byteLength / blockBytes);
  const lastFrames = coding.framesIn(data.byteLength % blockBytes);
  let frames = wholeBlocks * blockFrames + lastFrames;
  const seconds = frames / format.rateHz;
  if (seconds > MAX_SECONDS || frames > MAX_FRAMES) {
    const most = Math.floor(Math.min(MAX_SECONDS, MAX_FRAMES / format.rateHz));
    throw new Fault(`it lasts ${Math.ceil(seconds)} s, and the limit is ${most} s; cut it to a shorter loop`);
  }
  const samples = new Float32Array(frames);
  for (let block = 0; block < wholeBlocks; block++) {
    coding.addBlock(data, block * blockBytes, blockFrames, samples, block * blockFrames);
  }
  if (lastFrames) coding.addBlock(data, wholeBlocks * blockBytes, lastFrames, samples, frames - lastFrames);
  for (let n = 0; n < frames; n++) samples[n] /= format.channels;

  // ADPCM pads its last block, which would be a gap in a loop. `fact` has the true length.
  const stated = fact && fact.byteLength >= 4 ? fact.getUint32(0, littleEndian) : frames;
  if (stated < frames && stated > frames - blockFrames) frames = stated;

  const warnings = [];
  if (!frames) warnings.push('it has no samples, so it plays as silence; export it again');
  else if (cutShort) warnings.push(`it is cut short after ${frames} samples; copy or export it again`);
  return { rateHz: format.rateHz, samples: samples.subarray(0, frames), warnings };
}

/** The first chunk of each id, and whether the file ends before its samples do. */
function readChunks(bytes: Uint8Array, littleEndian: boolean) {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks = new Map<string, DataView>();
  const isChunkAt = (at: number) => /^[ -~]{4}$/.test(textAt(bytes, at, 4));
  let cutShort = false;
  for (let at = 12; at + 8 <= bytes.length && isChunkAt(at);) {
    const id = textAt(bytes, at, 4);
    let size = file.getUint32(at + 4, littleEndian);
    at += 8;
    const left = bytes.length - at;
    if (id === 'data' && !chunks.has(id)) {
      const sizes = chunks.get('ds64');
      if (sizes && sizes.byteLength >= 16 && size === 0xffffffff) size = sizes.getUint32(8, true);
      // A program that writes to a pipe cannot go back to fill in the size, and leaves a huge one or 0.
      if (size >= 0x7fff0000 || (size === 0 && file.getUint32(4, littleEndian) <= at)) size = left;
      cutShort = size > left;
    }
    if (/fmt |data|fact|ds64/.test(id) && !chunks.has(id)) {
      chunks.set(id, new DataView(bytes.buffer, bytes.byteOffset + at, Math.min(size, left)));
    }
    at += size;
    // An odd chunk is followed by a pad byte, which some writers forget.
    if (size % 2 && (bytes[at] === 0 || !isChunkAt(at))) at++;
  }
  return { chunks, cutShort };
}

function readFormat(header: DataView, littleEndian: boolean): WavFormat {
  const half = (at: number) => header.getUint16(at, littleEndian);
  const channels = half(2);
  const rateHz = header.getUint32(4, littleEndian);
  if (channels < 1 || channels > MAX_CHANNELS) {
    throw new Fault(`it has ${channels} channels, and must have 1 to ${MAX_CHANNELS}; ${EXPORT_AGAIN}`);
  }
  if (rateHz < MIN_RATE_HZ || rateHz > MAX_RATE_HZ) {
    throw new Fault(
      `its rate is ${rateHz} Hz, and must be ${MIN_RATE_HZ} to ${MAX_RATE_HZ}; ${EXPORT_AGAIN}`,
    );
  }
  // The extensible form keeps the real tag at the start of a GUID.
  const tag = half(0) === EXTENSIBLE_TAG && header.byteLength >= 26 ? half(24) : half(0);
  return { tag, channels, rateHz, blockBytes: half(12), bits: half(14), littleEndian };
}

/** A mono 16-bit PCM WAV file. */
export function encodeWav({ rateHz, samples }: Audio): Uint8Array {
  const file = Buffer.alloc(44 + 2 * samples.length);
  file.write('RIFF....WAVEfmt ', 'latin1');
  file.writeUInt32LE(file.length - 8, 4);
  [16, 0x00010001, rateHz, 2 * rateHz, 0x00100002].forEach((word, n) => file.writeUInt32LE(word, 16 + 4 * n));
  file.write('data', 36, 'latin1');
  file.writeUInt32LE(2 * samples.length, 40);
  samples.forEach((sample, n) => file.writeInt16LE(toSixteenBits(sample), 44 + 2 * n));
  return file;
}

/** A sample from -1 to 1 as a signed 16-bit one, clipped. */
export function toSixteenBits(sample: number): number {
  return Math.max(-32768, Math.min(32767, Math.round(sample * 32768)));
}
