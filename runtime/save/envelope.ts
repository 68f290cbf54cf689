// A slot's file, as docs/saves.md specifies it. Its bytes are handled in the arena, which can be full
// without harm, and reach the heap only once they are known to fit.
import { config } from '../core/board/wrapper.ts';
import { type JsonError, scanJson } from '../core/files/json.ts';
import { bytes, kernel, words } from '../core/kernel/arena.ts';
import { free, textAt, utf8 } from '../core/kernel/heap.ts';
import { Block, Header, JsonMode, Op } from '../core/kernel/layout.ts';
import { chargeHeap } from '../core/kernel/reserve.ts';
import { readInto, replaceFile } from './folder.ts';
import { damaged, failure, newer, type ReadResult, tooBig, type WriteResult } from './result.ts';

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

/** Which objects and lists are written member by member. */
const enum Split {
  Depth = 4,
  MostKeys = 16,
  MostItems = 32,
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

/** Throws unless so much heap is free for a moment. Running out of it cannot be caught. */
function needHeap(heapBytes: number): void {
  try {
    chargeHeap(0, 'a save', heapBytes);
  } catch {
    throw tooBig();
  }
}

/** Whether a file's text and the strings in it would fit two thirds of the reserve. */
function fits(sizeBytes: number): boolean {
  return sizeBytes * 3 <= config.reserveBytes;
}

/**
 * Has the kernel copy JSON into the arena's free space, where it lasts until something is allocated. It comes through
 * a window, so the arena need not hold it twice: `fill` puts the next bytes there, and gives how many.
 * Gives nothing if it is not JSON, and throws if parsing it would take over two thirds of the reserve. Saves are mostly
 * lists of numbers, for which `parseText` would ask several times too much.
 */
function scanSave(fill: (position: number, offset: number) => number): Scanned | undefined {
  const offset = kernel(Op.Allocate, Envelope.WindowBytes, Block.Unowned, 0);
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
  const mostBytes = (config.reserveBytes * 2) / 3;
  const text = bytes.subarray(offset, offset + sizeBytes);
  // The text, and its strings again.
  let heapBytes = sizeBytes * 2 + values * Weight.Value;
  const charge = (byte: Byte, weight: Weight): void => {
    for (let at = 0; heapBytes <= mostBytes && (at = text.indexOf(byte, at) + 1);) heapBytes += weight;
  };
  charge(Byte.Quote, Weight.Quote);
  charge(Byte.Dot, Weight.Dot);
  charge(Byte.OpenList, Weight.List);
  if (heapBytes > mostBytes || !fits(sizeBytes)) throw tooBig();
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
  const offset = fits(sizeBytes) && kernel(Op.Allocate, sizeBytes + 1, Block.Unowned, 0);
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
  needHeap(text.heapBytes);
  result.data = JSON.parse(textAt(text.offset, text.sizeBytes)).data;
  if (result.data === undefined) throw damaged();
  return result;
}

/**
 * Adds a value's JSON to `pieces`, after `lead`, unless JSON leaves it out. Small objects and short lists of them go member by member, since
 * a heap with room for the whole text may have no one gap of that size.
 */
function addJson(pieces: string[], lead: string, value: unknown, depth: number): void {
  const members = value as Record<string, unknown>;
  const keys =
    depth > 0 && !!value && Object.getPrototypeOf(value) === Object.prototype && Object.keys(members);
  if (keys && keys.length <= Split.MostKeys && !members.toJSON) {
    const start = pieces.push(`${lead}{`);
    for (const key of keys) {
      addJson(pieces, `${pieces.length > start ? ',' : ''}${JSON.stringify(key)}:`, members[key], depth - 1);
    }
    pieces.push('}');
  } else if (
    depth > 0 &&
    Array.isArray(value) &&
    value.length <= Split.MostItems &&
    value.some((item) => item && typeof item === 'object')
  ) {
    pieces.push(`${lead}[`);
    for (let n = 0; n < value.length; n++) pieces.push((n ? ',' : '') + (JSON.stringify(value[n]) ?? 'null'));
    pieces.push(']');
  } else {
    const text = JSON.stringify(value);
    if (text !== undefined) pieces.push(lead + text);
  }
}

function encode(text: string): Uint8Array {
  const content = utf8(text);
  // JerryScript would write half of a surrogate pair as bytes that are not UTF-8.
  if (content.length === text.length) return content;
  return utf8(text.replace(/[\ud800-\udfff]/g, (half) => `\\u${half.charCodeAt(0).toString(16)}`));
}

/** Writes a file, or throws a failure. It refuses what `readEnvelope` would, so as not to lose a good save to it. */
export function writeEnvelope(path: string, version: number, data: unknown): WriteResult {
  const notJson = failure('failed', 'The save failed: its data must be JSON, at most 31 levels deep.');
  const pieces: string[] = [];
  try {
    const head = `{"picogame":${Envelope.Format},"checksum":"00000000","version":${version},"data":`;
    addJson(pieces, head, data, Split.Depth);
  } catch {
    throw notJson;
  }
  // `undefined` or a function is left out, and the file would read as damaged.
  if (!pieces.length) throw notJson;
  pieces.push('}');
  needHeap(2 * pieces.reduce((sum, piece) => sum + piece.length, 0));
  let rest: Uint8Array = new Uint8Array(0);
  const text = scanSave((_, window) => {
    if (!rest.length) rest = encode(pieces.shift() || '');
    const part = rest.subarray(0, Envelope.WindowBytes);
    rest = rest.subarray(part.length);
    bytes.set(part, window);
    return part.length;
  });
  if (!text) throw notJson;
  const { offset, sizeBytes } = text;
  // Free space comes in whole words, so after an odd size there is a byte to spare.
  if (sizeBytes & 1) bytes[offset + sizeBytes] = 0;
  bytes.set(utf8(checksumOf(offset, sizeBytes)), offset + Envelope.ChecksumOffset);
  return replaceFile(path, bytes, offset, sizeBytes);
}
