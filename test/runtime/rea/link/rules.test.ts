import test from 'ava';
import { Place, PlayFault } from '../../../../runtime/rea/engine/index.ts';
import { apart, compile, type Seat, together } from './readers.ts';

const OPTIONS = {
  role: '{play deck="roles"}',
  'take role': '{draw card="king"}',
  loot: '{draw deck="loot" begin}\n{empty begin}Nothing left.{end empty}\n{end draw}',
  gem: '{draw card="gem"}',
  'use gem': '{play card="gem"}',
  'drop gem': '{return card="gem"}',
  'use rope': '{play card="rope"}',
  'drop rope': '{return card="rope"}',
  relic: '{draw card="relic"}',
  rumour: '{play deck="rumours" begin}\n{empty begin}No news.{end empty}\n{end play}',
  wise: '{set story.wise = true}',
  own: '{draw card="diary"}',
  count: '{set shared.count = shared.count + 1}',
  zero: '{set shared.count = 0}',
  red: '{set shared.flag = "red"}',
  blue: '{set shared.flag = "modrá 🚩 vlajka"}',
  who: 'Size {context.group.size}, kings {readers_in_role("king")}.',
  names: '{for part.name in context.group.readers begin}\n{part.name}\n{end for}',
  mine: '{if drawn("gem") begin}Drawn.{end if} {if held("gem") begin}Held.{end if}',
  gate: '{if context.group.role = "spy" begin}Spy.{end if} {if context.group.role = "king" begin}King.{end if}',
};

const TEXT = `
{define role king name="King", max=1}
{define deck roles scope="group", play="consumed", reclaim=10}
{define card king deck="roles", role="king" begin}You rule.{end card}
{define card spy deck="roles", role="spy" begin}You listen.{end card}
{define deck loot scope="group", play="consumed"}
{define card gem deck="loot" begin}It glows.{end card}
{define card rope deck="loot", play="exhausted" begin}It frays.{end card}
{define deck relics scope="group", reclaim=never}
{define card relic deck="relics"}
{define deck rumours scope="group", face="down"}
{define card gossip deck="rumours" begin}Gossip.{end card}
{define card secret deck="rumours", repeatable=true, cooldown=1 when story.wise begin}Secret.{end card}
{define deck private}
{define card diary deck="private"}
{on lose deck="roles" begin}Deposed.{end on}
{on lose deck="loot" begin}Lost {event.card_id}.{end on}
{on reader_join begin}Hello.{end on}
{on reader_leave begin}Goodbye.{end on}
{while true begin}
${Object.entries(OPTIONS)
  .map(([label, body]) => `+ [${label}]\n${body}`)
  .join('\n')}
{end while}
`;
const STORY = compile(TEXT);

const hand = ({ story: { pause } }: Seat) => (pause.kind === 'hand' ? pause.cards : pause.kind);
const say = (seat: Seat, label: string) => (seat.read(), seat.choose(label), seat.read());
const crown = (seat: Seat, role = 'king') => (seat.choose('role'), seat.choose(role));

/** Declares a test twice: with the authority as the reader in question, and with the guest. */
function eitherWay(
  title: string,
  body: (t, table: ReturnType<typeof together> & { one: Seat; other: Seat }) => void,
) {
  for (const who of ['host', 'guest'] as const) {
    test(`${title} (${who === 'host' ? 'the authority' : 'the guest'})`, (t) => {
      const table = together(STORY);
      body(t, { ...table, one: table[who], other: who === 'host' ? table.guest : table.host });
    });
  }
}

eitherWay('a group deck is one deck, and a reader deck a copy each', (t, { one, other, wait }) => {
  one.choose('gem');
  wait(1);
  one.choose('own');
  other.choose('own');
  other.choose('loot');
  t.deepEqual([one.bag(), other.bag(), hand(other)], [['gem', 'diary'], ['diary'], ['rope']]);
  t.deepEqual([one.story.deck('loot')!.remaining, other.story.deck('loot')!.remaining], [1, 1]);
});

eitherWay('drawing a role card gives the role to that reader alone', (t, { one, other, wait }) => {
  crown(one);
  wait(1);
  t.deepEqual([one.story.role, other.story.role], ['king', undefined]);
  t.deepEqual([say(one, 'gate'), say(other, 'gate')], ['King.', '']);
  t.deepEqual([say(one, 'who'), say(other, 'who')], Array(2).fill('Size 2, kings 1.'));
});

eitherWay('drawn and held are about this reader', (t, { one, other, wait }) => {
  one.choose('gem');
  wait(1);
  t.regex(say(one, 'mine'), /Drawn\.\s+Held\./);
  t.is(say(other, 'mine'), '');
});

eitherWay("a card goes back to its deck `reclaim` seconds after its holder's last word", (t, table) => {
  const { one, other, wait } = table;
  one.choose('take role');
  wait(1);
  wait(9, [other]);
  t.is(other.place('king'), Place.Away);
  wait(1.2, [other]);
  t.is(other.place('king'), Place.Deck);
  other.choose('take role');
  t.is(other.story.role, 'king');
});

eitherWay(
  'with no `reclaim` a card comes back after the grace period, and with `never` not at all',
  (t, table) => {
    const { one, other, wait } = table;
    one.choose('gem');
    wait(1);
    one.choose('relic');
    wait(1);
    wait(29, [other]);
    t.is(other.place('gem'), Place.Away);
    wait(1.2, [other]);
    t.is(other.place('gem'), Place.Deck);
    wait(600, [other]);
    t.is(other.place('relic'), Place.Away);
  },
);

eitherWay(
  'reader_join fires on meeting, and reader_leave once the grace period is over',
  (t, { one, cable, wait }) => {
    t.is(one.read(), 'Hello.');
    t.regex(say(one, 'names'), /^reader 1\s+reader 2$/);
    cable.plugged = false;
    wait(29);
    t.is(say(one, 'who'), 'Size 2, kings 0.');
    wait(1.2);
    t.is(one.read(), 'Goodbye.');
    t.is(say(one, 'who'), 'Size 1, kings 0.');
    cable.plugged = true;
    wait(2);
    t.is(one.read(), 'Hello.');
    t.deepEqual(one.statuses, ['linked', 'lost', 'alone', 'linked']);
  },
);

eitherWay(
  'a reader who is back within five minutes resumes with their own state',
  (t, { one, other, cable, wait }) => {
    for (const label of ['own', 'wise', 'relic']) one.choose(label);
    wait(1);
    cable.plugged = false;
    wait(295);
    cable.plugged = true;
    wait(2);
    t.deepEqual([one.bag(), one.story.get('story.wise')], [['diary', 'relic'], true]);
    t.is(other.place('relic'), Place.Away);
  },
);

eitherWay('a vacated role is reported, and given to nobody', (t, { one, other, wait }) => {
  crown(one);
  wait(1);
  wait(40, [other]);
  t.deepEqual([other.vacated, other.story.role], [['king'], undefined]);
  t.is(say(other, 'who'), 'Size 1, kings 0.');
});

eitherWay('of two writes to a shared variable the later stands', (t, { one, other, wait }) => {
  one.choose('red');
  wait(1);
  t.is(other.story.get('shared.flag'), 'red');
  other.choose('blue');
  wait(1);
  t.is(one.story.get('shared.flag'), 'modrá 🚩 vlajka');
});

test('of two writes at once, both readers see the one that reached the authority last', (t) => {
  const { host, guest, wait } = together(STORY);
  guest.choose('red');
  host.choose('blue');
  wait(1);
  t.deepEqual([host.story.get('shared.flag'), guest.story.get('shared.flag')], ['red', 'red']);
});

test('increments of a shared variable all count, made at once or while apart', (t) => {
  const { host, guest, cable, wait } = together(STORY);
  host.choose('zero');
  wait(1);
  for (let round = 0; round < 10; round++) {
    cable.plugged = round < 5;
    host.choose('count');
    guest.choose('count');
    wait(0.1);
  }
  cable.plugged = true;
  wait(2);
  t.deepEqual([host.story.get('shared.count'), guest.story.get('shared.count')], [20, 20]);
});

test('readers who link at the title are two from the first line', (t) => {
  const { host, guest } = together(compile('We are {context.group.size}.\n* [On]'));
  t.deepEqual([host.read(), guest.read()], ['We are 2.', 'We are 2.']);
});

test('with no link a story plays alone at once, and says so to its author', (t) => {
  const { host, wait } = apart(STORY);
  host.story.start();
  wait(1);
  t.is(say(host, 'who'), 'Size 1, kings 1.');
  host.choose('gem');
  t.deepEqual([host.bag(), host.playFaults, host.link.status], [['gem'], [PlayFault.NoTransport], 'alone']);
});

test('alone, only the drawn role counts in a story that has role cards', (t) => {
  const { host } = apart(STORY);
  host.story.start();
  t.is(say(host, 'gate'), '');
  crown(host, 'spy');
  t.is(say(host, 'gate'), 'Spy.');
});

test('with no role cards every role test passes alone, and none once linked', (t) => {
  const { host, cable, wait } = apart(
    compile(
      `{define role king}\n{define role spy}\n{while true begin}\n+ [gate]\n${OPTIONS.gate}\n{end while}`,
    ),
  );
  host.story.start();
  wait(1);
  t.regex(say(host, 'gate'), /Spy\.\s+King\./);
  t.is(host.story.role, 'king');
  cable.plugged = true;
  wait(2);
  t.is(say(host, 'gate'), '');
});

test('exactly one reader is the authority, and the other waits for its word', (t) => {
  const { host, guest, wait } = together(STORY);
  t.deepEqual([host.link.isAuthority, guest.link.isAuthority], [true, false]);
  host.choose('gem');
  guest.choose('relic');
  t.deepEqual([host.bag(), guest.bag(), hand(guest)], [['gem'], [], 'busy']);
  wait(1);
  t.deepEqual([guest.bag(), hand(guest)], [['relic'], 'choice']);
});

eitherWay('`when`, cooldowns and one-time marks stay with each reader', (t, { one, other, wait }) => {
  const rumour = (seat: Seat) => (seat.read(), seat.choose('rumour'), wait(1), seat.read());
  t.deepEqual([rumour(one), rumour(one), rumour(other)], ['Gossip.', 'No news.', 'Gossip.']);
  one.choose('wise');
  t.deepEqual([rumour(other), rumour(one)], ['No news.', 'Secret.']);
  other.choose('wise');
  t.deepEqual([rumour(other), rumour(one), rumour(one)], ['Secret.', 'No news.', 'Secret.']);
});

eitherWay(
  'a face-up hand reserves nothing, and is refreshed when a card leaves it',
  (t, { one, other, wait }) => {
    one.choose('loot');
    wait(1);
    other.choose('gem');
    wait(1);
    t.deepEqual([other.bag(), hand(one)], [['gem'], ['rope']]);
  },
);

test('a claim that loses the race gets a fresh hand', (t) => {
  const { host, guest, wait } = together(STORY);
  for (const seat of [guest, host]) seat.choose('loot');
  for (const seat of [guest, host]) seat.choose('gem');
  wait(1);
  t.deepEqual([host.bag(), guest.bag(), hand(guest)], [['gem'], [], ['rope']]);
});

test('a claim that loses the race for the last card runs {empty}', (t) => {
  const { host, guest, wait } = together(STORY);
  host.choose('use rope');
  wait(1);
  guest.choose('loot');
  guest.choose('gem');
  host.choose('gem');
  guest.read();
  wait(1);
  t.deepEqual([guest.read(), guest.bag()], ['Nothing left.', []]);
});

test('a claim that is sent again takes nothing twice', (t) => {
  const { host, guest, cable, ends, wait } = together(STORY);
  guest.choose('gem');
  wait(1);
  guest.choose('drop gem');
  wait(1);
  const claim = cable.lines[1].find((line) => /\[\d+,1,/.test(line))!;
  for (let repeat = 0; repeat < 3; repeat++) ends[1].send(claim);
  wait(1);
  t.deepEqual([host.place('gem'), guest.place('gem'), guest.bag()], [Place.Deck, Place.Deck, []]);
});

test('a guest waits out a short cut for its card, and reads on after a long one', (t) => {
  const { host, guest, cable, wait } = together(STORY);
  cable.plugged = false;
  guest.choose('gem');
  wait(29);
  t.is(hand(guest), 'busy');
  wait(1.2);
  t.deepEqual(guest.bag(), ['gem']);
  guest.choose('relic');
  host.choose('gem');
  guest.read();
  cable.plugged = true;
  wait(2);
  t.deepEqual([host.bag(), guest.bag(), host.place('relic')], [['gem'], ['relic'], Place.Away]);
  t.regex(guest.read(), /Lost gem\./);
});

eitherWay('reconnecting in time cancels the reclaim', (t, { one, other, cable, wait }) => {
  crown(one);
  wait(1);
  for (let cut = 0; cut < 3; cut++) {
    cable.plugged = false;
    wait(8);
    cable.plugged = true;
    wait(1);
  }
  wait(60);
  t.deepEqual([one.story.role, other.place('king'), other.vacated], ['king', Place.Away, []]);
});

test('a guest that is back too late finds its card and role gone, and `lose` fires', (t) => {
  const { host, guest, cable, wait } = together(STORY);
  crown(guest);
  wait(1);
  cable.plugged = false;
  wait(12);
  guest.read();
  cable.plugged = true;
  wait(2);
  t.deepEqual([guest.read(), guest.story.role, guest.place('king')], ['Deposed.', undefined, Place.Deck]);
  t.is(say(host, 'who'), 'Size 2, kings 0.');
});

test('an authority that was only cut off keeps its card, whatever the guest did meanwhile', (t) => {
  const { host, guest, cable, wait } = together(STORY);
  crown(host);
  wait(1);
  cable.plugged = false;
  wait(12);
  crown(guest);
  t.is(guest.story.role, 'king');
  cable.plugged = true;
  wait(2);
  t.deepEqual([host.story.role, guest.story.role, guest.place('king')], ['king', undefined, Place.Away]);
  t.is(say(guest, 'who'), 'Size 2, kings 1.');
});

eitherWay(
  'a consumed role card is reclaimed so that its seat can be filled, and no other spent card is',
  (t, table) => {
    const { one, other, wait } = table;
    for (const label of ['use gem', 'use rope']) {
      one.choose(label);
      wait(1);
    }
    crown(one);
    wait(1);
    wait(40, [other]);
    t.deepEqual(
      ['king', 'gem', 'rope'].map((id) => other.place(id)),
      [Place.Deck, Place.Consumed, Place.Exhausted],
    );
    crown(other);
    t.is(other.story.role, 'king');
  },
);

eitherWay('either reader can return an exhausted card', (t, { one, other, wait }) => {
  one.choose('use rope');
  wait(1);
  other.choose('drop rope');
  wait(1);
  t.is(one.place('rope'), Place.Deck);
});

eitherWay(
  "on loading a save, the session's decks and shared variables override it",
  (t, { one, other, wait }) => {
    const act = (seat: Seat, ...labels: string[]) => labels.forEach((label) => (seat.choose(label), wait(1)));
    act(one, 'gem', 'red');
    const save = one.story.save();
    act(one, 'drop gem', 'relic', 'use rope', 'own');
    act(other, 'gem', 'blue');
    t.is(one.story.load(save), 'exact');
    t.deepEqual([one.bag(), one.place('gem'), one.place('rope')], [['relic'], Place.Away, Place.Exhausted]);
    t.is(one.story.get('shared.flag'), 'modrá 🚩 vlajka');
    wait(1);
    t.deepEqual(other.bag(), ['gem']);
  },
);

eitherWay(
  'a reader whose power was cut keeps their role if they are back in time',
  (t, { one, other, wait }) => {
    crown(one);
    wait(1);
    const save = one.story.save();
    wait(5, [other]);
    one.powerOn();
    wait(2);
    one.story.load(save);
    wait(60);
    t.deepEqual([one.story.role, other.place('king'), other.link.isAuthority], ['king', Place.Away, true]);
    t.is(say(other, 'who'), 'Size 2, kings 1.');
  },
);

eitherWay('a save does not bring back a card that was reclaimed', (t, { one, other, wait }) => {
  crown(one);
  wait(1);
  const save = one.story.save();
  wait(12, [other]);
  one.powerOn();
  one.story.load(save);
  wait(2);
  t.deepEqual([one.story.role, one.place('king'), other.place('king')], [undefined, Place.Deck, Place.Deck]);
});

for (const linkFirst of [true, false]) {
  test(`two readers go on from their saves another day, linking ${linkFirst ? 'before' : 'after'} they load`, (t) => {
    const first = together(STORY);
    crown(first.host);
    first.host.choose('red');
    crown(first.guest, 'spy');
    first.wait(1);
    const { host, guest, cable, wait } = apart(STORY);
    cable.plugged = linkFirst;
    wait(2);
    // The other is the authority this time.
    host.story.load(first.guest.story.save());
    guest.story.load(first.host.story.save());
    cable.plugged = true;
    wait(60);
    t.deepEqual([host.story.role, guest.story.role], ['spy', 'king']);
    t.deepEqual([host.place('king'), guest.place('spy')], [Place.Away, Place.Away]);
    t.is(host.story.get('shared.flag'), 'red');
  });
}

test("a save that is resumed alone gets the other reader's cards back in their time", (t) => {
  const first = together(STORY);
  crown(first.guest);
  first.wait(1);
  const { host, wait } = apart(STORY);
  wait(100);
  host.story.load(first.host.story.save());
  wait(9);
  t.is(host.place('king'), Place.Away);
  wait(2);
  t.is(host.place('king'), Place.Deck);
});

test('a save made while a claim is under way gives the card once', (t) => {
  const { host, guest, wait } = together(STORY);
  guest.choose('loot');
  guest.choose('gem');
  const save = guest.story.save();
  wait(1);
  guest.story.load(save);
  wait(1);
  t.deepEqual([guest.bag(), hand(guest), host.place('gem')], [['gem'], 'choice', Place.Away]);
});

test('readers who began apart keep their cards, and the authority those that both have', (t) => {
  const { host, guest, cable, wait } = apart(STORY);
  for (const seat of [host, guest]) {
    seat.story.start();
    seat.choose('gem');
  }
  guest.choose('relic');
  guest.choose('red');
  cable.plugged = true;
  wait(2);
  t.deepEqual([host.bag(), guest.bag(), host.place('relic')], [['gem'], ['relic'], Place.Away]);
  t.is(host.story.get('shared.flag'), 'red');
});

eitherWay('starting again gives back what the reader took, and no more', (t, { one, other, wait }) => {
  one.choose('use gem');
  wait(1);
  crown(one);
  crown(other, 'spy');
  wait(1);
  one.story.start();
  t.is(one.place('spy'), Place.Away);
  wait(1);
  t.deepEqual([other.place('gem'), other.place('king'), other.story.role], [Place.Deck, Place.Deck, 'spy']);
});

eitherWay('starting again once the other reader has left gives whole decks', (t, { one, other, wait }) => {
  other.choose('relic');
  wait(1);
  wait(31, [one]);
  one.story.start();
  wait(1, [one]);
  one.choose('relic');
  t.deepEqual(one.bag(), ['relic']);
});

test('a reader with another story or build is refused, and both play alone', (t) => {
  const { host, guest, cable, wait } = apart(STORY, compile(TEXT.replace('It glows.', 'It gleams.')));
  cable.plugged = true;
  wait(2);
  for (const seat of [host, guest]) {
    seat.story.start();
    seat.choose('gem');
    wait(1);
    t.deepEqual([seat.statuses, seat.bag()], [['refused'], ['gem']]);
  }
});
