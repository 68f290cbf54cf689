// Reads a ZIP's directory, and one entry at a time. fflate's reader is not used for this because it checks no CRC,
// tells nothing of links or encryption, and goes on inflating past the size that an entry declares.
import { crc32, inflateRawSync } from 'node:zlib';

/** A file, folder or link, as the directory describes it. */
export interface ZipEntry {
  name: string;
  sizeBytes: number;
  isLink: boolean;
  /** Throws if the content is not what the directory says. */
  unpack(): Uint8Array;
}

/** Signatures and offsets are those of PKWARE's APPNOTE, section 4.3. */
const enum Zip {
  Local = 0x04034b50,
  Central = 0x02014b50,
  Locator64 = 0x07064b50,
  EndBytes = 22,
  LocatorBytes = 20,
  /** In a 32-bit field: the value is in the Zip64 extra field. */
  Wide = 0xffffffff,
  Stored = 0,
  Deflated = 8,
  Encrypted = 1,
  /** The top four bits of a Unix mode. */
  LinkType = 0xa,
}

const END_SIGNATURE = 'PK\x05\x06';

/** The entries in order, each read only when it is asked for. A damaged archive throws an Error that says how. */
export function* zipEntries(bytes: Uint8Array): Generator<ZipEntry> {
  const zip = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const end = zip.length < Zip.EndBytes ? -1 : zip.lastIndexOf(END_SIGNATURE, -Zip.EndBytes, 'latin1');
  if (end < 0) throw Error(zip.toString('latin1', 0, 2) === 'PK' ? 'it is cut short' : 'it is not a ZIP');
  let [count, at] = [zip.readUInt16LE(end + 10), zip.readUInt32LE(end + 16)];
  if (end >= Zip.LocatorBytes && zip.readUInt32LE(end - Zip.LocatorBytes) === Zip.Locator64) {
    const end64 = read64(zip, end - Zip.LocatorBytes + 8);
    [count, at] = [read64(zip, end64 + 32), read64(zip, end64 + 48)];
  }
  for (; count > 0; count--) {
    if (zip.readUInt32LE(at) !== Zip.Central) throw Error('its directory is damaged');
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    const extraEnd = nameEnd + zip.readUInt16LE(at + 30);
    yield entryOf(zip, zip.subarray(at, nameEnd), zip.subarray(nameEnd, extraEnd));
    at = extraEnd + zip.readUInt16LE(at + 32);
  }
}

const read64 = (bytes: Buffer, at: number): number => Number(bytes.readBigUInt64LE(at));

function entryOf(zip: Buffer, head: Buffer, extra: Buffer): ZipEntry {
  let wideAt = 0;
  while (wideAt + 4 <= extra.length && extra.readUInt16LE(wideAt) !== 1)
    wideAt += 4 + extra.readUInt16LE(wideAt + 2);
  wideAt -= 4;
  const [sizeBytes, packedBytes, localAt] = [24, 20, 42]
    .map((offset) => head.readUInt32LE(offset))
    .map((value) => (value === Zip.Wide ? read64(extra, (wideAt += 8)) : value));
  const method = head.readUInt16LE(10);
  return {
    name: head.toString('utf8', 46),
    sizeBytes,
    isLink: head.readUInt32LE(38) >>> 28 === Zip.LinkType,
    unpack() {
      if (head.readUInt16LE(8) & Zip.Encrypted) throw Error('it has a password');
      if (method !== Zip.Stored && method !== Zip.Deflated) throw Error('it is not packed with Deflate');
      if (zip.readUInt32LE(localAt) !== Zip.Local) throw Error('it is not where the directory says');
      const start = localAt + 30 + zip.readUInt16LE(localAt + 26) + zip.readUInt16LE(localAt + 28);
      const packed = zip.subarray(start, start + packedBytes);
      const content =
        method === Zip.Stored ? packed : inflateRawSync(packed, { maxOutputLength: sizeBytes || 1 });
      if (content.length !== sizeBytes || crc32(content) !== head.readUInt32LE(16))
        throw Error('its checksum is wrong');
      return content;
    },
  };
}
