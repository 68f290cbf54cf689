import test from 'ava';
import fc from 'fast-check';
import { formatDiagnostic } from '../../../../tools/rea/compiler/diagnostics.ts';
import { cards, codes, compile, read } from '../../../runtime/rea/engine/reader.ts';

for (const [code, text] of [
  ['parse/unterminated-block', '{if true begin}'],
  ['parse/unterminated-command', 'a { b'],
  ['parse/orphan-block-end', '{end if}'],
  ['parse/missing-deck-subject', '{play deal=2}'],
  ['parse/invalid-storylet-match', '{define card a trigger=scan, match="("}'],
  ['parse/invalid-pattern', '{"a" matches /(a)\\1/}'],
  ['parse/unknown-attribute', '{define deck d dael=2}'],
  ['parse/invalid-attribute', '{define deck d play=gone}'],
  ['parse/unexpected-when', '{set story.a = 1 when true}'],
  ['parse/body-property', '{define card a deck=d begin}\npriority: 3\n{end card}'],
  ['parse/missing-event-subject', '{on use begin}{end on}'],
  ['parse/unknown-event', '{on sneeze begin}{end on}'],
  ['parse/ambiguous-event-subject', `${cards('a')}{on use card=a, deck=d begin}{end on}`],
  ['parse/unknown-command', '{paly deck=d}'],
  ['parse/misplaced-command', '{break}'],
  ['parse/invalid-command', '{if true}'],
  ['parse/invalid-expression', '{if story.a == 1 begin}{end if}'],
  ['parse/invalid-name', '{define card 12}'],
  ['parse/dotless-set', '{set gold = 1}'],
  ['parse/superseded', '{storylet a begin}x{end storylet}'],
  ['parse/manifest-not-first', 'x\n{define manifest title="a"}'],
  ['parse/external-link', '[a > https://example.org]'],
  ['parse/nesting-too-deep', '{if true begin}'.repeat(5000) + '{end if}'.repeat(5000)],
  ['link/unknown-deck', '{draw deck=d}'],
  ['link/unknown-card', '{play a}'],
  ['link/unreachable-card', '{define card a begin}x{end card}'],
  ['link/deck-short-of-deal', `${cards('a')}{play deck=d, deal=2}`],
  ['link/group-deck-without-readers', '{define deck d scope=group}'],
  ['link/storylet-requires-unset-variable', cards('a when story.a > 1 and !story.b')],
  ['link/unknown-storylet-trigger', '{define card a trigger=scna}'],
  ['link/duplicate-card', cards('a', 'a')],
  ['link/duplicate-definition', '[#a]\n[#a]'],
  ['link/unknown-domain', '{set player.gold = 1}'],
  ['link/redefines-builtin', '{function max() begin}{end function}'],
  ['link/undefined-function', '{nope()}'],
  ['link/undefined-anchor', '-> a'],
  ['link/unknown-part', '[[ b.rea ]]'],
  ['link/undefined-item', '{give a}'],
  ['link/wait-no-escape', '{wait when context.light > 1}'],
  ['link/undeclared-extension', '{define manifest requires=[game]}{gmae.x()}'],
  ['eval/card-write-refused', '{set story.card.a.b = 1}'],
  ['eval/context-write-refused', '{set context.light = 1}'],
  ['eval/story-meta-write-refused', '{set story.meta.title = 1}'],
  ['eval/unsafe-variable-name', '{set story.__proto__.a = 1}'],
  ['meta/above-conformance-level', '{timer duration=3 begin}x{end timer}'],
  ['style/todo', '{todo more}'],
]) {
  test(`${code} is reported, and nothing else`, (t) => void t.deepEqual(codes(text), [code]));
}

test('a deck that nothing deals is noted, unless game code may deal it', (t) => {
  const texts = { 'a.rea': cards('a') };
  t.deepEqual(
    [false, true].map((hosted) => compile({ texts, hosted }).diagnostics.map(({ code }) => code)),
    [['link/undealt-deck'], []],
  );
});

test('a record names the place and the remedy', (t) => {
  t.deepEqual(
    compile(`\ufeff${cards('king')}\r\n  {play deck=d}{play kign}`).diagnostics.map(formatDiagnostic),
    ['main.rea:5:22: warning link/unknown-card: there is no card "kign"; did you mean "king"?'],
  );
});

test('a lone file may hold its manifest and its files', (t) => {
  const { manifest, files } = compile(
    '{define manifest title="T", version="2.0"}\n{define file "a.bin" encoding="base64" begin}\nAQI=\n{end file}',
  );
  t.deepEqual([manifest, [...files.get('a.bin')!]], [{ title: 'T', version: '2.0' }, [1, 2]]);
});

test('a story compiled for coverage says where it has been', (t) => {
  const compiled = compile({
    texts: { 'a.rea': `${cards('a', 'b')}[#s]\n* [X]\n  {if false begin}{else}{play a}{end if}\n* [Y]` },
    cover: true,
  });
  const missed = new Set(compiled.points);
  read(compiled, { reach: (point) => missed.delete(compiled.points[point]) }).take('X');
  t.deepEqual(
    [...missed].map(({ kind, name }) => `${kind} ${name}`),
    ['branch {if false begin}', 'option * [Y]', 'card b'],
  );
});

test('no text fails to compile, or to play', (t) => {
  const scraps =
    `{ } [ ] ( ) " \\ \` * + - -> ->-> _ | # = , . \n \n \n\n \n* \n+ \n- \n*\t* [#a] a a [[ ]] > < ! & ~ @ \0 \ud800 hidden begin when story.a 1 f() {f()} {story.a}
{if\t1\tbegin} {else} {end\tif} {end} {once\tbegin} {then} {for\tpart.a\tin\t[1,2]\tbegin} {while\t1\tbegin} {break} {switch\t1\tbegin} {case\t1}
{function\tf()\tbegin} {return\t1} {define\tcard\ta\tdeck=d\tbegin} {face\tbegin} {detail\tbegin} {play\ta} {play\tdeck=d} {play\tdeck=d\tbegin} {give\ta}
{empty\tbegin} {menu\tbegin} {wait\tbegin} {input\tname=story.a} {on\tuse\tcard=a\tbegin} {on\tstory_start\tbegin} {set {define {play {raw\tbegin} \n->\ta\n \n[[main.rea]]\n`.split(
      / |(?<=\})\n/,
    );
  const holds = fc.property(
    fc.array(fc.constantFrom(...scraps, ' '), { maxLength: 40, size: 'max' }),
    (pieces) => {
      const { story } = read(pieces.join(''));
      story.resolveCard('a');
      story.detail('a');
      for (let i = 0; i < 4; i++)
        void (story.choose(0) || story.pick(0) || story.enter('x') || story.proceed());
      return story.load(story.save()) === 'exact';
    },
  );
  t.notThrows(() => fc.assert(holds, { seed: 7, numRuns: 500 }));
});

test("a verb's handler is unsupported, though an event has its name", (t) => {
  const handler = '{on use chest begin}Opened.{end on}';
  t.deepEqual(
    [...new Set(codes(`${handler}\n{verbs begin}\n  use: "Use"\n{end verbs}`))],
    ['meta/above-conformance-level'],
  );
  t.deepEqual(codes(handler), ['parse/missing-event-subject']);
});
