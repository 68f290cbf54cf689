import { ADPCM_STEPS, decodeAdpcm } from '../../../host-sim/reference-kernel/adpcm.ts';
import { clamp } from '../../../runtime/core/math/clamp.ts';

/** What a WAV file's `fmt ` chunk says. */
export interface WavFormat {
  tag: number;
  channels: number;
  rateHz: number;
  blockBytes: number;
  bits: number;
  littleEndian: boolean;
}

/** One way of storing samples. */
export interface Coding {
  /** The bytes of a block: a frame, unless the coding is ADPCM. */
  blockBytes: number;
  /** How many frames a block of that length holds. The last block may be short. */
  framesIn(bytes: number): number;
  /** Adds every channel of a block's `frames` frames, each from -1 to 1, to `sums` from `first` on. */
  addBlock(data: DataView, at: number, frames: number, sums: Float32Array, first: number): void;
}

const enum Tag {
  Pcm = 1,
  MicrosoftAdpcm = 2,
  Float = 3,
  ALaw = 6,
  MuLaw = 7,
  ImaAdpcm = 0x11,
}

type ReadSample = (data: DataView, at: number, littleEndian: boolean) => number;

const finite = (sample: number) => (Number.isFinite(sample) ? clamp(sample, -1e6, 1e6) : 0);

/** By tag, then by bytes a sample. Samples with spare bits fill their bytes from the top. */
const READERS: Record<number, Record<number, ReadSample>> = {
  [Tag.Pcm]: {
    1: (data, at) => (data.getUint8(at) - 128) / 2 ** 7,
    2: (data, at, little) => data.getInt16(at, little) / 2 ** 15,
    3: (data, at, little) => data.getInt16(little ? at + 1 : at, little) / 2 ** 15,
    4: (data, at, little) => data.getInt32(at, little) / 2 ** 31,
  },
  [Tag.Float]: {
    4: (data, at, little) => finite(data.getFloat32(at, little)),
    8: (data, at, little) => finite(data.getFloat64(at, little)),
  },
  // Both laws are ITU-T G.711: a sign, a three-bit exponent and a four-bit mantissa.
  [Tag.ALaw]: {
    1(data, at) {
      const code = data.getUint8(at) ^ 0x55;
      const exponent = (code >> 4) & 7;
      const mantissa = ((code & 15) << 4) + 8;
      return (exponent ? (mantissa + 256) << (exponent - 1) : mantissa) / (code & 128 ? 32768 : -32768);
    },
  },
  [Tag.MuLaw]: {
    1(data, at) {
      const code = ~data.getUint8(at);
      return (((((code & 15) << 3) + 132) << ((code >> 4) & 7)) - 132) / (code & 128 ? -32768 : 32768);
    },
  },
};

function plainCoding({ tag, channels, bits, blockBytes, littleEndian }: WavFormat): Coding | undefined {
  // Some writers get the block size wrong, and some pad 24 bits to 32 without saying so elsewhere.
  const tight = Math.ceil(bits / 8);
  const sampleBytes = tight === 3 && blockBytes === 4 * channels ? 4 : tight;
  const read = READERS[tag]?.[sampleBytes];
  if (!read) return undefined;
  return {
    blockBytes: sampleBytes * channels,
    framesIn: (bytes) => Math.floor(bytes / (sampleBytes * channels)),
    addBlock(data, at, _frames, sums, first) {
      let sum = 0;
      for (let n = 0; n < channels; n++) sum += read(data, at + n * sampleBytes, littleEndian);
      sums[first] += sum;
    },
  };
}

/** Each channel has a four-byte head with its first sample; then they take turns, eight codes at a time. */
function imaCoding({ channels, blockBytes }: WavFormat): Coding {
  const turnBytes = 4 * channels;
  return {
    blockBytes,
    framesIn: (bytes) => Math.max(0, Math.floor(bytes / turnBytes) * 8 - 7),
    addBlock(data, at, frames, sums, first) {
      for (let channel = 0; channel < channels; channel++) {
        const head = at + 4 * channel;
        const state = {
          predictor: data.getInt16(head, true),
          stepIndex: Math.min(data.getUint8(head + 2), ADPCM_STEPS.length - 1),
        };
        sums[first] += state.predictor / 32768;
        for (let n = 0; n < frames - 1; n++) {
          const byte = data.getUint8(head + turnBytes * (1 + (n >> 3)) + ((n & 7) >> 1));
          sums[first + 1 + n] += decodeAdpcm(state, n & 1 ? byte >> 4 : byte & 15) / 32768;
        }
      }
    },
  };
}

const MICROSOFT_WEIGHTS = [256, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232];
const MICROSOFT_ADAPTATION = [230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230];

/** Each channel has a predictor, a step and two samples in the head; then the codes alternate. */
function microsoftCoding({ channels, blockBytes }: WavFormat): Coding {
  const headBytes = 7 * channels;
  return {
    blockBytes,
    framesIn: (bytes) => (bytes < headBytes ? 0 : 2 + Math.floor(((bytes - headBytes) * 2) / channels)),
    addBlock(data, at, frames, sums, first) {
      for (let channel = 0; channel < channels; channel++) {
        const field = (index: number) => data.getInt16(at + channels * (1 + 2 * index) + 2 * channel, true);
        const weights = 2 * Math.min(data.getUint8(at + channel), 6);
        let [step, last, older] = [field(0), field(1), field(2)];
        sums[first] += older / 32768;
        sums[first + 1] += last / 32768;
        for (let n = 2; n < frames; n++) {
          const place = (n - 2) * channels + channel;
          const code = (data.getUint8(at + headBytes + (place >> 1)) >> (place & 1 ? 0 : 4)) & 15;
          const guess = (last * MICROSOFT_WEIGHTS[weights] + older * MICROSOFT_WEIGHTS[weights + 1]) >> 8;
          older = last;
          last = clamp(guess + ((code << 28) >> 28) * step, -32768, 32767);
          step = clamp((MICROSOFT_ADAPTATION[code] * step) >> 8, 16, 1 << 20);
          sums[first + n] += last / 32768;
        }
      }
    },
  };
}

/** How to read samples of that format, or undefined if it is not known. */
export function codingFor(format: WavFormat): Coding | undefined {
  const adpcm = { [Tag.ImaAdpcm]: imaCoding, [Tag.MicrosoftAdpcm]: microsoftCoding }[format.tag];
  if (!adpcm) return plainCoding(format);
  return format.bits === 4 && format.blockBytes >= 8 * format.channels ? adpcm(format) : undefined;
}
