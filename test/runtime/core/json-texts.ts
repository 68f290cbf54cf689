// Generators of JSON files, in the dialect that the runtime reads.
import fc from 'fast-check';

export const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

/** A value as written in the dialect, and as plain JSON. */
export interface Written {
  text: string;
  plain: string;
}

const gap = fc.constantFrom(
  '',
  '',
  '',
  '',
  ' ',
  '\n    ',
  '\t\r\n',
  '// é "[\n',
  '/***/',
  '/* * / */',
  '//\r',
);
const same = (text: string): Written => ({ text, plain: text });
const quoted = (...units: string[]) =>
  fc.string({ unit: fc.constantFrom(...units) }).map((content) => same(`"${content}"`));
const ESCAPES = [
  '\\n',
  '\\"',
  '\\\\',
  '\\/',
  '\\t',
  '\\b',
  '\\u0041',
  '\\uD83D',
  '\\ude00',
  '\\ud83d\\uDE00',
];
const string = quoted(...'aaab#. /,]é€😀\x7f', ...ESCAPES);
const key = fc.constantFrom('a', 'a', 'b', 'ab', '', '7', 'é', '\\u0061', '__proto__');
const number = fc.constantFrom(
  '0',
  '1',
  '7',
  '-0',
  '42',
  '-19',
  '0.5',
  '10.25',
  '1e9',
  '-2E-3',
  '0e+10',
  '3.0e1',
  '4294967297',
  '9007199254740993',
  '123456789012345678901234567890',
);

function container(brackets: string, member: fc.Arbitrary<Written>): fc.Arbitrary<Written> {
  const members = fc.array(fc.tuple(gap, member, gap), { maxLength: 4, size: 'max' });
  return fc.tuple(members, fc.boolean(), gap).map(([list, trailing, last]) => {
    const texts = list.map(([before, { text }, after]) => before + text + after);
    return {
      text: brackets[0] + texts.join() + (trailing && list.length ? ',' : '') + last + brackets[1],
      plain: brackets[0] + list.map(([, { plain }]) => plain).join() + brackets[1],
    };
  });
}

function nested(depth: number): fc.Arbitrary<Written> {
  const scalar = fc.oneof(string, number.map(same), fc.constantFrom('true', 'false', 'null').map(same));
  if (!depth) return scalar;
  const inner = nested(depth - 1);
  const member = fc.tuple(key, gap, gap, inner).map(([name, before, after, { text, plain }]) => ({
    text: `"${name}"${before}:${after}${text}`,
    plain: `"${name}":${plain}`,
  }));
  const containers = fc.oneof(container('{}', member), container('[]', inner));
  return fc.noBias(fc.oneof({ arbitrary: containers, weight: depth }, scalar));
}

export const file: fc.Arbitrary<Written> = fc
  .tuple(fc.constantFrom('', '', '\ufeff'), gap, nested(5), gap, fc.constantFrom('', '', '// end'))
  .map(([mark, before, { text, plain }, after, last]) => ({
    text: mark + before + text + after + last,
    plain,
  }));

const oddByte = fc.constantFrom(
  ...encode('{}[]",:/*\\ \n019.-+eEtu\0'),
  ...[0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc1, 0xc2, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xf5],
);

/** A file's bytes with up to two of them replaced, inserted or removed, or with its end cut off. */
export function damaged(source: fc.Arbitrary<Written>): fc.Arbitrary<Uint8Array> {
  const edit = fc.tuple(
    fc.noBias(fc.nat()),
    fc.constantFrom(0, 0, 1, 1, 1e6),
    fc.array(oddByte, { maxLength: 2 }),
  );
  return fc.tuple(source, fc.array(edit, { maxLength: 2 })).map(([{ text }, edits]) => {
    const bytes = [...encode(text)];
    for (const [place, removed, added] of edits) bytes.splice(place % (bytes.length + 1), removed, ...added);
    return Uint8Array.from(bytes);
  });
}
