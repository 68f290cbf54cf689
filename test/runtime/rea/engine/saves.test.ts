import { readFileSync } from 'node:fs';
import test from 'ava';
import { openStory, plainText } from '../../../../runtime/rea/engine/index.ts';
import { bytesSource } from '../../../../tools/rea/compiler/bytes-source.ts';
import { cards, compile, read, Reader } from './reader.ts';

const fixture = (name: string) => readFileSync(new URL(`../../../fixtures/stored/${name}`, import.meta.url));
const versioned = (version: string, text: string) =>
  compile({ texts: { 'a.rea': text }, manifest: { id: 'x', version } });
const loaded = (from: Reader, version: string, text: string) => {
  const reader = new Reader(versioned(version, text));
  return [reader.do((story) => story.load(from.story.save())), reader] as const;
};

test('a story and a save of version 1 still open', (t) => {
  const story = openStory(bytesSource(fixture('version-1.story')));
  t.is(story.load(JSON.parse(`${fixture('version-1.save.json')}`)), 'exact');
  t.like(story.pause, { kind: 'hand', cards: ['tram'], taken: ['ferry'] });
  story.pick(0);
  t.deepEqual([story.get('story.trips'), story.coins().total], [2, 7]);
});

test('a stored story whose records have terms after their addresses deals and shows its cards whole', (t) => {
  const story = openStory(bytesSource(fixture('faces-v1.story')));
  story.start();
  t.like(story.pause, { kind: 'hand', cards: ['a'] });
  const { layers, faces } = story.resolveCard('a');
  t.deepEqual(
    [layers.map(({ image }) => image), faces.map(({ lines }) => plainText(lines))],
    [['on.png'], ['2', 'Have 4', 'Plain']],
  );
  t.deepEqual(story.resolveCard('a'), read(`${fixture('faces-v1.rea')}`).story.resolveCard('a'));
});

test('the compiler still writes version 1', (t) => {
  t.deepEqual(Buffer.from(compile(`${fixture('version-1.rea')}`).bytes), fixture('version-1.story'));
});

test('bytes that are no story are refused', (t) => {
  t.throws(() => openStory(bytesSource(new TextEncoder().encode('REA2'))), { message: /build it again/ });
});

test('a save outlives new cards, new sections and rewording, with its hand on the table', (t) => {
  const before = read(
    versioned('1.0.0', `${cards('a', 'b', 'c')}{give a}\n[#m]\nOld.\n{play deck=d}\nAfter.`),
  );
  const [outcome, reader] = loaded(
    before,
    '1.1.0',
    `${cards('new priority=1', 'c', 'b', 'a')}{give a}\n[#n]\nMore.\n[#m]\n${'Long. '.repeat(99)}\n{play deck=d}\nLater.`,
  );
  t.deepEqual(
    [outcome, reader.offered, reader.place('a'), reader.place('new')],
    ['exact', ['b', 'c'], 'held', 'deck'],
  );
  t.is(reader.take('c').text, 'Old.|C|Later.');
});

test('a save whose place is gone keeps its state, and starts its part again', (t) => {
  const before = read(
    versioned('1.0.0', '{set story.n = 4}{define card a deck=d begin}\n* [In]\n{end card}{play a}'),
  );
  const [outcome, reader] = loaded(before, '1.1.0', '{define card a deck=d}Top {story.n}.');
  t.deepEqual(
    [outcome, reader.text, reader.bag, reader.playFaults],
    ['moved', 'Top 4.', ['a'], ['flow/save-position-lost']],
  );
});

test('another major version, another story and what is no save change nothing', (t) => {
  const before = read(versioned('1.0.0', '* [A]'));
  const [outcome, reader] = loaded(before, '2.0.0', '* [A]');
  t.deepEqual([outcome, reader.playFaults], ['incompatible', ['flow/save-major-mismatch']]);
  const save = before.story.save();
  for (const bad of [
    null,
    3,
    {},
    { ...save, id: 'y' },
    { ...save, spec_version: 2 },
    { ...save, state: {} },
    { ...save, pages: [] },
  ]) {
    t.is(before.story.load(bad), 'incompatible');
  }
  t.deepEqual(before.story.save(), save);
});

test('a save keeps part. and leaves context. out, and story_resume follows a load', (t) => {
  const reader = read(
    '{on story_resume begin}Back {part.x}<{context.light}>.{end on}{set part.x = 1}Here.\n+ [A]',
  );
  reader.story.setContext('light', 5);
  t.is(reader.reloaded().text, 'Here.|Back 1<>.');
});

test('a restart forgets all, and takes a new seed', (t) => {
  const reader = read('{set story.n = story.n + 1}{story.n} {random(1, 1000000)}');
  const first = reader.text;
  reader.do((story) => story.start());
  const second = reader.text;
  t.true(second.startsWith('1 ') && second !== first);
});
