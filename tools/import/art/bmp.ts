import { BmpCompression, decode } from 'bmp-ts';
import { Fault } from '../../base/fault.ts';
import { MAX_SQUARE_SIDE } from './limits.ts';
import type { RgbaImage } from './png.ts';

const MAX_MEGAPIXELS = MAX_SQUARE_SIDE ** 2 / 1e6;
const HEADER_SIZE_AT = 14;
const BITS_AT = 28;
const COMPRESSION_AT = 30;
/** The oldest header that is read, which has no colour masks. */
const PLAIN_HEADER_BYTES = 40;

/** Decodes a Windows BMP. One that cannot be read is a Fault. */
export function decodeBmp(file: Uint8Array): RgbaImage {
  const bytes = Buffer.from(file);
  try {
    // An uncompressed picture's masks are to be ignored and may be zero, but bmp-ts would use them.
    if (bytes.readUInt32LE(COMPRESSION_AT) === BmpCompression.NONE && bytes[BITS_AT] > 8)
      bytes.writeUInt32LE(Math.min(bytes.readUInt32LE(HEADER_SIZE_AT), PLAIN_HEADER_BYTES), HEADER_SIZE_AT);
    const { width, height, data, bitPP } = decode(bytes, { toRGBA: true, maxResolutionInMP: MAX_MEGAPIXELS });
    // Only 16 and 32 bits have room for alpha. For the others bmp-ts leaves it at zero.
    if (bitPP !== 16 && bitPP !== 32) for (let at = 3; at < data.length; at += 4) data[at] = 0xff;
    return { width, height, data };
  } catch {
    throw new Fault('this BMP is damaged, too large or of a rare kind; export it as a small PNG');
  }
}
