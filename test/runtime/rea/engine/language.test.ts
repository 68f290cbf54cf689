import test from 'ava';
import { type Line, plainText, Style, type WaitPause } from '../../../../runtime/rea/engine/index.ts';
import { cards, codes, compile, F, read, Reader } from './reader.ts';

const lines = (text: string): Line[] => read(text).story.pause.lines;

test('a blank line starts a paragraph, and a line of commands leaves none', (t) => {
  t.deepEqual(
    lines('  a\n{set story.x = 1}\nb\n\n\nc').map(({ opens }) => opens),
    [true, false, true],
  );
});

test('a choice of two on a known source takes one, however deeply it is nested', (t) => {
  const size = 'context.group.size';
  t.is(
    read(`{${size} ? 1 : 2}{!${size} ? 1 : 2}{${'('.repeat(30)}${size}${' ? 3 : 0)'.repeat(30)}}`).text,
    '123',
  );
});

test('styles nest', (t) => {
  const [{ spans }] = lines('**a** _b*c*_{underline begin}d{strike begin}e{end strike}{end underline}`f`');
  const { Bold, Italic, Underline, Strike, Mono } = Style;
  t.deepEqual(
    spans.map(({ style }) => style),
    [Bold, 0, Italic, Italic | Bold, Underline, Underline | Strike, Mono],
  );
});

test('a prefix lays a line out', (t) => {
  t.like(
    lines('{define character e name="Elena"}\n## h\n== c\n> r\n|| q\n@e: s\n---\n[!Alt < a.png, width=80]'),
    [
      { heading: 2 },
      { align: 'center', indent: 1 },
      { align: 'right' },
      { quote: 2 },
      { speaker: 'Elena', spans: [{ text: 's' }] },
      { rule: 3, spans: [] },
      { image: 'a.png', width: 80, spans: [{ text: 'Alt' }] },
    ],
  );
});

test('brackets hold footnotes, hints and cards', (t) => {
  t.like(
    lines('{define item k name=Key}[a > ^x > y][b > *one***three][$k][c > https://example.org]')[0].spans,
    [
      { text: 'a', footnote: 'x > y' },
      { text: 'b', hints: ['one', '', 'three'] },
      { text: 'Key', card: 'k' },
      { text: 'c', link: undefined },
    ],
  );
});

test('a link leads to an anchor or a part', (t) => {
  const input = { texts: { 'a.rea': '[x > #far][y > b.rea]\n+ [Stay]\n[#far]\nFar.', 'b.rea': 'B.' } };
  const printed = [0, 1].map((index) => {
    const reader = read(input);
    reader.do((story) => story.follow(story.pause.lines[0].spans[index].link!));
    return reader.text;
  });
  t.deepEqual(printed, ['xy|Far.', 'xy|B.']);
});

test('a gate wipes part., runs the opening sets once, and fires the handlers of chapters', (t) => {
  const on = ['story_start', 'chapter_start', 'chapter_end']
    .map((event) => `{on ${event} begin}${event}{end on}`)
    .join('');
  const texts = {
    'a.rea': `${on}{set part.x = 1}\n[[ b.rea:in ]]\nnever`,
    'b.rea':
      '# Top\n{set story.n = story.n + 1}\n[#in]\n<{part.x}>{story.n} {story.meta.chapter} {story.meta.progress}\n{once begin}-> top{end once}',
  };
  t.is(read({ texts }).text, 'story_start|chapter_start|chapter_end|chapter_start|<>1 b 1|Top|<>1 b 1');
});

test('a card in its own file finds anchors and functions in the active part', (t) => {
  const texts = {
    'a.rea': `${F('f()', 'one')}{play x}\n[[ b.rea ]]\n[#s]\nA`,
    'b.rea': `${F('f()', 'two')}{play x}\n-> z\n[#s]\nB\n[#z]`,
    'deck/d/x.rea': '{define card x begin}\n{f()}\n-> s\n{end card}',
  };
  t.is(read({ texts, manifest: { decks: ['deck/d'] } }).text, 'one|A|two|B');
});

test('presets override opening sets, and domains may be renamed', (t) => {
  t.is(
    read({
      texts: { 'a.rea': '{set dej.a = 1}{dej.a}{story.b}' },
      manifest: { domains: { story: 'dej' } },
      presets: { 'story.a': 7, 'story.b': 8 },
    }).text,
    '78',
  );
});

test('a star is used up and a plus is not, and with no option left the story is at a dead end', (t) => {
  t.deepEqual(read('[#a]\n* [A] -> a\n+ [B] -> a').take('A', 'B').offered, ['B']);
  const reader = read('[#a]\n* [A] -> a').take('A');
  t.like([reader.story.pause, ...reader.playFaults], [{ reason: 'dead-end' }, 'flow/no-eligible-choice']);
});

test('a reusable item stays in the Bag when played, and a consumed one is used up singly', (t) => {
  const played: string[] = [];
  const text =
    '{define item a begin}A{end item}{define item b play=consumed begin}B{end item}{give a}{give b count=2}\n+ [Stay]';
  const reader = read(text, { played: (...what) => played.push(what.join()) });
  for (const id of 'aab') reader.do((story) => story.playFromBag(id));
  t.deepEqual([reader.text, reader.bag, played.at(-1)], ['A|A|B', ['a', 'b'], 'b,item,consumed']);
});

test('the Collection knows which cards have been met', (t) => {
  const { story } = read(`${cards('a', 'b when false')}{play deck=d}`);
  t.deepEqual(
    [0, 1].map((card) => [story.cardId(card), story.hasMet(card)]),
    [
      ['a', true],
      ['b', false],
    ],
  );
});

test('a wait shows its note until its condition holds, or it gives up', (t) => {
  const text =
    '{wait escape=duration("PT1M"), escape_to="late" when context.location matches circle(@(48.14, 17.1), 500) begin}Walk.{end wait}\nHere.\n[#late]\nOn.';
  const [walker, idler] = [read(text), read(text)];
  const { note, sensors } = walker.story.pause as WaitPause;
  t.deepEqual([plainText(note), sensors], ['Walk.', ['location']]);
  walker.do((story) => story.setContext('location', [48.14, 17.107]));
  t.is(walker.text, '');
  walker.do((story) => story.setContext('location', [48.14, 17.106]));
  t.is(walker.text, 'Here.|On.');
  idler.do((story) => story.tick(59_999));
  t.is(idler.story.pause.kind, 'wait');
  idler.do((story) => story.tick(1));
  t.is(idler.text, 'On.');
});

test('a wait with no condition is only a pause', (t) => {
  const reader = read('{wait begin}Rest.{end wait}On.');
  t.deepEqual([reader.do((story) => story.proceed()), reader.text], [true, 'On.']);
});

test('a clock condition that held while the story was closed counts', (t) => {
  const reader = read(
    '{wait between(context.time, "22:00", "05:00") begin}{end wait}{context.time.date} {context.time.weekday} {context.time.hour}',
  );
  reader.story.setClock(Date.UTC(2028, 1, 28, 12));
  const later = reader.reloaded();
  t.is(later.story.pause.kind, 'wait');
  later.do((story) => story.setClock(Date.UTC(2028, 1, 29, 13)));
  t.is(later.text, '2028-02-29 tuesday 13');
});

test('an input takes text, or a number that it clamps', (t) => {
  const reader = read(
    '{input name=story.a}{input name=story.n, type="number", min=1, max=9}{story.a = "Žofia"} {story.n + 1}',
  );
  t.deepEqual(
    ['Z\u030cofia', 'many', '50'].map((text) => reader.do((story) => story.enter(text))),
    [true, false, true],
  );
  t.is(reader.text, 'true 10');
});

test('options answer to scans, speech and typed text, and a scan waits for its code', (t) => {
  const reader =
    read(`{define action a listen="open"}{define action b description="lift the sofa; look under"}
{menu select=all begin}\n* hidden [&a] a\n* hidden [&b] b\n* [Wave] c\n{end menu}\n{scan target="X.1" begin}Scan.{end scan}\nDone.`);
  t.deepEqual(reader.offered, ['Wave']);
  const inputs = [
    ['text', 'wave'],
    ['text', 'I lift the sofa'],
    ['listen', 'OPEN up'],
    ['scan', 'XY1'],
    ['scan', 'x.1'],
  ];
  t.deepEqual(
    inputs.map(([kind, value]) => reader.send(kind, value)),
    ['option', 'option', 'option', 'nothing', 'option'],
  );
  t.is(reader.text, 'c|b|a|Scan.|Done.');
});

test("an extension is the host's function, and a missing one is undefined", (t) => {
  const reader = read('={game.add(2, 3)}{game.constructor()} {has("game")}', {
    extensions: { game: { add: (a: number, b: number) => a + b } },
  });
  t.deepEqual([reader.text, reader.playFaults], ['=5 true', ['env/missing-extension']]);
});

test('a scene visits a card, a deck or an anchor, and shares its flags', (t) => {
  const flags = new Set(['lit']);
  const reader = new Reader(
    compile(
      `{set story.n = 1}\nMain.\n${cards('a', 'b when story.flag.lit')}[#well]\n{story.n}{set story.flag.wet = true}{set story.flag.lit = false}\n[#on]\nNo.`,
    ),
    { flags },
  );
  reader.do((story) => story.visit({ card: 'a' }));
  reader.do((story) => story.visit({ deck: 'd' }));
  t.true(reader.story.visiting);
  reader.take('b').do((story) => story.visit({ anchor: 'well' }));
  t.deepEqual(
    [reader.text, [...flags], reader.story.visiting, reader.story.visit({ anchor: 'x' })],
    ['A|B|1', ['wet'], false, false],
  );
});

test('an answer that does not fit the pause changes nothing', (t) => {
  const { story } = read('* [A]');
  const before = story.save();
  const answers = [
    story.choose(1),
    story.choose(-1),
    story.pick(0),
    story.decline(),
    story.enter('x'),
    story.proceed(),
    story.follow('x'),
    story.playFromBag('x'),
  ];
  t.deepEqual([answers.includes(true), story.save()], [false, before]);
});

test('a BOM, CRLF and decomposed accents compile to the same bytes', (t) => {
  const text = `# Žaba\n{define card kôň deck=d, name="Kôň" begin}\n* [Áno] -> zaba\n{end card}\n{play kôň}\n`;
  t.deepEqual(compile(`\ufeff${text.normalize('NFD').replaceAll('\n', '\r\n')}`).bytes, compile(text).bytes);
  t.deepEqual(codes(text), []);
});

for (const [title, story, printed, fault] of [
  [
    'an endless loop',
    '{while true begin}{set story.n = story.n + 1}{end while}{story.n}',
    '1000',
    'flow/iteration-limit',
  ],
  ['an endless divert', '[#a]\n-> a', '', 'flow/iteration-limit'],
  [
    'endless recursion',
    `${F('f(n)', '{set story.n = n}{return f(n + 1)}')}={f(1)}{story.n}`,
    '=64',
    'flow/call-depth-exceeded',
  ],
  ['branching recursion', `${F('f()', '{return f() + f()}')}={f()}`, '=', 'flow/iteration-limit'],
  [
    'an endless tunnel',
    '[#a]\n{set story.n = story.n + 1}\n->-> a\n[#b]\n{story.n}',
    '33',
    'flow/tunnel-overflow',
  ],
  [
    'a condition that deals itself',
    `${cards('a when length(eligible("d")) >= 0')}{eligible("d")}`,
    'a',
    'flow/call-depth-exceeded',
  ],
  [
    'a doubling string',
    '{set story.s = "x"}{while story.s begin}{set story.s = story.s + story.s}{if !story.s begin}ok{end if}{end while}',
    'ok',
    'eval/value-too-large',
  ],
  [
    'a deepening array',
    '{set story.a = [1]}{while story.a begin}{set story.a = [story.a]}{end while}ok',
    'ok',
    'eval/value-too-large',
  ],
  ['a text split into too many', `={split("${'a'.repeat(501)}", "")}`, '=', 'eval/value-too-large'],
  ['a slow pattern', `{"${'a'.repeat(200)}" matches /(a?){90}b/}`, 'false', 'eval/match-too-slow'],
  [
    'a choice in an expression',
    '{function f() begin}\n* [A]\n- {return 1}\n{end function}\n={f()}',
    '=1',
    'flow/pause-in-expression',
  ],
]) {
  test(`${title} is cut off`, (t) => {
    const reader = read(story);
    t.deepEqual(
      [reader.text, reader.playFaults.includes(fault), reader.story.pause.kind],
      [printed, true, 'end'],
    );
  });
}

test('a long text comes a page at a time, and loses nothing', (t) => {
  const text = Array.from({ length: 500 }, (_, i) => `Line ${i}.`);
  const reader = new Reader(compile(text.join('\n')));
  reader.story.start();
  t.true(reader.story.pause.lines.length < 40);
  reader.do(() => {});
  t.is(reader.text, text.join('|'));
});
