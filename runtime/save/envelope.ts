// A slot's file, as docs/saves.md specifies it. Its bytes are handled in the arena, which can be full without harm.
import { config } from '../core/board/wrapper.ts';
import { sourceAt } from '../core/files/byte-source.ts';
import { Byte, JsonError } from '../core/files/json-tokens.ts';
import { readAt, readJson, skipValue } from '../core/files/json.ts';
import { bytes, bytesAt } from '../core/kernel/arena.ts';
import { free, tryAllocate, utf8 } from '../core/kernel/heap.ts';
import { FullError } from '../core/kernel/pool.ts';
import { readInto, replaceFile } from './folder.ts';
import { jsonPieces, notJson } from './json-pieces.ts';
import { type KindEntry, restoreKinds } from './kinds.ts';
import { damaged, newer, type ReadResult, tooBig, type WriteResult } from './result.ts';

const enum Envelope {
  Format = 1,
  ChecksumOffset = 26,
  /** The checksum covers all from here on. */
  BodyOffset = 36,
  /** Reaches past the longest version. */
  HeadBytes = 60,
}

/** Sums stay below 2^27, past which JerryScript allocates each number. */
const enum Sum {
  Modulus = 65521,
}

/** Bytes of heap. `skipValue` counts an object or a list as three values. */
const enum Weight {
  Value = 8,
  Quote = 8,
  List = 24,
  /** A fraction is a cell of its own, and such cells break up the room that a growing list needs. */
  Dot = 8,
}

/** Adler-32 over 16-bit units, which halves the steps. An odd size must be followed by a zero. */
function checksumOf(offset: number, sizeBytes: number): string {
  const count = (sizeBytes - Envelope.BodyOffset + 1) >> 1;
  const units = new Uint16Array(bytes.buffer, offset + Envelope.BodyOffset, count);
  let low = 1;
  let high = 0;
  for (let i = 0; i < count;) {
    // Both sums are reduced once in a run, as late as they can be.
    for (const end = Math.min(count, i + 60); i < end;) high += low += units[i++];
    low %= Sum.Modulus;
    high %= Sum.Modulus;
  }
  return (0x10000 + high).toString(16).slice(1) + (0x10000 + low).toString(16).slice(1);
}

/** Whether a file's text and the strings in it are within the limit. */
function fits(sizeBytes: number): boolean {
  return sizeBytes * 2 <= config.saveLimitBytes;
}

/** Lends `use` a block of the arena with a zero after it. A lack of room, there or in the heap, is a failure. */
function withBlock<Result>(sizeBytes: number, use: (offset: number) => Result): Result {
  const offset = fits(sizeBytes) && tryAllocate(sizeBytes + 1);
  if (!offset) throw tooBig();
  try {
    return use(offset);
  } catch (error) {
    throw error instanceof FullError ? tooBig() : error;
  } finally {
    free(offset);
  }
}

/** Whether a text is JSON. It throws if that weighs more than a save may. */
function checkJson(offset: number, sizeBytes: number): boolean {
  let values;
  try {
    values = readAt(sourceAt(offset, sizeBytes), 0, 'a save', skipValue);
  } catch (error) {
    if (error instanceof JsonError) return false;
    throw error;
  }
  // The text, and its strings again.
  let heapBytes = sizeBytes * 2 + values * Weight.Value;
  for (let at = offset, end = offset + sizeBytes; at < end; at++) {
    const byte = bytes[at];
    if (byte === Byte.Quote) heapBytes += Weight.Quote;
    else if (byte === Byte.Dot) heapBytes += Weight.Dot;
    else if (byte === Byte.OpenList) heapBytes += Weight.List;
  }
  if (heapBytes > config.saveLimitBytes) throw tooBig();
  return true;
}

/** What the first bytes of a file say. It throws unless they are those of a save of this format. */
function headIn(start: Uint8Array): { checksum: string; version: number } {
  // The decoder trusts its input, and these bytes may be anything.
  const head = /^{"picogame":(\d+),("checksum":"(\w{8})","version":(\d+),)?/.exec(
    String.fromCharCode.apply(0, start as unknown as number[]),
  );
  if (head && +head[1] > Envelope.Format) throw newer();
  if (!head || !head[2] || head[1] !== `${Envelope.Format}`) throw damaged();
  return { checksum: head[3], version: +head[4] };
}

/**
 * Reads a file that exists, or throws a failure. With `peek`, it gives no data, and stops at the head if that
 * is of a version that the game knows.
 */
export function readEnvelope<Data>(path: string, version: number, peek?: boolean): ReadResult<Data> {
  const sizeBytes = require('fs').stat(path).size;
  if (peek || !fits(sizeBytes)) {
    const start = new Uint8Array(Envelope.HeadBytes);
    readInto(path, start, 0, Envelope.HeadBytes);
    const head = headIn(start);
    if (peek && head.version <= version) return { ok: true, data: undefined as Data, version: head.version };
  }
  return withBlock(sizeBytes, (offset) => {
    readInto(path, bytes, offset, sizeBytes);
    const head = headIn(bytesAt(offset, Math.min(sizeBytes, Envelope.HeadBytes)));
    if (checksumOf(offset, sizeBytes) !== head.checksum) throw damaged();
    if (head.version > version) throw newer();
    if (!checkJson(offset, sizeBytes)) throw damaged();
    const file = readJson(sourceAt(offset, sizeBytes), 0) as { data?: Data; kinds?: KindEntry[] };
    restoreKinds(file);
    if (file.data === undefined) throw damaged();
    return { ok: true, data: file.data, version: head.version };
  });
}

function encode(text: string): Uint8Array {
  const content = utf8(text);
  // JerryScript would write half of a surrogate pair as bytes that are not UTF-8.
  if (content.length === text.length) return content;
  return utf8(text.replace(/[\ud800-\udfff]/g, (half) => `\\u${half.charCodeAt(0).toString(16)}`));
}

/** Writes a file, or throws a failure. It refuses what `readEnvelope` would, so as not to lose a good save to it. */
export function writeEnvelope(path: string, version: number, data: unknown): WriteResult {
  const texts = jsonPieces(
    `{"picogame":${Envelope.Format},"checksum":"00000000","version":${version},"data":`,
    data,
  );
  // Each text is let go as it is encoded, so that the heap never holds the save twice.
  const pieces: Uint8Array[] = [];
  while (texts.length) pieces.push(encode(texts.shift()!));
  const sizeBytes = pieces.reduce((sum, piece) => sum + piece.length, 0);
  return withBlock(sizeBytes, (offset) => {
    let at = offset;
    for (const piece of pieces.splice(0)) {
      bytes.set(piece, at);
      at += piece.length;
    }
    if (!checkJson(offset, sizeBytes)) throw notJson();
    bytes.set(utf8(checksumOf(offset, sizeBytes)), offset + Envelope.ChecksumOffset);
    return replaceFile(path, bytes, offset, sizeBytes);
  });
}
