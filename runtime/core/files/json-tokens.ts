// Reads JSON a token at a time, through the window. A BOM, comments and trailing commas are allowed.
import { bytes } from '../kernel/arena.ts';
import type { ByteSource } from './byte-source.ts';
import { characterBytes } from './utf8.ts';
import {
  closeWindow,
  isFileEnd,
  lookAhead,
  openWindow,
  positionAt,
  seek,
  textFrom,
  windowFile,
} from './window.ts';

/** The bytes that mean something in JSON. */
export const enum Byte {
  Tab = 9,
  LineFeed = 10,
  Return = 13,
  Space = 32,
  Quote = 34,
  Star = 42,
  Plus = 43,
  Comma = 44,
  Minus = 45,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Nine = 57,
  Colon = 58,
  UpperE = 69,
  OpenList = 91,
  Backslash = 92,
  CloseList = 93,
  LowerE = 101,
  OpenObject = 123,
  CloseObject = 125,
  /** The first that is not ASCII. */
  High = 128,
}

const enum Most {
  Depth = 32,
  /** A whole number with no more digits is exact when it is added up digit by digit. */
  Digits = 15,
}

/** A fault in a file's JSON. The message starts with its byte. */
export class JsonError extends Error {}

/** The offset in the window of the next byte, and how many objects and lists are open. */
let at = 0;
let depth = 0;

/** The position in the file of the next byte. */
export const position = (): number => positionAt(at);

/** Throws the error for the next byte. */
export function fail(what = 'syntax error'): never {
  throw new JsonError(
    `(byte ${position()}): ${isFileEnd(at) ? 'syntax error: unexpected end of file' : what}`,
  );
}

/**
 * Runs `read` with the next byte at a position of a file, and gives its result. A read that was under way then goes on
 * where it was. `expectedBytes` is a guess at how far it will go.
 */
export function readFrom<Result>(
  file: ByteSource,
  from: number,
  read: () => Result,
  expectedBytes?: number,
): Result {
  const outer = { file: windowFile(), position: position(), depth };
  if (!outer.file) openWindow();
  try {
    at = seek(file, from, expectedBytes);
    depth = 0;
    if (!from && peek() === 0xef) expect('\xef\xbb\xbf');
    return read();
  } finally {
    depth = outer.depth;
    if (outer.file) at = seek(outer.file, outer.position);
    else closeWindow();
  }
}

/** The next byte, or 0 at the file's end. */
function peek(): number {
  return bytes[at] || bytes[(at = lookAhead(at, 1))];
}

/** Passes a byte if it is the next. */
function accept(byte: number): boolean {
  if (peek() !== byte) return false;
  at++;
  return true;
}

/** Passes a text, whose characters stand for bytes. */
export function expect(text: string): void {
  for (let index = 0; index < text.length; index++) if (!accept(text.charCodeAt(index))) fail();
}

/** Passes the next byte if it is one of some characters. */
function acceptAny(characters: string): boolean {
  return characters.includes(String.fromCharCode(peek())) && accept(peek());
}

/** Passes what follows a slash. A comment may hold any bytes. */
function skipComment(): void {
  if (accept(Byte.Slash)) {
    for (let byte; (byte = peek()) !== Byte.LineFeed && byte !== Byte.Return && !isFileEnd(at);) at++;
    return;
  }
  expect('*');
  for (let last = 0; !(last === Byte.Star && accept(Byte.Slash)); at++) {
    last = peek();
    if (isFileEnd(at)) fail();
  }
}

/** Passes blanks and comments, and gives the byte that follows, or 0 at the file's end. */
export function nextToken(): number {
  for (;;) {
    let next = at;
    let byte = bytes[next];
    while (byte === Byte.Space || byte === Byte.LineFeed || byte === Byte.Return || byte === Byte.Tab)
      byte = bytes[++next];
    at = next;
    if (byte === Byte.Slash) {
      at++;
      skipComment();
    } else if (byte !== 0 || peek() === 0) {
      return byte;
    }
  }
}

/** Throws unless only blanks and comments are left. */
export function expectEnd(): void {
  if (nextToken() || !isFileEnd(at)) fail();
}

/** Passes a token of one byte. */
export function expectToken(byte: Byte): void {
  if (nextToken() !== byte) fail();
  at++;
}

/** Passes the bracket that opens an object or a list, and says whether a part follows before `closer`. */
export function enter(closer: Byte): boolean {
  if (depth++ === Most.Depth) fail('nested too deeply');
  at++;
  return nextToken() !== closer || leave();
}

/** Passes what follows a part of an object or a list, and says whether another follows before `closer`. */
export function goesOn(closer: Byte): boolean {
  const byte = nextToken();
  if (byte === closer) return leave();
  if (byte !== Byte.Comma) fail();
  at++;
  return nextToken() !== closer || leave();
}

function leave(): false {
  at++;
  depth--;
  return false;
}

function skipEscape(): void {
  if (acceptAny('"\\/bfnrt')) return;
  expect('u');
  for (let digit = 0; digit < 4; digit++) if (!acceptAny('0123456789abcdefABCDEF')) fail();
}

function skipCharacter(): void {
  at = lookAhead(at, 4);
  const length = characterBytes(at);
  at += Math.abs(length);
  if (length <= 0) fail('not UTF-8; save it as UTF-8');
}

/** Passes a string, and says whether it has an escape. */
export function skipString(): boolean {
  let hasEscape = false;
  for (at++; ;) {
    let next = at;
    let byte = bytes[next];
    while (byte >= Byte.Space && byte < Byte.High && byte !== Byte.Quote && byte !== Byte.Backslash)
      byte = bytes[++next];
    if (byte === Byte.Quote) {
      at = next + 1;
      return hasEscape;
    }
    at = next;
    if (accept(Byte.Backslash)) {
      hasEscape = true;
      skipEscape();
    } else if (peek() >= Byte.High) {
      skipCharacter();
    } else if (peek() < Byte.Space) {
      fail();
    }
  }
}

/** Reads a string. `expect` is told its size in the file before it is made. */
export function readString(expect: (bytes: number) => void): string {
  const start = position();
  const hasEscape = skipString();
  expect(position() - start);
  return hasEscape ? JSON.parse(textFrom(start, at)) : textFrom(start + 1, at - 1);
}

/** Passes at least one digit, and gives the whole number that they spell, or NaN if that might not be exact. */
function readDigits(): number {
  let whole = 0;
  let count = 0;
  for (let byte; (byte = peek()) >= Byte.Zero && byte <= Byte.Nine; at++)
    whole = ++count > Most.Digits ? NaN : whole * 10 + (byte - Byte.Zero);
  return count ? whole : fail();
}

/** Passes a number. Gives it if it is a plain whole one, and otherwise NaN. */
export function skipNumber(): number {
  const isNegative = accept(Byte.Minus);
  let whole = accept(Byte.Zero) ? 0 : readDigits();
  if (accept(Byte.Dot)) whole = readDigits() * NaN;
  if (accept(Byte.LowerE) || accept(Byte.UpperE)) {
    acceptAny('+-');
    whole = readDigits() * NaN;
  }
  return isNegative ? -whole : whole;
}

export function readNumber(): number {
  const start = position();
  const whole = skipNumber();
  return whole === whole ? whole : +textFrom(start, at);
}
