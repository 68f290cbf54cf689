import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import jpegCodec from '@jsquash/jpeg/codec/dec/mozjpeg_dec.js';
import webpCodec from '@jsquash/webp/codec/dec/webp_dec.js';
import { Fault } from '../../base/fault.ts';
import { decodeRgba, type RgbaImage } from './png.ts';

/** Takes a camera's photograph, and is little enough that a wrong header cannot exhaust memory. */
const MAX_MEGAPIXELS = 25;

interface Codec {
  factory: unknown;
  wasm: string;
  /** The width and height that the header declares. It may read past the end of a damaged file. */
  sizeOf(bytes: Buffer): number[];
  /** What `decode` takes after the bytes. */
  options: unknown[];
  compiled?: WebAssembly.Module;
}

const CODECS: Record<string, Codec> = {
  // Its option turns a photograph the way that its Exif data says.
  JPEG: {
    factory: jpegCodec,
    wasm: '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm',
    sizeOf: jpegSize,
    options: [true],
  },
  WebP: { factory: webpCodec, wasm: '@jsquash/webp/codec/dec/webp_dec.wasm', sizeOf: webpSize, options: [] },
};

/** Decodes a PNG, a WebP or a JPEG, whatever its file is called. Anything else is a Fault. */
export function decodeImage(content: Uint8Array): RgbaImage {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  const start = bytes.toString('latin1', 0, 32);
  if (start.startsWith('\xff\xd8\xff')) return decodeWith('JPEG', bytes);
  if (/^RIFF.{4}WEBP/s.test(start)) return decodeWith('WebP', bytes);
  if (start.startsWith('\x89PNG') || start.startsWith('version https://git-lfs')) return decodeRgba(bytes);
  throw new Fault('this is not a PNG, a WebP or a JPEG; export it as one of them');
}

function decodeWith(format: string, bytes: Buffer): RgbaImage {
  const codec = CODECS[format];
  const { decode } = instantiate(codec);
  try {
    const [width, height] = codec.sizeOf(bytes);
    if (width * height > MAX_MEGAPIXELS * 1e6) {
      throw new Fault(
        `the ${format} is ${width}x${height}, and the limit is ${MAX_MEGAPIXELS} megapixels; scale it down`,
      );
    }
    const image = decode(bytes, ...codec.options);
    return { width: image.width, height: image.height, data: new Uint8Array(image.data.buffer) };
  } catch (error) {
    if (error instanceof Fault) throw error;
    const kind = format === 'JPEG' ? 'in CMYK' : 'animated';
    throw new Fault(`the ${format} is damaged, or ${kind}; export it again as a plain picture`);
  }
}

/**
 * The packages' own entry points fetch their WebAssembly and are asynchronous. A decoder that has met a damaged file
 * cannot be trusted again, so each picture gets a new one.
 */
function instantiate(codec: Codec): { decode(bytes: Uint8Array, ...options: unknown[]): RgbaImage } {
  const compiled = (codec.compiled ??= new WebAssembly.Module(
    readFileSync(createRequire(import.meta.url).resolve(codec.wasm)),
  ));
  const decoder = {
    noInitialRun: true,
    print() {},
    printErr() {},
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) {
      const instance = new WebAssembly.Instance(compiled, imports);
      receive(instance);
      return instance.exports;
    },
  };
  (codec.factory as (decoder: object) => unknown)(decoder);
  return decoder as never;
}

/** From the first start-of-frame segment: markers C0 to CF, less C4, C8 and CC. */
function jpegSize(bytes: Buffer): number[] {
  for (let at = 2; ; at += 2 + bytes.readUInt16BE(at + 2)) {
    while (bytes.readUInt8(at) !== 0xff || bytes[at + 1] === 0xff || bytes[at + 1] === 0) at++;
    const marker = bytes[at + 1];
    if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker))
      return [bytes.readUInt16BE(at + 7), bytes.readUInt16BE(at + 5)];
  }
}

/** From the first chunk, which is extended, lossless or lossy (RFC 9649). */
function webpSize(bytes: Buffer): number[] {
  const kind = bytes.toString('latin1', 12, 16);
  if (kind === 'VP8X') return [24, 27].map((at) => bytes.readUIntLE(at, 3) + 1);
  if (kind === 'VP8L') return [0, 14].map((shift) => ((bytes.readUInt32LE(21) >> shift) & 0x3fff) + 1);
  return [26, 28].map((at) => bytes.readUInt16LE(at) & 0x3fff);
}
