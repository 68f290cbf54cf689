import { readFileSync } from 'node:fs';
import test from 'ava';
import fc from 'fast-check';
import { openStory, Place, type Story } from '../../../../runtime/rea/engine/index.ts';
import { bytesSource } from '../../../../tools/rea/compiler/bytes-source.ts';
import { playOn } from './play-on.ts';
import { cards, compile, read } from './reader.ts';

const busy = compile(readFileSync(new URL('../../../fixtures/stories/busy.rea', import.meta.url), 'utf8'));
const readings = [fc.integer(), fc.array(fc.nat(999), { minLength: 60, maxLength: 60 })] as const;
const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

function open(seed: number): Story {
  const story = openStory(bytesSource(busy.bytes), { seed });
  story.setContext('weather', 'wet');
  return story;
}

/** The cards that a saved story is playing, or has lined up to play. */
function inPlay(story: Story): string[] {
  const { frames } = story.save().state as { frames: { card?: string; jobs: string[][] }[] };
  return frames.flatMap(({ card, jobs }) => [
    ...(card ? [card] : []),
    ...jobs.filter(([verb]) => verb === 'use').map(([, id]) => id),
  ]);
}

test('every card is always in exactly one place', (t) => {
  const seen = new Set<Place>();
  const holds = fc.property(...readings, (seed, moves) => {
    const story = open(seed);
    const consumed = new Set<string>();
    story.start();
    for (const move of moves) {
      playOn(story, move);
      const table = story.pause.kind === 'hand' ? story.pause.cards : [];
      const playing = inPlay(story);
      for (const { first, size } of story.about.decks.map((id) => story.deck(id)!)) {
        for (let card = first; card < first + size; card++) {
          const [id, place] = [story.cardId(card), story.placeOf(card)];
          const count = (ids: string[]) => ids.filter((each) => each === id).length;
          const bagged = count(story.bag().flatMap((entry) => Array(entry.count).fill(entry.id)));
          if (place === Place.Consumed) consumed.add(id);
          seen.add(place);
          if (bagged !== Number(place === Place.Held) || count(table) > Number(place === Place.Deck))
            return false;
          if (consumed.has(id) !== (place === Place.Consumed) || (place === Place.Playing && !count(playing)))
            return false;
        }
      }
    }
    return true;
  });
  fc.assert(holds, { seed: 7, numRuns: 30 });
  t.deepEqual([...seen].sort(), [Place.Deck, Place.Held, Place.Exhausted, Place.Consumed, Place.Playing]);
});

test('weight gives the right frequencies, in a hand, face down and for a trigger', (t) => {
  const DEALS = 1500;
  const weights = fc.array(
    fc.integer({ min: 1, max: 40 }).map((quarters) => quarters / 4),
    { minLength: 2, maxLength: 5 },
  );
  const holds = fc.property(
    fc.integer(),
    weights,
    fc.constantFrom('deal=1', 'face=down', 'trigger'),
    (seed, given, way) => {
      const deck = cards(...given.map((weight, i) => `c${i} repeatable weight=${weight}`));
      const text =
        way === 'trigger'
          ? `${deck.replaceAll('deck="d"', 'trigger=scan')}+ [Stay]`
          : `${deck}[#a]\n+ [Go]\n{play deck=d, ${way}}\n-> a`;
      const counts = given.map(() => 0);
      const { story } = read(text, { seed, taken: (id) => counts[Number(id[1])]++ });
      for (let i = 0; i < DEALS; i++) {
        if (way === 'trigger') story.trigger('scan');
        else if (story.choose(0)) story.pick(0);
      }
      const total = given.reduce((sum, weight) => sum + weight);
      // Within four standard deviations.
      return given.every(
        (weight, i) =>
          Math.abs(counts[i] - (DEALS * weight) / total) <
          4 * Math.sqrt(((DEALS * weight) / total) * (1 - weight / total)),
      );
    },
  );
  t.notThrows(() => fc.assert(holds, { seed: 7, numRuns: 12 }));
});

test('saving and loading at every pause does not change the transcript', (t) => {
  const kinds = new Set<string>();
  const holds = fc.property(...readings, (seed, moves) => {
    const straight = open(seed);
    let broken = open(seed);
    straight.start();
    broken.start();
    return moves.every((move) => {
      const save = plain(broken.save());
      broken = open(move);
      broken.load(save);
      playOn(straight, move);
      playOn(broken, move);
      kinds.add(straight.pause.kind);
      return JSON.stringify(straight.pause) === JSON.stringify(broken.pause);
    });
  });
  fc.assert(holds, { seed: 7, numRuns: 30 });
  t.deepEqual([...kinds].sort(), ['choice', 'hand', 'input', 'more', 'wait']);
});

test("a card's when means the same in a deal as in an if", (t) => {
  const atom = fc.constantFrom(
    'story.n',
    'story.s',
    'story.none',
    'story.list',
    'context.light',
    'context.known',
    'story.n + 1',
    'drawn("z")',
    'held("z")',
  );
  const comparison = fc.tuple(
    atom,
    fc.constantFrom('<', '<=', '=', '!=', '>', '>='),
    fc.constantFrom('2', '3', '"2"', 'false', 'undefined', 'story.n'),
  );
  const { condition } = fc.letrec<{ condition: string }>((tie) => ({
    condition: fc.oneof(
      { maxDepth: 5 },
      atom,
      comparison.map((parts) => parts.join(' ')),
      tie('condition').map((inner) => `!(${inner})`),
      fc
        .tuple(tie('condition'), fc.constantFrom(') and (', ') or ('), tie('condition'))
        .map((parts) => `(${parts.join('')})`),
    ),
  }));
  const holds = fc.property(fc.array(condition, { minLength: 80, maxLength: 80 }), (conditions) => {
    const setUp =
      '{set story.n = 2}{set story.s = ""}{set story.list = []}{define card z deck=e}{give z}\n+ [Go]\n- ';
    const ifs = conditions.map((each, i) => `{if ${each} begin}c${i}, {end if}`).join('');
    const reader = read(
      `${cards(...conditions.map((each, i) => `c${i} when ${each}`))}${setUp}{eligible("d")},\n${ifs}`,
    );
    reader.story.setContext('known', 3);
    const [dealt, tested] = reader.take('Go').text.split('|');
    return dealt === tested;
  });
  t.notThrows(() => fc.assert(holds, { seed: 7, numRuns: 10 }));
});
