import { join } from 'node:path';
import test from 'ava';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { coverStory } from '../../tools/rea/terminal/cover.ts';
import { loadStory } from '../../tools/rea/package/load-story.ts';
import { readPictures } from '../../tools/rea/package/pictures.ts';
import { Reading } from '../../tools/rea/terminal/reading.ts';

const CARAVAN = join(PACKAGE_ROOT, 'games/caravan');

test('Caravan has no diagnostics, 30 cards or more in four decks, and art for every card', (t) => {
  const loaded = loadStory(CARAVAN);
  const pictures = readPictures(loaded);
  t.deepEqual(loaded.records, []);
  const { story } = new Reading(loaded);
  t.is(story.about.decks.length, 4);
  t.true(loaded.compiled.cards.filter(({ deck }) => deck).length >= 30);
  for (const { id } of loaded.compiled.cards) t.true(pictures.has(story.resolveCard(id).image!), id);
});

test("Caravan's log tells one kind of input from another", (t) => {
  const lines: string[] = [];
  const reading = new Reading(loadStory(CARAVAN), { seed: 1, print: (line) => lines.push(line) });
  while (!reading.story.get('story.day') && !reading.isOver) reading.answer('1');
  reading.answer('listen:thank you');
  reading.answer('scan:SALT-7');
  t.regex(lines.join('\n'), /one word, answered[^]*one stone, read/);
});

test('every reading of Caravan ends, and between them they reach every card and branch', (t) => {
  const { finished, deadEnds, unreachedCards, unreachedBranches, playFaults } = coverStory(
    loadStory(CARAVAN, { cover: true }),
    500,
    1,
  );
  t.deepEqual([finished, deadEnds, unreachedCards, unreachedBranches, playFaults], [500, [], [], [], []]);
});
