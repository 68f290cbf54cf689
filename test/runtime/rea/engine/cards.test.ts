// What decks and cards are defined with, in a file and in a package.
import test from 'ava';
import { fails } from '../../../../tools/rea/compiler/diagnostics.ts';
import { PLAY, SEEDS, looks, woken, hand } from './card-texts.ts';
import { cards, codes, compile, read } from './reader.ts';

const inPackage = (texts: Record<string, string>, decks = ['deck/dock']) => ({
  texts: { 'story/1.rea': '{play deck="dock"}', ...texts },
  manifest: { parts: ['story/1.rea'], decks },
});

test('a deck is one command with no body, and its head may run over lines', (t) => {
  const text = `{define deck d name="Dock",\n  deal=1}\nAfter.\n${cards('a', 'b')}${PLAY}`;
  t.deepEqual([read(text).text, read(text).offered.length, codes(text)], ['After.', 1, []]);
});

test('a deck has a name, a description and a back, and no defaults for them', (t) => {
  const { story } = read(
    `{define deck d name="Dock", description="Wet", back="b.png"}{define deck e}${cards('a')}`,
  );
  t.like(story.deck('d'), { name: 'Dock', description: 'Wet', back: 'b.png' });
  t.like(story.deck('e'), { description: '', back: undefined });
  t.is(story.resolveCard('a').back, 'b.png');
});

test("a deck is the reader's own unless its scope is group", (t) => {
  const { story } = read('{define manifest readers=[1, 2]}{define deck d scope="group"}{define deck e}');
  t.deepEqual([story.deck('d')!.group, story.deck('e')!.group], [true, false]);
});

test('a played card goes back, aside or out, as its deck says', (t) => {
  const after = (play: string) =>
    read(`{define deck d ${play}}${cards('a')}${PLAY}`)
      .take('a')
      .place('a');
  t.deepEqual(['', 'play=reusable', 'play=exhausted', 'play=consumed'].map(after), [
    'deck',
    'deck',
    'exhausted',
    'consumed',
  ]);
});

test("a deck's deal, pick, face and optional are defaults that a command overrides", (t) => {
  const deck = `{define deck d deal=3, pick=2, optional=true}${cards('a', 'b', 'c', 'e')}`;
  t.like(hand(read(deck + PLAY)), { picks: 2, optional: true });
  t.is(read(deck + PLAY).offered.length, 3);
  const own = read(`${deck}{play deck="d", deal=all, pick=1, optional=false}`);
  t.like(hand(own), { picks: 1, optional: false, cards: ['a', 'b', 'c', 'e'] });
  t.is(read(`{define deck d face="down"}${cards('a')}{play deck="d", face="up"}`).story.pause.kind, 'hand');
});

test('reclaim is seconds, never, or left to the platform', (t) => {
  const { story } = read('{define deck a reclaim=5}{define deck b reclaim=never}{define deck c}');
  t.deepEqual(
    ['a', 'b', 'c'].map((id) => story.deck(id)!.reclaim),
    [5, -1, undefined],
  );
});

test("a card's body takes prose, sets, calls and choices", (t) => {
  const reader = read(
    looks(
      'Hi.\n{set story.n = 2}\n{f()}\n* [Go]\n  Gone {story.n}.',
      `{function f() begin}Called.{end function}\n${PLAY}End.`,
    ),
  );
  t.is(reader.take('a', 'Go').text, 'Hi.|Called.|Gone 2.|End.');
});

test('a set may stand for card, with any of three closers or with no body', (t) => {
  const text = `${['card', 'define', 'tool'].map((end, i) => `{define tool t${i} deck=d begin}x{end ${end}}`).join('\n')}\n{define tool t3 deck=d}\n${PLAY}`;
  t.deepEqual([read(text).offered, codes(text)], [['t0', 't1', 't2', 't3'], []]);
  t.like(read(text).story.resolveCard('t3'), { set: 'tool', playable: false });
});

test('only deck= makes a member, wherever it is defined, and reading skips definitions', (t) => {
  const reader = read(`One.\n${PLAY}{define deck d}\n${woken('loose')}${cards('a')}Two.`);
  t.deepEqual(reader.offered, ['a']);
  t.is(reader.take('a').text, 'One.|A|Two.');
});

test('a name and a description show the present state, and any attribute is allowed', (t) => {
  const text =
    '{define item a name="{story.n} oars", description="for {story.n * 2}", image="a.png", lustre=3}{set story.n = 2}';
  const { story } = read(text);
  t.like(story.resolveCard('a'), { name: '2 oars', description: 'for 4', image: 'a.png' });
  story.set('story.n', 5);
  t.deepEqual([story.resolveCard('a').name, codes(text)], ['5 oars', []]);
});

test("a card's fate comes before its deck's, and that before its set's", (t) => {
  const reader = read(`{define cardset s play=consumed}{define deck d play=exhausted}
{define s a deck=d, play=reusable}{define s b deck=d}{define s c deck=e}{play a}{play b}{play c}`);
  t.deepEqual(
    ['a', 'b', 'c'].map((id) => reader.place(id)),
    ['deck', 'exhausted', 'consumed'],
  );
});

test('when ends the head, and extends to begin', (t) => {
  const text = `{set story.n = 2}${cards('a name="when not" when story.n > 1 and max(story.n, 0) < 3', 'b when story.n > 2', 'c')}${PLAY}`;
  t.deepEqual(read(text).offered, ['a', 'c']);
});

test('when is tested at each deal and only then, and unknown is not eligible', (t) => {
  let asked = 0;
  const text = `${cards('a when game.ask()', 'b when context.location = "pier"', 'c when !(context.location = "pier")')}[#top]\n+ [Deal]\n  {draw deck="d", optional}\n- -> top`;
  const reader = read(text, { extensions: { game: { ask: () => ++asked > 0 } } });
  reader.story.resolveCard('a');
  t.is(asked, 0);
  t.deepEqual(reader.take('Deal').offered, ['a']);
  reader.story.setContext('location', 'pier');
  t.deepEqual([reader.offered, asked], [['a'], 1]);
  reader.story.decline();
  t.deepEqual([reader.take('Deal').offered, asked], [['a', 'b'], 2]);
});

test('a higher priority is dealt first', (t) => {
  const story = compile(`${cards('a priority=-1', 'b', 'c priority=2')}{play deck="d", deal=2}`);
  for (const seed of SEEDS) t.deepEqual(read(story, { seed }).offered, ['c', 'b']);
});

test('a card comes once, unless it is repeatable or is written to be reusable', (t) => {
  const all = cards('a', 'b repeatable=true', 'c play="reusable"', 'e play="reusable", repeatable=false');
  t.deepEqual(read(`${all}{play deck="d", pick=4}${PLAY}`).take('a', 'b', 'c', 'e').offered, ['b', 'c']);
});

test('a card sits out its cooldown in deals, empty ones included', (t) => {
  const deal = '{play deck="d", face="down" begin}{empty begin}\nnone\n{end empty}{end play}\n';
  t.is(read(cards('a repeatable, cooldown=2') + deal.repeat(5)).text, 'A|none|none|A|none');
});

test('weight is relative, and zero or less comes last', (t) => {
  const story = compile(
    `${cards('a weight=0', 'b weight=0.01', 'c weight=-3')}{play deck="d", face="down", count=3}`,
  );
  const orders = new Set(SEEDS.map((seed) => read(story, { seed }).text));
  t.deepEqual([...orders].sort(), ['B|A|C', 'B|C|A']);
});

test('tags are a list, however they are written', (t) => {
  t.is(
    read(`${cards('a tags=[x, y]', 'b tags="x, z"')}{story.card.a.tags} {"z" in story.card.b.tags}`).text,
    'x, y true',
  );
});

test('taking a role card gives its role, the latest wins, and returning it takes it away', (t) => {
  const show = '<{context.group.role}>\n';
  const text = `${cards('a role="king"', 'b role="fool"')}${show}{draw card=a}${show}${PLAY}${show}{return card=a}${show}{return card=b}${show}`;
  t.is(read(text).take('b').text, '<>|<king>|B|<fool>|<fool>|<>');
});

test('a mandatory card is in the hand whatever the cap', (t) => {
  t.deepEqual(
    read(`${cards('a priority=9', 'b mandatory', 'c mandatory=true')}{play deck="d", deal=1}`).offered,
    ['b', 'c'],
  );
});

test('a card that is alone is the whole hand, while it is eligible', (t) => {
  const reader = read(cards('a', 'b alone=true', 'c') + PLAY + PLAY);
  t.deepEqual(reader.offered, ['b']);
  t.deepEqual(reader.take('b').offered, ['a', 'c']);
});

test('a folder under deck/ is a deck, defined in its deck.rea', (t) => {
  const { story } = read(
    inPackage({ 'deck/dock/deck.rea': '{define deck dock name="Dock"}', 'deck/dock/a.rea': woken('a') }),
  );
  t.like(story.deck('dock'), { name: 'Dock', size: 1 });
});

test('the manifest lists folders, so a new card needs no edit of it', (t) => {
  t.deepEqual(read(inPackage({ 'deck/dock/a.rea': woken('a'), 'deck/dock/new.rea': woken('b') })).offered, [
    'a',
    'b',
  ]);
});

test("a card joins its folder's deck unless it names another, and inline cards join too", (t) => {
  const texts = {
    'deck/dock/a.rea': woken('a'),
    'deck/dock/b.rea': woken('b deck=sea'),
    'story/1.rea': `${woken('c deck=dock')}{play deck=dock}`,
  };
  t.deepEqual(read(inPackage(texts)).offered, ['c', 'a']);
});

test('files load in path order, and unlisted folders and stray prose are warned of', (t) => {
  const input = inPackage({
    'deck/dock/z.rea': woken('a'),
    'deck/dock/m.rea': `Stray.\n${woken('b')}`,
    'deck/sea/c.rea': woken('c deck=dock'),
  });
  t.deepEqual([read(input).offered, read(input).text], [['b', 'a'], '']);
  t.deepEqual(codes(input), ['parse/prose-in-deck-file', 'link/unlisted-deck-folder']);
});

test('a fault is silent to the reader, and its record has a place and no value', (t) => {
  const records: unknown[] = [];
  const compiled = compile('{set story.id = "SECRET"}\nA {1 +} B\n  {play card=story.id}');
  const reader = read(compiled, {
    report: (fault, address) => records.push(compiled.explain(fault, address)),
  });
  t.is(reader.text, 'A B');
  t.like(compiled.diagnostics, [
    { file: 'main.rea', line: 2, col: 7, severity: 'error', code: 'parse/invalid-expression' },
  ]);
  t.like(records, [{ line: 3, col: 14, code: 'eval/unknown-card' }]);
  t.notRegex(JSON.stringify(records), /SECRET/);
});

test('errors fail validation, warnings only when strict, and the rest never', (t) => {
  const verdicts = ['{draw}', '{end if}', '{vibrate 1}', '{todo x}'].map((text) => {
    const { diagnostics } = compile(text);
    return [diagnostics[0].severity, fails(diagnostics), fails(diagnostics, true)];
  });
  t.deepEqual(verdicts, [
    ['error', true, true],
    ['warning', false, true],
    ['degraded', false, false],
    ['info', false, false],
  ]);
});
