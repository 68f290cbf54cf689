// `JSON.parse` is the quickest way to read a save, but the board restarts if what it makes does not fit the heap.
import { config } from '../core/board/wrapper.ts';
import { Byte } from '../core/files/json-tokens.ts';
import { characterBytes } from '../core/files/utf8.ts';
import { bytes } from '../core/kernel/arena.ts';

/** Bytes of heap. */
const enum Weight {
  /** Of the file: once in its text, and again in the strings that are made of that. */
  Byte = 2,
  Value = 8,
  /** What an object or a list takes beyond that. */
  Nest = 16,
  /** These three count wherever they stand. */
  Quote = 8,
  Bracket = 24,
  /** A fraction is a cell of its own, and such cells break up the room that a growing list needs. */
  Dot = 8,
}

/** How deeply a file's objects and lists may nest. */
export const MOST_DEPTH = 32;

/** Whether a file is short enough that its weight might be within the limit. */
export function fitsLimit(sizeBytes: number): boolean {
  return sizeBytes * Weight.Byte <= config.saveLimitBytes;
}

/**
 * The most heap that it takes to parse the JSON in a block of the arena, as docs/saves.md adds it up. It gives nothing
 * for what the engine must not be given: bytes that are not UTF-8, or too deep a nest.
 */
export function weightOf(offset: number, sizeBytes: number): number | undefined {
  let weight = sizeBytes * Weight.Byte + Weight.Value;
  let depth = 0;
  let inString = false;
  let isEscaped = false;
  for (let at = offset; at < offset + sizeBytes; at++) {
    const byte = bytes[at];
    if (byte === Byte.Quote) weight += Weight.Quote;
    else if (byte === Byte.Dot) weight += Weight.Dot;
    else if (byte === Byte.OpenList) weight += Weight.Bracket;

    if (byte >= Byte.High) {
      const length = characterBytes(at);
      if (length <= 0) return undefined;
      at += length - 1;
    } else if (isEscaped) {
      isEscaped = false;
    } else if (byte === Byte.Quote) {
      inString = !inString;
    } else if (inString) {
      isEscaped = byte === Byte.Backslash;
    } else if (byte === Byte.Comma) {
      weight += Weight.Value;
    } else if (byte === Byte.OpenObject || byte === Byte.OpenList) {
      if (++depth > MOST_DEPTH) return undefined;
      const isEmpty = bytes[at + 1] === Byte.CloseObject || bytes[at + 1] === Byte.CloseList;
      // No comma stands before the first member.
      weight += Weight.Nest + (isEmpty ? 0 : Weight.Value);
    } else if (byte === Byte.CloseObject || byte === Byte.CloseList) {
      depth--;
    }
  }
  return weight;
}
