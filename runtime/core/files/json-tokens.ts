// Reads JSON a token at a time, through the window. A BOM, comments and trailing commas are allowed.
import { bytes, textAt } from '../kernel/arena.ts';
import type { ByteSource } from './byte-source.ts';
import { Heap, spend } from './json-room.ts';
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
  None = -1,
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
  OpenList = 91,
  Backslash = 92,
  CloseList = 93,
  LowerE = 101,
  LowerF = 102,
  LowerT = 116,
  OpenObject = 123,
  CloseObject = 125,
  /** The bit that makes a letter so. */
  LowerCase = 32,
  /** The first that is not ASCII. */
  High = 128,
}

const enum Most {
  Depth = 32,
  NumberBytes = 128,
  /** A whole number with no more digits is exact when it is added up digit by digit. */
  Digits = 15,
}

/** A fault in a file's JSON. The message starts with its byte. */
export class JsonError extends Error {}

/** The offset in the window of the next byte, and how many objects and lists are open. */
let at = 0;
let depth = 0;

/** The first byte of the token that comes next, once `advance` has found it; or 0 at the file's end. */
export let token = 0;

/** The position in the file of the next byte. */
export const position = (): number => positionAt(at);

/** Goes on from a position of the same file. */
export function jumpTo(position: number): void {
  at = seek(windowFile()!, position);
}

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
  const outer = { file: windowFile(), position: position(), depth, token };
  if (!outer.file) openWindow();
  try {
    at = seek(file, from, expectedBytes);
    depth = 0;
    if (!from && peek() === 0xef) expect('\xef\xbb\xbf');
    advance(Byte.None);
    return read();
  } finally {
    ({ depth, token } = outer);
    if (outer.file) at = seek(outer.file, outer.position);
    else closeWindow();
  }
}

/** The mask tells the compiler that it is a small integer, which spares each use of it a check. */
function byteAt(offset: number): number {
  return bytes[offset] & 0xff;
}

/** The next byte, or 0 at the file's end. */
function peek(): number {
  return byteAt(at) || byteAt((at = lookAhead(at, 1)));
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

/** Passes a comment, which may hold any bytes. */
function skipComment(): void {
  at++;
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

/** Goes on to the next token, past blanks, comments and at most one `mark`. Says whether there was that mark. */
export function advance(mark: Byte): boolean {
  let hasMark = false;
  for (let next = at; ; next++) {
    const byte = byteAt(next);
    if (byte === Byte.Space || byte === Byte.LineFeed) continue;
    if (byte === mark && !hasMark) {
      hasMark = true;
      continue;
    }
    at = next;
    if ((byte > Byte.Space && byte !== Byte.Slash) || !skipUnusual()) {
      token = byte;
      return hasMark;
    }
    next = at - 1;
  }
}

/** Passes a comment or one of the rarer blanks, or moves the window on. Says whether it did any of those. */
function skipUnusual(): boolean {
  const byte = byteAt(at);
  if (byte === Byte.Slash) skipComment();
  else if (byte === Byte.Return || byte === Byte.Tab) at++;
  else return byte === 0 && peek() !== 0;
  return true;
}

/** Throws unless only blanks and comments are left. */
export function expectEnd(): void {
  advance(Byte.None);
  if (!isFileEnd(at)) fail();
}

/** Passes the bracket that opens an object or a list, and says whether a part follows before `closer`. */
export function enter(closer: Byte): boolean {
  if (++depth > Most.Depth) fail('nested too deeply');
  at++;
  advance(Byte.None);
  return token !== closer || leave();
}

/** Passes what follows a part of an object or a list, and says whether another follows before `closer`. */
export function goesOn(closer: Byte): boolean {
  const hasComma = advance(Byte.Comma);
  return token === closer ? leave() : hasComma || fail();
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

/** The offset of the first byte from `next` on that is not plain ASCII within a string. */
function plainEnd(next: number): number {
  for (; ; next++) {
    const byte = byteAt(next);
    if (byte < Byte.Space || byte === Byte.Quote || byte === Byte.Backslash || byte >= Byte.High) return next;
  }
}

/** Passes a string from where its plain start ends, and says whether it has an escape. */
function skipRestOfString(next: number): boolean {
  let hasEscape = false;
  for (at = next; !accept(Byte.Quote); at = plainEnd(at)) {
    const byte = peek();
    if (byte < Byte.Space) fail();
    if (byte >= Byte.High) skipCharacter();
    if (byte !== Byte.Backslash) continue;
    at++;
    hasEscape = true;
    skipEscape();
  }
  return hasEscape;
}

/** Passes a string. */
export function skipString(): void {
  const end = plainEnd(at + 1);
  if (byteAt(end) === Byte.Quote) at = end + 1;
  else skipRestOfString(end);
}

/** Passes a string, and gives it. */
export function readString(): string {
  const first = at + 1;
  const end = plainEnd(first);
  if (byteAt(end) === Byte.Quote) {
    at = end + 1;
    spend(Heap.StringBytes + end - first);
    return textAt(first, end - first);
  }
  const start = position();
  const hasEscape = skipRestOfString(end);
  // It may be held twice.
  spend(2 * (position() - start));
  return hasEscape ? JSON.parse(textFrom(start, at)) : textFrom(start + 1, at - 1);
}

/** The offset after a run of at least one digit. */
function digitsEnd(first: number): number {
  let next = first;
  while (byteAt(next) >= Byte.Zero && byteAt(next) <= Byte.Nine) next++;
  if (next > first) return next;
  at = next;
  return fail();
}

/** Passes a number, and gives the offset at which it starts. */
export function skipNumber(): number {
  const start = (at = lookAhead(at, Most.NumberBytes));
  let next = byteAt(start) === Byte.Minus ? start + 1 : start;
  next = byteAt(next) === Byte.Zero ? next + 1 : digitsEnd(next);
  if (byteAt(next) === Byte.Dot) next = digitsEnd(next + 1);
  if ((byteAt(next) | Byte.LowerCase) === Byte.LowerE)
    next = digitsEnd(byteAt(next + 1) === Byte.Plus || byteAt(next + 1) === Byte.Minus ? next + 2 : next + 1);
  if (next - start >= Most.NumberBytes)
    fail(`a number is over ${Most.NumberBytes - 1} characters long; round it`);
  at = next;
  return start;
}

/** Passes a number, and gives it. */
export function readNumber(): number {
  const start = skipNumber();
  const end = at;
  const isNegative = byteAt(start) === Byte.Minus;
  // A few digits, with a point among them or not, are a whole number over a power of ten, and both are exact.
  let digits = 0;
  let unit = 0;
  for (let next = isNegative ? start + 1 : start; next < end; next++) {
    const byte = byteAt(next);
    if (byte === Byte.Dot) {
      unit = 1;
    } else if (byte >= Byte.Zero && byte <= Byte.Nine && next - start < Most.Digits) {
      digits = digits * 10 + (byte - Byte.Zero);
      unit *= 10;
    } else {
      return +textAt(start, end - start);
    }
  }
  const size = unit ? digits / unit : digits;
  return isNegative ? -size : size;
}
