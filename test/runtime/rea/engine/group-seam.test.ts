import test from 'ava';
import { type Group, Place } from '../../../../runtime/rea/engine/index.ts';
import { cards, read } from './reader.ts';

const DECK = `{define manifest readers=[1, 2]}{define deck d scope=group, play=consumed}${cards('a role=king', 'b')}`;
const PLAY = '{play deck=d begin}{empty begin}Gone.{end empty}{end play}\n+ [Stay]';

/** A group that answers each claim as it is told to, and notes all that it hears. */
function scripted(...answers: (boolean | undefined)[]) {
  const heard: unknown[] = [];
  const group: Group = {
    claim: () => answers.shift(),
    moved: (card, place) => heard.push([card, place]),
    assumed: (role) => heard.push(role),
    readersInRole: () => 2,
    share: (...what) => heard.push(what),
  };
  return { group, heard };
}

test("with no link a group's deck is the reader's own", (t) => {
  const reader = read(DECK + PLAY).take('a');
  t.deepEqual([reader.text, reader.story.role, reader.playFaults], ['A', 'king', ['env/no-transport']]);
});

test('a claim keeps the story busy until it is granted', (t) => {
  const { group, heard } = scripted(undefined, undefined, true);
  const reader = read(DECK + PLAY, { group }).take('a');
  const { pause } = reader.story;
  reader.do((story) => story.tick(1));
  t.true(pause.kind === 'busy' && reader.story.pause === pause);
  reader.do((story) => story.tick(1));
  t.deepEqual([reader.text, heard], ['A', [[0, Place.Playing], 'king', [0, Place.Consumed]]]);
});

test('a lost claim refreshes the hand, and runs empty if nothing is left', (t) => {
  const reader = read(DECK + PLAY, scripted(false, false)).take('a');
  t.deepEqual([reader.offered, reader.place('a')], [['b'], 'away']);
  t.is(reader.take('b').text, 'Gone.');
});

test('a card that another takes leaves the hand', (t) => {
  const reader = read(DECK + PLAY, scripted());
  reader.do((story) => story.placeCard(1, Place.Away));
  t.deepEqual(reader.offered, ['a']);
});

test('a reclaimed card takes its role with it, and lose fires', (t) => {
  const reader = read(`${DECK}{on lose card=a begin}Deposed.{end on}${PLAY}`, scripted(true)).take('a');
  reader.do((story) => story.placeCard(0, Place.Deck));
  t.deepEqual([reader.text, reader.story.role, reader.offered], ['A|Deposed.', undefined, ['Stay']]);
});

test('shared variables go to the group, sums as what was added', (t) => {
  const { group, heard } = scripted();
  const reader = read(
    '{set shared.n = 5}{set shared.n = shared.n - 2}{set story.n = 1}{readers_in_role("x")}',
    { group },
  );
  t.deepEqual(
    [reader.text, heard],
    [
      '2',
      [
        ['shared.n', 5, undefined],
        ['shared.n', 3, -2],
      ],
    ],
  );
});

test('a signal waits for the fence to open', (t) => {
  const reader = read(
    '{on reader_join begin}Hi, {event.reader_name}.{end on}{triggers off}\n* [Go]\n  {triggers on}\n- On.\n+ [Stay]',
  );
  reader.do((story) => story.signal('reader_join', 'Ada'));
  t.is(reader.text, '');
  t.is(reader.take('Go').text, 'On.|Hi, Ada.');
});
