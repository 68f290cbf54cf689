import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { type Picture, toRgba } from '../../../host-sim/hardware/picture.ts';
import { Fault } from '../../base/fault.ts';
import { MAX_SQUARE_SIDE } from './limits.ts';

/** Pixels as four bytes each (red, green, blue, alpha), row by row. */
export interface RgbaImage {
  width: number;
  height: number;
  data: Uint8Array;
}

/** A pixel with less alpha than this is clear, and any other is opaque. */
export const LOWEST_OPAQUE_ALPHA = 128;

/** The largest PNG file that the tools read. */
export const MAX_PNG_MEGABYTES = 64;

const SIGNATURE = '\x89PNG\r\n\x1a\n';
const CHUNK_OVERHEAD_BYTES = 12;
/** By the header's colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];

/** What files named `.png` often really are, by how they begin. */
const IMPOSTORS: [RegExp, string][] = [
  [/^\xff\xd8\xff/, 'this is a JPEG, not a PNG; export it as PNG'],
  [/^GIF8/, 'this is a GIF, not a PNG; export it as PNG'],
  [/^BM/, 'this is a BMP, not a PNG; export it as PNG'],
  [/^RIFF.{4}WEBP/s, 'this is a WebP, not a PNG; export it as PNG'],
  [/^8BPS/, 'this is a Photoshop file, not a PNG; export it as PNG'],
  [/^.{4}\xe0\xa5/s, 'this is an Aseprite file, not a PNG; export it as a sprite sheet'],
  [/^version https:\/\/git-lfs/, 'this is a Git LFS pointer, not a PNG; run `git lfs pull`'],
];

/** Truncates 8-bit channels to RGB565. */
export function toRgb565(red: number, green: number, blue: number): number {
  return ((red & 0xf8) << 8) | ((green & 0xfc) << 3) | (blue >> 3);
}

/** Decodes any kind of PNG to 8-bit RGBA. Gamma is ignored. Bytes that are no PNG are a Fault. */
export function decodeRgba(png: Uint8Array): RgbaImage {
  const bytes = Buffer.from(png.buffer, png.byteOffset, png.length);
  const start = bytes.toString('latin1', 0, 32);
  if (!start.startsWith(SIGNATURE)) {
    const impostor = IMPOSTORS.find(([pattern]) => pattern.test(start));
    throw new Fault(impostor?.[1] ?? 'this is not a PNG; export it as PNG');
  }
  const chunks = essentialChunks(bytes);
  const [header] = chunks;
  const [width, height] = header.length >= 16 ? [header.readUInt32BE(8), header.readUInt32BE(12)] : [0, 0];
  if (width * height > MAX_SQUARE_SIDE ** 2) {
    throw new Fault(
      `the PNG is ${width}x${height}, and the limit is the area of ${MAX_SQUARE_SIDE}x${MAX_SQUARE_SIDE}; ` +
        'scale it down or split it',
    );
  }
  try {
    if (width * height === 0) throw Error('it has no size');
    checkInflatedSize(chunks, width, height);
    return { width, height, data: PNG.sync.read(Buffer.concat([bytes.subarray(0, 8), ...chunks])).data };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === 'ERR_BUFFER_TOO_LARGE' ? 'it holds more pixels than its size' : message;
    throw new Fault(`the PNG is damaged (${reason}); export it again`);
  }
}

const chunkType = (chunk: Buffer) => chunk.toString('latin1', 4, 8);

/** The chunks that make the pixels. Viewers forgive bad metadata and data after the end, and pngjs does not. */
function essentialChunks(png: Buffer): Buffer[] {
  const chunks: Buffer[] = [];
  for (let at = SIGNATURE.length; at + CHUNK_OVERHEAD_BYTES <= png.length;) {
    const chunk = png.subarray(at, (at += png.readUInt32BE(at) + CHUNK_OVERHEAD_BYTES));
    const type = chunkType(chunk);
    if (type === 'CgBI') throw new Fault("this is Apple's own form of PNG; export it as a standard PNG");
    if (/^([A-Z]|tRNS)/.test(type)) chunks.push(chunk);
    if (type === 'IEND') return chunks;
  }
  throw new Fault('the PNG is incomplete; copy or export it again');
}

/** pngjs inflates an interlaced image without a limit, and pads any image whose pixels end early. */
function checkInflatedSize(chunks: Buffer[], width: number, height: number): void {
  const [bitDepth, colourType] = chunks[0].subarray(16);
  const rowBytes = Math.ceil((width * (CHANNELS[colourType] ?? 0) * Math.min(bitDepth, 16)) / 8);
  const packed = chunks.filter((chunk) => chunkType(chunk) === 'IDAT').map((chunk) => chunk.subarray(8, -4));
  // Interlacing makes up to twice the rows, each with a filter byte and some padding.
  const maxOutputLength = (rowBytes + 4) * (height + 8);
  const { length } = inflateSync(Buffer.concat(packed), { maxOutputLength });
  if (length < (rowBytes + 1) * height) throw Error('its pixels end early');
}

/** Encodes an image, keeping its alpha. */
export function encodeRgba({ width, height, data }: RgbaImage): Uint8Array {
  const png = new PNG({ width, height });
  png.data.set(data);
  return PNG.sync.write(png);
}

/** A PNG's pixels truncated to RGB565. Alpha is dropped. */
export function decodePng(png: Uint8Array): Picture {
  const { width, height, data } = decodeRgba(png);
  const pixels = new Uint16Array(width * height);
  for (let index = 0; index < pixels.length; index++) {
    pixels[index] = toRgb565(data[index * 4], data[index * 4 + 1], data[index * 4 + 2]);
  }
  return { width, height, pixels };
}

/** An opaque PNG of `picture`. */
export function encodePng({ width, height, pixels }: Picture): Uint8Array {
  return encodeRgba({ width, height, data: new Uint8Array(toRgba(pixels).buffer) });
}
