import { words, kernel } from '../kernel/arena.ts';
import { textAt } from '../kernel/heap.ts';
import { Header, JsonMode, JsonStatus, Op } from '../kernel/layout.ts';
import { arenaFull, hasRoom, heapFull } from '../kernel/pool.ts';

const enum Parse {
  /** Parsed JSON takes this many bytes for each value, besides its text. */
  ValueBytes = 20,
  /** Less than this is not worth asking for: any other line of a game may take as much. */
  SmallBytes = 2048,
}

/** Bytes that the kernel can scan. */
export interface ByteSource {
  size: number;
  /** The address of the first byte, if all lie in flash or in the arena. */
  address: number;
  /** Otherwise: brings in the bytes at a position and gives their address and how many there are. */
  window?(position: number): number[];
  /** A position that the next scan is not expected to pass, so that `window` need not read further. */
  stop?: number;
}

/** A fault in a file's JSON. The message starts with its byte. */
export interface JsonError extends Error {
  /** Which match of the first rule it lies in, from 1, or 0. */
  match?: number;
}

/** By `JsonStatus`, from `Syntax` on. */
const FAULTS = [
  'syntax error',
  'syntax error: unexpected end of file',
  'not UTF-8; save it as UTF-8',
  'nested too deeply',
  'rows must be strings, or lists of whole numbers from 0 to 2047',
];

/** Has the kernel scan the value at a position, and leaves its results in the header. False if its text found no room. */
export function scanJson(
  file: ByteSource,
  position: number,
  mode: JsonMode,
  table: number,
  cells = 0,
): boolean {
  let status;
  // The engine may take a scan's room for itself. After that it may have enough, so there is one more try.
  let tries = 2;
  do {
    kernel(Op.JsonBegin, mode, position, table, cells);
    let at = position;
    do {
      const piece = file.window ? file.window(at) : [file.address + at, file.size - at];
      status = kernel(Op.JsonFeed, piece[0], piece[1]);
      at += piece[1];
    } while (status === JsonStatus.More);
  } while (status === JsonStatus.Full ? kernel(Op.Grow, 0) : status === JsonStatus.TooLong && --tries);
  if (status === JsonStatus.Done) return true;
  if (status === JsonStatus.Full || status === JsonStatus.TooLong) return false;
  const error: JsonError = Error(`(byte ${words[Header.Out0]}): ${FAULTS[status - JsonStatus.Syntax]}`);
  error.match = words[Header.Out1];
  throw error;
}

/** Scans the value at a position by the rules at an offset. At position 0 it must be the whole file. */
export function scanText(file: ByteSource, position: number, rules = 0): void {
  if (!scanJson(file, position, position ? JsonMode.Value : JsonMode.File, rules))
    arenaFull('no room to read JSON');
}

/** About how much heap the text that the kernel has just left takes, once it is parsed. */
export function parsedBytes(): number {
  return words[Header.Out1] + words[Header.Out2] * Parse.ValueBytes;
}

/** Parses the text that the kernel has just left. `what` names it if the heap has no room. */
export function parseText(what = 'its JSON'): unknown {
  const length = words[Header.Out1];
  const heapBytes = parsedBytes() + length;
  if (heapBytes > Parse.SmallBytes && !hasRoom(heapBytes, length * 2)) heapFull(what);
  return JSON.parse(textAt(words[Header.Out0], length));
}

/** The value at a position, as `scanText` takes it. */
export function readJson(file: ByteSource, position: number, rules?: number, what?: string): unknown {
  scanText(file, position, rules);
  return parseText(what);
}
