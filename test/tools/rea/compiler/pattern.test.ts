import test from 'ava';
import fc from 'fast-check';
import { matches } from '../../../../runtime/rea/engine/match.ts';
import { compilePattern, sampleOf } from '../../../../tools/rea/compiler/pattern.ts';

const finds = (source: string, text: string) =>
  matches({ host: {} } as never, compilePattern(source, true) as number[][], text);

test("a pattern finds what JavaScript's does", (t) => {
  const scraps = [
    'a',
    'B',
    'ž',
    '.',
    '\\d',
    '\\W',
    '\\b',
    '[a-c]',
    '[^ž1]',
    '[\\s-]',
    '\\x41',
    '(',
    '(?:',
    ')',
    '|',
    '^',
    '$',
    '*',
    '+',
    '?',
    '{2}',
    '{1,2}',
    '\\.',
  ];
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'abAŽ1 .-'), maxLength: 5 }), {
    minLength: 20,
  });
  const holds = fc.property(
    fc.array(fc.constantFrom(...scraps), { maxLength: 7 }),
    texts,
    (pieces, tried) => {
      const source = pieces.join('');
      fc.pre(typeof compilePattern(source, true) !== 'string');
      return tried.every((text) => finds(source, text) === new RegExp(source, 'i').test(text));
    },
  );
  t.notThrows(() => fc.assert(holds, { seed: 7, numRuns: 1000 }));
});

test('a pattern that makes others backtrack for ever is matched in full', (t) => {
  t.deepEqual(
    ['!', ''].map((end) => finds('^(a+)+$', 'a'.repeat(200) + end)),
    [false, true],
  );
});

test('a pattern that is too big, or looks around, is refused with the reason', (t) => {
  t.deepEqual(
    ['(a{99}){99}', '(){99999999}', '(?=a)'].map((source) => compilePattern(source, true)),
    ['it needs over 400 states', 'it needs over 400 states', 'looking ahead or behind is not supported'],
  );
});

test('a sample is a text that the pattern accepts', (t) => {
  t.regex(sampleOf(compilePattern('^REAST-(BENCH|WELL)-\\d{2}.*', true) as number[][])!, /^REAST-WELL-\d\d$/);
});
