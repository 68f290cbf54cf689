import type { RgbaImage } from './png.ts';
import { Fault } from '../../base/fault.ts';

const FILE_HEADER_BYTES = 14;
const INFO_HEADER_BYTES = 40;
const MAX_SIDE_PIXELS = 4096;
const enum Compression {
  None = 0,
  BitFields = 3,
}
/** Red, green and blue, by bits a pixel. */
const USUAL_MASKS: Record<number, number[] | undefined> = {
  16: [0x7c00, 0x03e0, 0x001f],
  24: [0xff0000, 0xff00, 0xff],
  32: [0xff0000, 0xff00, 0xff],
};

/** The bits of `value` under `mask`, scaled to 0 to 255. With no mask it is 255. */
function channel(value: number, mask: number): number {
  return mask ? Math.round((((value & mask) >>> 0) * 255) / mask) : 255;
}

/** Decodes an uncompressed Windows BMP of any depth. Anything else is a Fault. */
export function decodeBmp(file: Uint8Array): RgbaImage {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  const damaged = new Fault('this BMP is damaged or cut short; export it again');
  const word = (at: number): number => {
    if (at + 4 > bytes.length) throw damaged;
    return bytes.readUInt32LE(at);
  };
  const [pixelsAt, headerBytes, width, signedHeight] = [word(10), word(14), word(18), word(22) | 0];
  const [bits, compression] = [word(26) >>> 16, word(30)];
  const hasFields = compression === Compression.BitFields;
  const isIndexed = [1, 2, 4, 8].includes(bits);
  if (headerBytes < INFO_HEADER_BYTES || (compression !== Compression.None && !hasFields)) {
    throw new Fault('this BMP is compressed, or of an old kind; export it as PNG');
  }
  const height = Math.abs(signedHeight);
  const stride = Math.ceil((width * bits) / 32) * 4;
  const isSound = [width, height].every((side) => side > 0 && side <= MAX_SIDE_PIXELS);
  if (!isSound || !(isIndexed || USUAL_MASKS[bits]) || pixelsAt + stride * height > bytes.length)
    throw damaged;

  const fieldsAt = FILE_HEADER_BYTES + INFO_HEADER_BYTES;
  const [red, green, blue] =
    hasFields && !isIndexed
      ? [0, 4, 8].map((at) => word(fieldsAt + at))
      : (USUAL_MASKS[bits] ?? USUAL_MASKS[24]!);
  const alpha = hasFields && headerBytes >= INFO_HEADER_BYTES + 16 ? word(fieldsAt + 12) : 0;
  const data = new Uint8Array(width * height * 4);
  for (let y = 0; y < height; y++) {
    const rowAt = pixelsAt + (signedHeight < 0 ? y : height - 1 - y) * stride;
    for (let x = 0; x < width; x++) {
      const at = rowAt + ((x * bits) >> 3);
      const index = (bytes[at] >> (8 - bits - ((x * bits) & 7))) & ((1 << bits) - 1);
      const value = isIndexed
        ? word(FILE_HEADER_BYTES + headerBytes + 4 * index)
        : bytes.readUIntLE(at, bits / 8);
      data.set(
        [red, green, blue, alpha].map((mask) => channel(value, mask)),
        (y * width + x) * 4,
      );
    }
  }
  return { width, height, data };
}
