// Literals, with most weight on those at which a fast path must give way.
import { js, oneOf, some, word } from './grammar.ts';

export const smallInteger = word('0 1 1 2 2 3 4 5 7 10 31 32 33 255 256 1000 (-1) (-2) (-7)');

/** The engine keeps a whole number of up to 28 bits in the value itself, and any other on the heap. */
const edgeInteger = word(`
  134217726 134217727 134217728 134217729 (-134217727) (-134217728) (-134217729) 67108864 268435456 11585 11586 46341 65536
  1073741824 2147483647 2147483648 (-2147483648) (-2147483649) 4294967295 4294967296 4294967297
  9007199254740991 9007199254740992 (-9007199254740992)`);

const oddNumber = word(`
  (-0) (-0) NaN Infinity (-Infinity) 0.5 (-0.5) 1.5 2.5 (-2.5) 0.1 (-3.75) 0.49999999999999994 134217727.5 (-134217728.5)
  2147483647.5 1e21 1e-7 5e-324 1.7976931348623157e308`);

export const number = oneOf(smallInteger, smallInteger, edgeInteger, oddNumber);

/** A program is ASCII, as a blob is. */
export const string = oneOf(
  word(`'' '0' '1' '-0' '12' '1.5' '0x1f' '1e3' '134217728' 'a' 'abc' 'x' 'length' 'a,b,,c'`),
  oneOf(
    "' 7 '",
    "'The quick brown fox jumps over the dog'",
    word(String.raw`'\xe9' '\u017elu\u0165' 'a\u20acb' '\ud83d\ude00!'`),
  ),
);

export const primitive = oneOf(number, number, number, string, word('null undefined true false'));

/** Never a function, whose text differs between engines. */
export const value = oneOf(
  ...Array(7).fill(primitive),
  js`spy(${primitive})`,
  oneOf(js`spy(${number})`, js`[${some(primitive, 0, 2)}]`, js`({ x: ${primitive} })`),
);

export const key = word('x x y z');

export const typedArray = js`${word('Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64')}Array`;
