// The examples of the Rea specification, and of its page on cards and decks. They are not ours to keep here.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { plainText, Style } from '../../../../runtime/rea/engine/index.ts';
import { compile, read } from '../../../runtime/rea/engine/reader.ts';
import { THIRD_PARTY_DATA, testWithThirdPartyData } from '../../../support/setup.ts';

const FOLDER = join(THIRD_PARTY_DATA, 'rea');
const example = (number: number) => `${readFileSync(join(FOLDER, `seed-${number}.rea`), 'utf8')}\n`;
const BASIC = ['a', 'b', 'c', 'd']
  .map((id) => `{define card ${id} deck="basic" begin}${id}!{end card}\n`)
  .join('');
const STAY = '\n+ [Stay]\n';

// Most examples are fragments, which name cards, anchors and parts that they do not hold, and some are wrong on purpose.
// Messages are left out of the list, since they quote the text.
testWithThirdPartyData('every example compiles with the listed diagnostics, and starts', (t) => {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith('.rea'));
  const found = names.sort().flatMap((name) => {
    const story = compile(readFileSync(join(FOLDER, name), 'utf8'));
    t.notThrows(() => read(story), name);
    return story.diagnostics.map(({ line, severity, code }) => `${name}:${line}: ${severity} ${code}`);
  });
  t.deepEqual(
    found,
    readFileSync(join(import.meta.dirname, 'example-diagnostics.txt'), 'utf8')
      .trim()
      .split('\n'),
  );
});

testWithThirdPartyData(
  'the deck of roles deals its king face down, who takes the role and is consumed',
  (t) => {
    const text = `${example(1)}${example(2)}{play deck="roles"}\nBack.${STAY}[#council_chamber]\nCouncil.`;
    const reader = read(text);
    t.like(reader.story.deck('roles'), {
      name: 'Karty rolí',
      back: 'assets/cards/card-role-background.webp',
    });
    t.deepEqual([reader.story.role, reader.offered.length], ['king', 2]);
    t.regex(reader.take(reader.offered[0]).text, /^Zobudíš.*\|Council\.\|Back\.$/);
    t.is(reader.place('king'), 'consumed');
    t.regex(read(text).take('Prejdi sa po hradbách sám').text, /\|Kameň .*\|Back\.$/);
  },
);

testWithThirdPartyData('the coin has two faces, and is worth five gold when played', (t) => {
  const reader = read(`${example(3)}{play coin_gold}`);
  t.like(reader.story.resolveCard('coin_gold').faces, [
    { vertical: 15, lines: [{ spans: [{ text: 'Zlatá', style: Style.Bold }] }] },
    { vertical: 60, lines: [{ spans: [{ style: 0 }, { text: '5', style: Style.Bold }] }] },
  ]);
  t.deepEqual([reader.story.coins().amounts, reader.text], [[5, 0, 0], 'Vsunieš si mincu do dlane.']);
});

testWithThirdPartyData('the mercenary shows his numbers, and a crown once crowned', (t) => {
  const { story } = read(example(4));
  const { faces, layers } = story.resolveCard('mercenary');
  t.deepEqual(
    [faces.map(({ lines, horizontal }) => `${plainText(lines)}@${horizontal}`), layers.length],
    [['5@17', '7@82'], 1],
  );
  story.set('story.crowned', true);
  t.like(story.resolveCard('mercenary').layers[1], { vertical: 20, horizontal: 80, width: 18 });
});

testWithThirdPartyData("the knight's detail is read by turning him, and never by playing him", (t) => {
  const reader = read(`${example(5)}{play knight}`);
  t.regex(plainText(reader.story.detail('knight')), /^Rytier dostal .* odvolaná\.$/);
  t.regex(reader.text, /^Vyrážaš[^|]*$/);
});

testWithThirdPartyData('draw keeps a card, play runs one, and the king is forced and returned', (t) => {
  const reader = read(
    `${BASIC}{define card king deck="roles", play=exhausted begin}King.{end card}\n${example(6)}`,
  ).take('a', 'b');
  t.deepEqual([reader.bag, reader.text, reader.place('king')], [['a'], 'b!|King.', 'deck']);
});

testWithThirdPartyData('the market lays out three, and is bare in the end', (t) => {
  const reader = read(BASIC + example(7).repeat(5));
  t.is(reader.offered.length, 3);
  while (reader.offered.length) reader.take(reader.offered[0]);
  t.regex(reader.text, /^(Trh [^|]*\|\w!\|){4}Stánky [^|]*$/);
});

testWithThirdPartyData("a deck's state is read, and its pool listed", (t) => {
  const { text } = read(
    `${BASIC}{define card king deck="roles"}{draw card=king}{draw card=b}\n${example(8)}`,
  );
  t.regex(text, /^Stále [^|]*\|Karta [^|]*\|Zostáva 3 zo 4 kariet\.\|a\|c\|d$/);
});

testWithThirdPartyData(
  'the bench wakes in the second act and the word at any time, and each comes back',
  (t) => {
    const reader = read(`${example(9)}${STAY}[#bench_alley]\nAlley.`);
    t.is(reader.send('scan', 'REAST-BENCH-1'), 'nothing');
    reader.story.set('story.act', 2);
    t.is(reader.send('scan', 'reast-bench-1'), 'card');
    reader.take('Nasleduj šepot').send('listen', 'Abracadabra!');
    t.regex(reader.text, /^Kód .*\|Alley\.\|Slovo [^|]*$/);
    t.deepEqual(reader.offered, ['Stay']);
  },
);

testWithThirdPartyData('the corridor is fenced off', (t) => {
  const reader = read(`${example(9)}${example(10)}- Out.${STAY}`).take('Otvor dvere');
  t.is(reader.send('listen', 'abracadabra'), 'nothing');
  t.is(reader.take('Vyjdi von').send('listen', 'abracadabra'), 'card');
});
