import { unzipSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import { Fault } from '../../base/fault.ts';
import type { JsonObject } from '../../base/json-file.ts';
import { badValue, list, text, toNumber, whole } from './fields.ts';
import { MAX_COORDINATE, type Allowance } from './limits.ts';

/** A rectangle of a tile layer, in cells. Each gid has its flip bits. */
export interface Chunk {
  column: number;
  row: number;
  columns: number;
  gids: Uint32Array;
}

const GID_BYTES = 4;
/** Larger than any layer, and than the window of any usual level of compression. */
const MAX_ZSTD_WINDOW_BYTES = 2 ** 25;

/** A tile layer's cells, in any encoding. A finite map's layer is one chunk. */
export function readChunks(layer: JsonObject, infinite: boolean, cells: Allowance): Chunk[] {
  const isEmpty =
    infinite && !(typeof layer.data === 'string' ? layer.data.trim() : (layer.data as [])?.length);
  return (layer.chunks || isEmpty ? list(layer, 'chunks') : [layer]).map((chunk) => {
    const [column, row] = ['x', 'y'].map((key) => whole(chunk, key, -MAX_COORDINATE, MAX_COORDINATE, 0));
    const [columns, rows] = ['width', 'height'].map((key) => whole(chunk, key, 0, MAX_COORDINATE));
    cells.spend(columns * rows);
    return { column, row, columns, gids: decodeGids(chunk.data, layer, columns * rows) };
  });
}

function decodeGids(data: unknown, layer: JsonObject, count: number): Uint32Array {
  const checkCount = (found: number): void => {
    if (found === count) return;
    const amount = found > count ? 'more than' : `${Math.floor(found)} of`;
    throw new Fault(
      `its data has ${amount} the ${count} cells that its size needs; save the map again from Tiled`,
    );
  };
  if (typeof data === 'string' && layer.encoding === 'base64') {
    const bytes = unpack(Buffer.from(data, 'base64'), text(layer, 'compression'), count * GID_BYTES);
    checkCount(bytes.length / GID_BYTES);
    return new Uint32Array(count).map((_, index) => bytes.readUInt32LE(index * GID_BYTES));
  }
  const values =
    typeof data === 'string' && layer.encoding === 'csv' ? data.trim().split(',', count + 2) : data;
  if (!Array.isArray(values)) throw badValue('data', data, 'a list of tiles, CSV or base64');
  if (values.at(-1) === '') values.pop();
  checkCount(values.length);
  return new Uint32Array(count).map((_, index) => {
    const gid = toNumber(values[index]);
    // Some exporters write gids with the top flip bit as negative numbers.
    if (gid === gid >>> 0 || gid === (gid | 0)) return gid;
    throw badValue(`cell ${index + 1}`, values[index], 'a tile number');
  });
}

function unpack(packed: Buffer, compression: string, expectedBytes: number): Buffer {
  if (!compression) return packed;
  if (!['zlib', 'gzip', 'zstd'].includes(compression)) {
    throw badValue('compression', compression, 'zlib, gzip or zstd');
  }
  try {
    if (compression === 'zstd') return unpackZstd(packed, expectedBytes);
    return unzipSync(packed, { maxOutputLength: expectedBytes + 1 });
  } catch (error) {
    const reason =
      error instanceof RangeError ? 'it unpacks to more than its size' : (error as Error).message;
    throw new Fault(`its ${compression} data is damaged (${reason}); save the map again from Tiled`);
  }
}

function unpackZstd(packed: Buffer, expectedBytes: number): Buffer {
  if (zstdWindowBytes(packed) > MAX_ZSTD_WINDOW_BYTES) throw new RangeError();
  const blocks: Uint8Array[] = [];
  let length = 0;
  new Decompress((block) => {
    if ((length += block.length) > expectedBytes) throw new RangeError();
    blocks.push(block);
  }).push(packed, true);
  return Buffer.concat(blocks);
}

/** What the decoder will allocate on the header's word alone: RFC 8878, section 3.1.1.1. */
function zstdWindowBytes(packed: Buffer): number {
  const descriptor = packed[4];
  if (!(descriptor & 0x20)) return 2 ** (10 + (packed[5] >> 3));
  const sizeAt = 5 + [0, 1, 2, 4][descriptor & 3];
  return packed
    .subarray(sizeAt, sizeAt + (1 << (descriptor >> 6)))
    .reduceRight((size, byte) => size * 256 + byte, 0);
}
