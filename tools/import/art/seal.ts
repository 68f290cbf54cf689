// A picture that a command makes of a game carries its own digest in a comment. So it can be told from a maker's art,
// even from art that was painted over it in a program that keeps comments.
import { crc32 } from 'node:zlib';
import { sha256 } from '../../base/sha256.ts';

/** Where a format takes a comment: before its last `endBytes`. */
interface Format {
  endBytes: number;
  comment(text: string): Buffer;
}

const PNG: Format = {
  endBytes: 12,
  comment(text) {
    const chunk = Buffer.from(`sizetEXtSoftware\0${text}crc.`);
    chunk.writeUInt32BE(chunk.length - 12);
    chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
    return chunk;
  },
};

const GIF: Format = {
  endBytes: 1,
  comment: (text) => Buffer.from([0x21, 0xfe, text.length, ...Buffer.from(text), 0]),
};

const formatOf = (file: Uint8Array): Format => (file[0] === 'G'.charCodeAt(0) ? GIF : PNG);
const sealOf = (file: Uint8Array): Buffer => formatOf(file).comment(`picogame-ts ${sha256(file)}`);

/** A PNG or a GIF, with its seal. */
export function sealed(file: Uint8Array): Buffer {
  const at = file.length - formatOf(file).endBytes;
  return Buffer.concat([file.subarray(0, at), sealOf(file), file.subarray(at)]);
}

/** Whether a file is just as `sealed` gave it. */
export function isSealed(file: Buffer): boolean {
  const end = file.length - formatOf(file).endBytes;
  const start = end - sealOf(file).length;
  return start > 0 && sealed(Buffer.concat([file.subarray(0, start), file.subarray(end)])).equals(file);
}
