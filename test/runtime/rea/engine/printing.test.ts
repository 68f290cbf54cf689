// Short stories, and what each prints.
import test from 'ava';
import { cards, F, read } from './reader.ts';

/** A title, a story, what it prints, and the options to take. */
const PRINTS: [string, string, string, ...string[]][] = [
  ['a backslash joins lines and escapes marks', 'a \\\n  b \\* \\{c\\} \\\\', 'a b * {c} \\'],
  [
    'marks that do not touch text, or are inside a word, are literal',
    'a * b * snake_case_name',
    'a * b * snake_case_name',
  ],
  [
    'backticks and raw blocks are verbatim',
    '`{a} *b*` {raw begin}{c}{end raw}\n`\n {d}\n`',
    '{a} *b* {c}| {d}',
  ],
  [
    'comments print nothing',
    'a {comment x {y} "}b\n{comment begin}\n{if}\n{end comment}\n{comment begins so}\nc',
    'a b|c',
  ],
  [
    'varying text stays, loops or stops',
    '{for part.i in [1,2,3] begin}\n{a|b} {&a|b} {!a|b}.\n{end for}',
    'a a a.|b b b.|b a .',
  ],
  ['once gives way to then', '{for part.i in [1,2,3] begin}{once begin}a{then}b{end once}{end for}', 'abb'],
  ['a brace in a string does not end a command', '{set story.s = "}{"}{story.s}', '}{'],
  ['an unknown command is skipped with its block', 'a{frob x begin}b{end frob}c', 'ac'],
  ['names may be in any script', '{set story.kôň = 2}{story.kôň}', '2'],
  [
    'undefined unsets a whole subtree',
    '{set story.a.b = 1}{set story.ab = 2}{set story.a = undefined}<{story.a.b}{story.ab}>',
    '<2>',
  ],
  [
    'arrays index from 0',
    '{set story.a = [1, [2, 3]]}{story.a.0} {story.a[1][0]} {story.a.1.1} {story.a}',
    '1 2 3 1, [2, 3]',
  ],
  [
    'numbers print to 15 digits, and nothing for what is none',
    '{0.1 + 0.2} {1 / 3} {-0} {2.50} {100 * 1.5} <{1 / 0}{[]}{"a" * 2}>',
    '0.3 0.333333333333333 0 2.5 150 <>',
  ],
  ['a printed string is not parsed again', '{"*a* {b}"}', '*a* {b}'],
  [
    'operators bind in order',
    '{1 + 2 * 3} {-2 % 3} {1 < 2 = true} {false and true or true} {0 ? 1 : 0 ? 2 : 3} {not 0}',
    '7 -2 true true 3 true',
  ],
  [
    'equality does not coerce, but for the empty string',
    '{1 = "1"} {"" = false} {0 = false} {[1] = [1]}',
    'false true false true',
  ],
  [
    'plus joins text, and other arithmetic converts it',
    '{"1" + 2} {"6" / "2"} {"10" > 9} {"b" > "a"} {1 in 1} {1 !in [2]}',
    '12 3 true true false true',
  ],
  [
    'undefined spoils sums and orderings, but a counter starts from 0',
    '<{story.x + 1}> {story.x < 1} {set story.n = story.n - 2 + story.z}{set story.m = story.m + 2 - 3}<{story.n}> {story.m}',
    '<> false <> -1',
  ],
  ['and and or stop early', `${F('f()', 'no')}{false and f()} {1 or f()}`, 'false true'],
  [
    'unknown spreads, and is false to if',
    '<{!context.light}{context.light ? 1 : 2}{context.light or false}> {context.light and false} {context.light or true} {if !context.light begin}a{else}b{end if}',
    '<> false true b',
  ],
  [
    'matches takes a pattern',
    '{"Abc" matches /^a.c$/i} {"Abc" matches /^a/} {"x" !matches /a|b/}',
    'true false true',
  ],
  [
    'text has its functions',
    '{length("žaba")} {upper("ž")}{lower("A")}{trim(" b ")} {contains("abc", "b")} {replace("a.a", "a", "$&")} {join(split("a-b", "-"), "+")}',
    '4 Žab true $&.$& a+b',
  ],
  [
    'numbers have their functions',
    '{[abs(-2), min(3, 1), max([1, 4]), round(2.5), round(1.256, 2), floor(-1.5), ceil(1.2), clamp(9, 0, 5), random(3, 3)]}',
    '2, 1, 4, 3, 1.26, -2, 2, 5, 3',
  ],
  [
    'append and remove change a variable, and no copy of it',
    '{set story.a = [3, 1, 3]}{set story.b = story.a}{append(story.a, 2)}{remove(story.a, 3)}{story.a}; {sort(story.a)}; {slice(story.b, 1, 2)}; {sort(shuffle(story.b))}',
    '1, 3, 2; 1, 2, 3; 1; 1, 3, 3',
  ],
  [
    'values convert',
    '{number("2") + 1} {string(2) + 1} {boolean([])} {integer(-2.7)} <{number("x")}>',
    '3 21 false -2 <>',
  ],
  [
    'visits, turns and options are counted',
    '[#a]\n{visit_count("a")} {visited("b")} {turns()}\n+ [Again] -> a\n+ [On]\n[#b]\n{choice_count()} {reader_count()}',
    '1 false 0|2 false 1|2 1',
    'Again',
    'On',
  ],
  [
    'durations are milliseconds, and between may pass midnight',
    '{duration("PT1M30S")} {between("01:00", "23:00", "05:00")} {between("12:00", "23:00", "05:00")}',
    '90000 true false',
  ],
  [
    'plural follows English',
    '{for part.n in [0, 1, 2, 1.5] begin}{plural(part.n, zero="none", one="{} oar", other="{} oars")};{end for}',
    'none;1 oar;2 oars;1.5 oars;',
  ],
  [
    'plural follows Slovak',
    '{define manifest language="sk"}{for part.n in [0, 1, 4, 5, 102, 1.5] begin}{plural(part.n, one="a", few="b", many="c", other="d")}{end for}',
    'dabddc',
  ],
  [
    'select picks by key',
    '{select("f", m="he", f="she", other="it")} {select(1, m="he", other="it")}',
    'she it',
  ],
  [
    'switch takes one case',
    '{for part.x in [1, "b", 3] begin}{switch part.x begin}{case 1}a{case "b"}b{default}c{end switch}{end for}',
    'abc',
  ],
  [
    'loops count, break, continue and keep their last value',
    '{for part.x in [5, 6, 7, 8], part.i begin}{if part.i = 1 begin}{continue}{else if part.x = 7}{break}{end if}{end for}{part.x} {while part.x > 5, part.j begin}{set part.x = part.x - 1}{end while}{part.j}',
    '7 1',
  ],
  [
    'functions have defaults, recurse and print',
    `${F('f(n, m = 2)', '{if n < 1 begin}{return m}{end if}{return f(n - 1, m * 2)}')}{function g(count) begin}\nsay {count}\n{end function}\nI {g(f(3))} so.`,
    'I say 16 so.',
  ],
  [
    'a call alone drops its value, and may pause',
    '{function f() begin}\n* [Go]\n- In.\n{return 5}\n{end function}\n{f()}\nOut.',
    'In.|Out.',
    'Go',
  ],
  ['an option prints what is around its label', '* Say[.], you say.\n  Then.', 'Say, you say.|Then.', 'Say.'],
  [
    'options nest, and gathers rejoin them',
    '* [A]\n  * * [B]\n    b\n  * * [C]\n  - - mid\n* [D]\n  d\n- end',
    'b|mid|end',
    'A',
    'B',
  ],
  ['a fallback is taken when nothing else is left', '[#a]\n* [A] -> a\n* ->\n  Done.', 'Done.', 'A'],
  [
    'a branch ends at a dedent, or with no indent at a blank line',
    '* [A]\n  a\n* [B]\n  b\n\n  b2\nboth\n* [C]\nc\n* [D]\nd\n\nall',
    'a|both|c|all',
    'A',
    'C',
  ],
  [
    'a block in a branch does not cut the group short',
    '* [A]\n  {if true begin}\n  a\n  {end if}\n* [B]\n  b',
    'b',
    'B',
  ],
  [
    'options in blocks join one group',
    '[#a]\n{once begin}\n+ [A] -> a\n{end once}\n{once begin}\n+ [B] -> a\n{end once}\n{if context.light begin}\n* [C]\n{else}\n* [D] d\n{end if}',
    'd',
    'A',
    'B',
    'D',
  ],
  [
    'options after prose in a block join those after it',
    '{if !story.x begin}\nHi.{set story.x = 1}\n* [A] a\n{end if}\n* [B] b',
    'Hi.|a',
    'A',
  ],
  ['a block that offers nothing is passed by', '{if false begin}\n* [A]\n{end if}\nOn.', 'On.'],
  [
    'a heading is an anchor, and the flow falls through anchors',
    "Go. -> kings_zaba\nNo.\n## King's  Žaba!\n[#b]\nOn. -> nowhere\nEnd.",
    "Go.|King's  Žaba!|On.|End.",
  ],
  [
    "a tunnel returns at ->-> or its section's end, and a stray return is ignored",
    '->-> a\n->-> b\n->->\n-> z\n[#a]\na\n->->\nno\n[#b]\nb\n[#z]\nz',
    'a|b|z',
  ],
  ['a dash with no group is dropped', '{for part.x in [1, 2] begin}\n- {part.x}\n{end for}', '1|2'],
  [
    'items stack, and taking stops at none',
    '{give a count=4}{give b}{give c 4}{take a count=2}{take b count=9}{story.reader.inventory} {story.reader.pocket.a} {"b" in story.reader.inventory}',
    'a 2 false',
  ],
  [
    'coins make change, and are not spent if short',
    '{earn gold=1}{earn silver 2}{spend bronze 7}{spend gold 2}{story.reader.coins.gold} {story.reader.coins.silver} {story.reader.coins.bronze} {story.reader.coins.total}',
    '1 1 3 113',
  ],
  [
    'coins take new names and ratios',
    '{coins gold="Crown" silver_per_gold=4 bronze_per_silver=12}{earn silver 5}{story.reader.coins.gold} {story.reader.coinNames.gold} {story.reader.coins.total}',
    '1 Crown 60',
  ],
  [
    'handlers run for the set, the deck and then the card',
    `${['card=a', 'deck=d', 'set=card', 'card=a when false'].map((on) => `{on use ${on} begin}${on} {event.card_id}{end on}`).join('')}${cards('a')}{play a}`,
    'set=card a|deck=d a|card=a a|A',
  ],
  [
    'cards are acquired, missed and lost',
    `${['acquire', 'missed', 'lose'].map((on) => `{on ${on} deck=d begin}${on} {event.card_id}{end on}`).join('')}${cards('a', 'b')}{play deck=d}{give b}{take b}{take b}`,
    'acquire a|missed b|A|acquire b|lose b',
    'a',
  ],
  [
    'a menu comes back until enough are picked or none is left',
    '{menu select=2 begin}\n* A\n* B\n* C\n{end menu}\n{menu select=all begin}\n* D\n* E\n{end menu}\nEnd.',
    'C|A|E|D|End.',
    'C',
    'A',
    'E',
    'D',
  ],
  [
    'alone, a group command resolves at once',
    '{wait readers=all begin}x{end wait}{whisper to="a" begin}w{end whisper}{broadcast begin}b{end broadcast}{set shared.n = 1}{shared.n}{readers_in_role("a")}{context.group.size}\n{vote begin}\n* [North]\n{end vote}\n{vote.result}',
    'wb111|North',
    'North',
  ],
  [
    'alone, every role test passes',
    '{define role a}{define role b}{context.group.role} {context.group.role = "b"}',
    'a true',
  ],
  [
    'with single_role, only the first does',
    '{define manifest solo_mode="single_role"}{define role a}{define role b}{context.group.role = "a"} {context.group.role = "b"}',
    'true false',
  ],
  [
    'a hub that a card diverts to does not grow the stack',
    '{define card a deck=d repeatable begin}-> hub{end card}\n[#hub]\n{set story.n = story.n + 1}\n{if story.n < 99 begin}{play deck=d, face=down}\nnever\n{end if}\n{story.n}',
    '99',
  ],
];

for (const [title, story, printed, ...taken] of PRINTS) {
  test(title, (t) => void t.is(read(story).take(...taken).text, printed));
}

const MARKED_UP = `# The gate
@guard: Halt !
| = Quoted \\
  on {set story.n = 1 + 1}{story.n}
 
\`\`\` 
{x}
\`\`\`
* {story.n > 1} [Go] Gone.
  * * [On] On. -> road 
* [Stay] Stayed.
- - Never.
[#road]
Road.`;

test('every kind of space is a space in markup, and invisible characters are nothing', (t) => {
  const reading = (text: string) => {
    const reader = read(text);
    const { offered } = reader;
    return [offered, reader.take('Go', 'On').text.replace(/\s/g, ' '), reader.compiled.diagnostics.length];
  };
  const expected = reading(MARKED_UP);
  t.deepEqual(expected[0], ['Go', 'Stay']);
  for (const space of ['\xa0', '\u202f', '\u2009', '\u3000', '\t', '\u200b \xad', ' \u2060'])
    t.deepEqual(reading(MARKED_UP.replaceAll(' ', space)), expected, JSON.stringify(space));
});

test('prose keeps its no-break spaces, and has no other that the font lacks', (t) => {
  t.is(read('5\xa0km\u2009a\xadway\u2028{"a\tb"}').text, '5\xa0km away|a b');
});
