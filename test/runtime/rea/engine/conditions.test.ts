// Faces, layers and the table of a deck's conditions must give what the same words do in the story itself.
import test from 'ava';
import fc from 'fast-check';
import { plainText, type Value } from '../../../../runtime/rea/engine/index.ts';
import { cards, read } from './reader.ts';

const RUNS = { seed: 7, numRuns: 150 };
const value = fc.constantFrom<Value>(undefined, 0, 1, -2.5, 7, '', '7', ' a b ', true, false, [], [1, 7]);
const values = fc.tuple(value, value);
const { sum } = fc.letrec<{ sum: string; operand: string }>((tie) => ({
  operand: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom('story.a', 'story.b', '0', '7', '"7"', 'true'),
    tie('sum'),
  ),
  sum: fc
    .tuple(tie('operand'), fc.constantFrom(...'+ - * / % < <= = != > in and or'.split(' ')), tie('operand'))
    .map((parts) => `(${parts.join(' ')})`),
}));

/** Reads a story that waits for its variables to be set. */
function readWith(text: string, given: Value[]) {
  const reader = read(`+ [Go]\n-\n${text}`);
  given.forEach((each, index) => reader.story.set(`story.${'ab'[index]}`, each));
  return reader;
}

test('a face reads as the same words do in prose, whatever its values are', (t) => {
  const word = fc.oneof(
    fc.constantFrom('x', ' ', ' y ', '{story.a}', '{story.b}', '{7}', '{" "}', '{undefined}'),
    sum.map((text) => `{${text}}`),
  );
  const words = fc.array(word, { minLength: 1, maxLength: 4 }).map((list) => list.join(''));
  fc.assert(
    fc.property(words, fc.constantFrom('', '**'), values, (inside, mark, given) => {
      const line = mark ? `${mark}<${inside}>${mark}` : `x${inside}{story.a}`;
      const reader = readWith(`${line}\n{define item c begin}{face begin}${line}{end face}{end item}`, given);
      const { lines } = reader.story.resolveCard('c').faces[0];
      t.deepEqual(lines, reader.take('Go').story.pause.lines, line);
    }),
    RUNS,
  );
});

test('a layer shows, and a card is eligible, just when an if would hold', (t) => {
  fc.assert(
    fc.property(sum, values, (condition, given) => {
      const reader = readWith(
        `{if ${condition} begin}a, b{end if}\n\n({eligible("d")})
${cards(`a when ${condition}`, `b when ${condition}`)}
{define item c begin}{layer image="l.png" when ${condition}}{end item}`,
        given,
      );
      const isShown = reader.story.resolveCard('c').layers.length > 0;
      t.is(reader.take('Go').text, isShown ? 'a, b|(a, b)' : '()', condition);
    }),
    RUNS,
  );
});

test('a face of numbers is one span, and an unset variable in it is reported', (t) => {
  const reader = readWith(
    '{define item c n=3 begin}{face begin}**{story.card.c.n}/{story.a + 1}**{end face}{end item}',
    [4],
  );
  t.deepEqual(reader.story.resolveCard('c').faces[0].lines[0].spans, [{ text: '3/5', style: 1 }]);
  reader.story.set('story.a', undefined);
  t.is(plainText(reader.story.resolveCard('c').faces[0].lines), '3/');
  t.deepEqual(reader.playFaults, ['eval/undefined-variable']);
});

test('cards whose faces are alike each show their own number, name and layer', (t) => {
  const card = (id: string, n: number) =>
    `{define item ${id} n=${n} begin}{layer image="l.png" when story.a > ${n}}
{face begin}**{story.card.${id}.n}**{end face}{face begin}{event.card_id}: {story.a}{end face}{end item}`;
  const { story } = readWith(card('c', 2.5) + card('d', 7) + card('e', 2.5), [4]);
  const seen = (id: string) => {
    const { layers, faces } = story.resolveCard(id);
    return [layers.length, ...faces.map(({ lines }) => plainText(lines))];
  };
  t.deepEqual(['c', 'd', 'e'].map(seen), [
    [1, '2.5', 'c: 4'],
    [0, '7', 'd: 4'],
    [1, '2.5', 'e: 4'],
  ]);
  t.deepEqual(story.resolveCard('c').faces[0].lines[0].spans, [{ text: '2.5', style: 1 }]);
});

test('in a deck of many conditions and priorities, each card keeps its own', (t) => {
  const numbers = Array.from({ length: 300 }, (_, n) => n);
  const heads = numbers.map((n) => `c${n} priority=${-n} when story.a > ${n % 70} and !drawn("c${299 - n}")`);
  const reader = readWith(`{draw card="c290"}{draw deck="d"}\n${cards(...heads)}`, [50]).take('Go');
  t.deepEqual(
    reader.offered,
    numbers.filter((n) => n % 70 < 50 && n !== 9 && n !== 290).map((n) => `c${n}`),
  );
});
