// Drawing, playing and returning cards, and what goes into a hand.
import test from 'ava';
import { PLAY, SEEDS, woken, hand } from './card-texts.ts';
import { cards, codes, compile, read } from './reader.ts';

const DRAW = '{draw deck="d"}\n';

test('draw puts a card in the Bag, unplayed', (t) => {
  const reader = read(cards('a', 'b') + DRAW).take('b');
  t.deepEqual([reader.bag, reader.text, reader.place('b')], [['b'], '', 'held']);
});

test('play runs the cards in the order picked, once all are, and then goes on', (t) => {
  const reader = read(`${cards('a', 'b', 'c')}{play deck="d", pick=2}\nAfter.`);
  t.is(reader.take('c').text, '');
  t.is(reader.take('a').text, 'C|A|After.');
});

test('a forced card ignores its conditions, leaves the Bag, and stays spent if it is', (t) => {
  t.is(read(`${cards('a cooldown=5 when false')}{play card="a"}{play a}`).text, 'A|A');
  t.is(read(`${cards('a play=exhausted', 'b play=consumed')}{play a}{play a}{play b}{play b}`).text, 'A|B');
  t.deepEqual(read(`${cards('a')}{draw card="a"}{play a}`).bag, []);
});

test('draw card= takes a card only from its deck', (t) => {
  t.deepEqual(read(`${cards('a', 'b play=consumed')}{draw card=a}{draw card=a}{play b}{draw card=b}`).bag, [
    'a',
  ]);
});

test('return brings back a held, exhausted, used or cooling card, and not a consumed one', (t) => {
  const all = cards('a play=consumed', 'b play=exhausted', 'c', 'e repeatable cooldown=9', 'f play=consumed');
  const back = [...'abcef'].map((id) => `{return card="${id}"}`).join('');
  const reader = read(`${all}{draw card=a}{play b}{play c}{play e}{play f}${back}${PLAY}`);
  t.deepEqual([reader.offered, reader.bag], [['a', 'b', 'c', 'e'], []]);
});

test('return with a value still leaves a function, and with card= does not', (t) => {
  const reader = read(
    `${cards('a')}{function f(card) begin}{return card=a}{return card + 1}never{end function}{draw card=a}={f(1)}`,
  );
  t.deepEqual([reader.text, reader.bag], ['=2', []]);
});

test('both verbs have a block with a prompt', (t) => {
  for (const verb of ['draw', 'play']) {
    const reader = read(
      `${cards('a')}{${verb} deck="d" begin}\nWhich?\n{empty begin}None.{end empty}\n{end ${verb}}`,
    );
    t.deepEqual([reader.text, hand(reader).verb], ['Which?', verb]);
  }
});

test('empty runs in place of the prompt, and not when a hand is declined', (t) => {
  const block = '{play deck="d", optional begin}\nWhich?\n{empty begin}None.{end empty}\n{end play}\nEnd.';
  t.is(read(cards('a when false') + PLAY + block).text, 'None.|End.');
  const reader = read(cards('a') + block);
  reader.do((story) => story.decline());
  t.is(reader.text, 'Which?|End.');
});

test('count or pick takes from one hand, and both together deal again', (t) => {
  const five = cards('a', 'b', 'c', 'e', 'f');
  for (const key of ['count', 'pick']) {
    const reader = read(`${five}{draw deck="d", deal=2, ${key}=3}`);
    t.is(reader.take(...reader.offered).story.pause.kind, 'end');
  }
  const reader = read(`${five}{draw deck="d", deal=3, pick=2, count=3}`);
  const sizes = [];
  while (reader.offered.length) {
    sizes.push([reader.offered.length, hand(reader).picks]);
    reader.take(reader.offered[0]);
  }
  t.deepEqual(sizes, [
    [3, 2],
    [2, 1],
    [3, 1],
  ]);
});

test('a hand face down prints its prompt, and is taken at random with no choice', (t) => {
  const story = compile(`${cards('a', 'b')}{play deck="d", face="down" begin}\nFate.\n{end play}`);
  t.deepEqual(new Set(SEEDS.map((seed) => read(story, { seed }).text)), new Set(['Fate.|A', 'Fate.|B']));
});

test('only an optional hand may be left, at once or part way', (t) => {
  const reader = read(
    `${cards('a', 'b', 'c')}{draw deck="d", pick=2, optional=true}{draw deck="d", pick=5}`,
  ).take('a');
  t.true(reader.story.decline());
  t.deepEqual([reader.story.decline(), hand(reader).picks], [false, 2]);
  t.deepEqual(read(`${cards('a')}{draw deck="d", optional, face="down"}`).bag, ['a']);
});

test('a card is eligible only if in its deck, unused, not cooling and its when holds', (t) => {
  const all = cards(
    'a repeatable',
    'b repeatable play=exhausted',
    'c',
    'e repeatable cooldown=1',
    'f when false',
    'g',
  );
  t.deepEqual(read(`${all}{draw card=a}{play b}{play c}{play e}${PLAY}`).offered, ['g']);
});

test('chance decides only within a priority', (t) => {
  const story = compile(
    `${cards('a', 'b', 'c priority=1 weight=0', 'e priority=-1 weight=99')}{play deck="d", deal=2}`,
  );
  t.deepEqual(new Set(SEEDS.map((seed) => `${read(story, { seed }).offered}`)), new Set(['c,a', 'c,b']));
});

test('the first card that is alone beats the others, and mandatory ones', (t) => {
  t.deepEqual(read(cards('a mandatory priority=5', 'b alone', 'c alone priority=1') + PLAY).offered, ['c']);
});

test('mandatory cards count toward the deal, and the rest fill it', (t) => {
  const all = cards('a priority=1', 'b mandatory priority=-1', 'c');
  t.deepEqual(
    [2, 9].map((deal) => read(`${all}{play deck="d", deal=${deal}}`).offered),
    [
      ['a', 'b'],
      ['a', 'c', 'b'],
    ],
  );
});

test('face up is by priority and source order, and face down heeds neither', (t) => {
  const all = cards('a', 'b mandatory', 'c priority=1');
  t.deepEqual(read(all + PLAY).offered, ['c', 'a', 'b']);
  const story = compile(`${all}{play deck="d", face="down"}`);
  t.is(new Set(SEEDS.map((seed) => read(story, { seed }).text)).size, 3);
});

test('cards left behind are untouched', (t) => {
  const reader = read(
    `${cards('a role=x', 'b role=y cooldown=3')}${PLAY}{drawn("a")} {drawn("b")} {context.group.role}\n${PLAY}`,
  ).take('a');
  t.deepEqual([reader.text, reader.offered], ['A|true false x', ['b']]);
});

test('a card in play is not dealt within itself, and meets its fate unless it was returned', (t) => {
  const reader = read(
    `${woken('a deck=d repeatable play=exhausted', PLAY)}${woken('b deck=d play=consumed', '{return card=b}')}${PLAY}`,
  ).take('a');
  t.deepEqual([reader.offered, reader.place('a')], [['b'], 'playing']);
  t.deepEqual([reader.take('b').place('a'), reader.place('b')], ['exhausted', 'deck']);
});

test('drawn is true by any route, and stays so after a return', (t) => {
  t.is(
    read(`${cards('a', 'b', 'c')}{give a}{play b}{return card=a}{[drawn("a"), drawn("b"), drawn("c")]}`).text,
    'B|true, true, false',
  );
});

test('held is true only while the card is in the Bag', (t) => {
  t.is(
    read(`${cards('a')}{held("a")} {draw card=a}{held("a")} {return card=a}{held("a")}`).text,
    'false true false',
  );
});

test('size counts members, and remaining those that may still come; neither can be set', (t) => {
  const text = `${cards('a', 'b', 'c when false', 'e repeatable cooldown=4')}{draw card=a}{play b}{play e}{set story.deck.d.size = 9}{story.deck.d.remaining}/{story.deck.d.size}`;
  t.deepEqual([read(text).text, codes(text)], ['B|E|2/4', ['eval/card-write-refused']]);
});

test('a hand names its deck, whose counter is always there to show', (t) => {
  const reader = read(cards('a', 'b', 'c') + DRAW + DRAW).take('a');
  t.like(reader.story.deck(hand(reader).deck), { remaining: 2, size: 3 });
});

test('eligible lists the pool in order, with no cap, chance or cooling', (t) => {
  const all = `{define deck d deal=1}${cards('a alone', 'b priority=1 when random(1, 2)', 'c repeatable cooldown=1')}{play c}\n`;
  const roll = '{random(1, 1000000)}';
  const listed = read(`${all}{eligible("d")}\n{for part.c in eligible("d") begin}{part.c}{end for}\n${roll}`);
  t.is(listed.text, `C|b, a|ba|${read(all + roll).text.slice(2)}`);
});

test("story.card reads a card's typed properties", (t) => {
  const text = `${cards('a guard=5, odds=+2, lit=false, label="7"')}{story.card.a.guard + story.card.a.odds} {story.card.a.lit} <{story.card.a.label}{story.card.z.x}>`;
  t.deepEqual(
    [read(text).text, codes(text)],
    ['7 false <>', ['eval/unknown-card-property', 'eval/unknown-card']],
  );
});
