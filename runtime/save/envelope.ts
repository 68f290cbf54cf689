// A slot's file, as docs/saves.md specifies it. Its bytes are handled in the arena, which can be full
// without harm, and reach the heap only once they are known to fit.
import { config } from '../core/board/wrapper.ts';
import { type JsonError, scanJson } from '../core/files/json.ts';
import { bytes, words } from '../core/kernel/arena.ts';
import { free, textAt, tryAllocate, utf8 } from '../core/kernel/heap.ts';
import { Header, JsonMode } from '../core/kernel/layout.ts';
import { hasRoom } from '../core/kernel/pool.ts';
import { readInto, replaceFile } from './folder.ts';
import { jsonPieces, notJson } from './json-pieces.ts';
import { restoreKinds } from './kinds.ts';
import { damaged, newer, type ReadResult, tooBig, type WriteResult } from './result.ts';

const enum Envelope {
  Format = 1,
  ChecksumOffset = 26,
  /** The checksum covers all from here on. */
  BodyOffset = 36,
  /** Reaches past the longest version. */
  HeadBytes = 60,
  WindowBytes = 1024,
}

/** Sound JSON in the arena's free space, and the most heap that parsing it takes. */
interface Scanned {
  offset: number;
  sizeBytes: number;
  heapBytes: number;
}

/** Sums stay below 2^27, past which JerryScript allocates each number. */
const enum Sum {
  Modulus = 65521,
}

/** Bytes of heap. The scanner counts an object or a list as three values. */
const enum Weight {
  Value = 8,
  Quote = 8,
  List = 24,
  /** A fraction is a cell of its own, and such cells break up the room that a growing list needs. */
  Dot = 8,
}

const enum Byte {
  Quote = 34,
  Dot = 46,
  OpenList = 91,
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

/**
 * Has the kernel copy JSON into the arena's free space, where it lasts until something is allocated. It comes through
 * a window, so the arena need not hold it twice: `fill` puts the next bytes there, and gives how many.
 * Gives nothing if it is not JSON, and throws if parsing it would take more than a save may. Saves are mostly
 * lists of numbers, for which `parseText` would ask several times too much.
 */
function scanSave(fill: (position: number, offset: number) => number): Scanned | undefined {
  const offset = tryAllocate(Envelope.WindowBytes);
  if (!offset) throw tooBig();
  const window = (position: number): number[] => [offset, fill(position, offset)];
  try {
    if (!scanJson({ address: 0, size: 0, window }, 0, JsonMode.File, 0)) throw tooBig();
    return weigh(words[Header.Out0], words[Header.Out1], words[Header.Out2]);
  } catch (error) {
    if ((error as JsonError).match === undefined) throw error;
  } finally {
    free(offset);
  }
}

function weigh(offset: number, sizeBytes: number, values: number): Scanned {
  const mostBytes = config.saveLimitBytes;
  const text = bytes.subarray(offset, offset + sizeBytes);
  // The text, and its strings again.
  let heapBytes = sizeBytes * 2 + values * Weight.Value;
  const charge = (byte: Byte, weight: Weight): void => {
    for (let at = 0; heapBytes <= mostBytes && (at = text.indexOf(byte, at) + 1);) heapBytes += weight;
  };
  charge(Byte.Quote, Weight.Quote);
  charge(Byte.Dot, Weight.Dot);
  charge(Byte.OpenList, Weight.List);
  if (heapBytes > mostBytes) throw tooBig();
  return { offset, sizeBytes, heapBytes };
}

/**
 * Reads a file that exists, or throws a failure. With `peek`, it gives no data, and stops at the head if that
 * is of a version that the game knows.
 */
export function readEnvelope<Data>(path: string, version: number, peek?: boolean): ReadResult<Data> {
  const start = new Uint8Array(Envelope.HeadBytes);
  readInto(path, start, 0, Envelope.HeadBytes);
  // The decoder trusts its input, and these bytes may be anything.
  const head = /^{"picogame":(\d+),("checksum":"(\w{8})","version":(\d+),)?/.exec(
    String.fromCharCode.apply(0, start as unknown as number[]),
  );
  if (head && +head[1] > Envelope.Format) throw newer();
  if (!head || !head[2] || head[1] !== `${Envelope.Format}`) throw damaged();
  const result = { ok: true as const, data: undefined as Data, version: +head[4] };
  if (peek && result.version <= version) return result;
  const sizeBytes = require('fs').stat(path).size;
  const offset = fits(sizeBytes) && tryAllocate(sizeBytes + 1);
  if (!offset) throw tooBig();
  try {
    readInto(path, bytes, offset, sizeBytes);
    if (checksumOf(offset, sizeBytes) !== head[3]) throw damaged();
  } finally {
    free(offset);
  }
  if (result.version > version) throw newer();
  const text = scanSave((position, window) => readInto(path, bytes, window, Envelope.WindowBytes, position));
  if (!text) throw damaged();
  if (!hasRoom(text.heapBytes, text.sizeBytes * 2)) throw tooBig();
  const file = JSON.parse(textAt(text.offset, text.sizeBytes));
  restoreKinds(file);
  result.data = file.data;
  if (result.data === undefined) throw damaged();
  return result;
}

function encode(text: string): Uint8Array {
  const content = utf8(text);
  // JerryScript would write half of a surrogate pair as bytes that are not UTF-8.
  if (content.length === text.length) return content;
  return utf8(text.replace(/[\ud800-\udfff]/g, (half) => `\\u${half.charCodeAt(0).toString(16)}`));
}

/** Writes a file, or throws a failure. It refuses what `readEnvelope` would, so as not to lose a good save to it. */
export function writeEnvelope(path: string, version: number, data: unknown): WriteResult {
  const pieces = jsonPieces(
    `{"picogame":${Envelope.Format},"checksum":"00000000","version":${version},"data":`,
    data,
  );
  let next = 0;
  let rest: Uint8Array;
  const text = scanSave((position, window) => {
    // A scan starts again when the arena has had to grow.
    if (!position) next = 0;
    if (!position || !rest.length) rest = encode(pieces[next++] || '');
    const part = rest.subarray(0, Envelope.WindowBytes);
    rest = rest.subarray(part.length);
    bytes.set(part, window);
    return part.length;
  });
  pieces.length = 0;
  if (!text) throw notJson();
  const { offset, sizeBytes } = text;
  // Free space comes in whole words, so after an odd size there is a byte to spare.
  if (sizeBytes & 1) bytes[offset + sizeBytes] = 0;
  bytes.set(utf8(checksumOf(offset, sizeBytes)), offset + Envelope.ChecksumOffset);
  return replaceFile(path, bytes, offset, sizeBytes);
}
