import jsonc, { type ParseError } from 'jsonc-parser';
import { Fault } from './fault.ts';
import { formatPath, positionsIn } from './json-places.ts';

/** By the parser's name for the error. */
const SYNTAX_ADVICE: Record<string, string> = {
  InvalidSymbol: 'this is not a JSON value; put text in "double quotes"',
  InvalidNumberFormat: 'this number is malformed; write it like 12 or 0.5',
  UnexpectedEndOfNumber: 'this number is malformed; write it like 12 or 0.5',
  PropertyNameExpected: 'a key is expected here; add one in "double quotes", or remove the extra comma',
  ValueExpected: 'a value is expected here; add one, or remove the extra comma',
  ColonExpected: 'a colon is missing before this; add it',
  CommaExpected: 'a comma is missing before this; add it',
  CloseBraceExpected: 'a } is expected here; check the brackets',
  CloseBracketExpected: 'a ] is expected here; check the brackets',
  EndOfFileExpected: 'there is more after the last bracket; check the brackets',
  UnexpectedEndOfComment: 'this comment never ends; close it with */',
  UnexpectedEndOfString: 'this string does not end on its line; close it with "',
  InvalidUnicode: 'this string has a malformed \\u escape; give it four hex digits',
  InvalidEscapeCharacter: 'this string has an unknown escape; write a backslash as \\\\',
  InvalidCharacter: 'this string holds a control character; write a tab as \\t',
};

/** What chat programs, word processors and other languages leave in place of JSON, by how it starts. */
const STRAY_ADVICE: [RegExp, string][] = [
  [/^(<{7}|={7}|>{7})/, 'this is an unresolved merge conflict; keep one side and remove the markers'],
  [/^[“”„‘’]/, 'this is a typographic quote; write a straight "'],
  [
    /^[\u00a0\u2000-\u200d\u202f\u2060\u3000\ufeff]/,
    'this is an invisible character or a special space; delete it',
  ],
  [/^(True|False|None)\b/, 'this is Python; write true, false or null'],
  [/^#/, 'a comment cannot start with #; start it with //'],
  [/^```/, 'this is a Markdown fence; remove the line'],
  [/^(0x|0\d|\+\d|-?\.\d|NaN|-?Infinity)/, 'this number is malformed; write it like 12 or 0.5'],
];

/** The Fault for the parser's first error. `bomBytes` were taken off the start of `text`. */
export function syntaxFault(text: string, parseError: ParseError, file: string, bomBytes: number): Fault {
  const { error, offset, length } = parseError;
  const path = jsonc.getLocation(text, offset).path.filter((step) => step !== '');
  const level = path[0] === 'levels' && typeof path[1] === 'number' ? `level ${path[1] + 1} ` : '';
  const byte = bomBytes + Buffer.byteLength(text.slice(0, offset));
  const name = jsonc.printParseErrorCode(error);
  const rest = text.slice(offset);
  const isCut = name !== 'EndOfFileExpected' && rest.slice(length).trim() === '' && !/^[\]}]/.test(rest);
  // The parser takes the 0 of `007` or `0xff` for a whole number, and trips over what follows.
  const stray = /\W0$/.test(text.slice(Math.max(0, offset - 2), offset)) ? `0${rest}` : rest;
  const advice =
    STRAY_ADVICE.find(([start]) => start.test(stray))?.[1] ??
    (isCut ? 'unexpected end of file; restore the missing part' : SYNTAX_ADVICE[name]) ??
    'this is not JSON; correct it';
  // The level and byte are worded as the device words them.
  const message = level ? `${level}(byte ${byte}): syntax error: ${advice}` : `syntax error: ${advice}`;
  return new Fault(message, { file, ...positionsIn(text)(offset), path: formatPath(path) });
}
