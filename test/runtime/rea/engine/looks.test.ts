// A card's faces, layers and detail.
import test from 'ava';
import { plainText, Style } from '../../../../runtime/rea/engine/index.ts';
import { looks } from './card-texts.ts';
import { codes, compile, read } from './reader.ts';

const resolved = (inside: string) => read(looks(inside)).story.resolveCard('a');

test('a card has any number of faces, which are not its body', (t) => {
  const reader = read(looks('{face begin}One{end face}\n{face begin}Two{end face}\nBody.', '{play a}'));
  t.deepEqual(
    reader.story.resolveCard('a').faces.map(({ lines }) => plainText(lines)),
    ['One', 'Two'],
  );
  t.is(reader.text, 'Body.');
});

test('a face has styles, links, hints and live placeholders', (t) => {
  const { story } = read(looks('{face begin}**{story.n}**_i_[l > #top][h > *Psst]{end face}', '[#top]'));
  story.set('story.n', 4);
  t.deepEqual(story.resolveCard('a').faces[0].lines[0].spans, [
    { text: '4', style: Style.Bold },
    { text: 'i', style: Style.Italic },
    { text: 'l', style: 0, link: 'main.rea#top' },
    { text: 'h', style: 0, hints: ['Psst'] },
  ]);
});

test("a face's vertical is a clamped percentage, or absent", (t) => {
  const { faces } = resolved(
    ['vertical="15%"', 'vertical="140%"', 'at="-5%"', '']
      .map((at) => `{face ${at} begin}x{end face}`)
      .join(''),
  );
  t.deepEqual(
    faces.map(({ vertical }) => vertical),
    [15, 100, 0, undefined],
  );
});

test("a face's horizontal makes it a label, and without one it is a band", (t) => {
  const { faces } = resolved(
    ['horizontal="17%"', 'x="101%"', ''].map((at) => `{face ${at} begin}x{end face}`).join(''),
  );
  t.deepEqual(
    faces.map(({ horizontal }) => horizontal),
    [17, 100, undefined],
  );
});

test('a position that is no percentage is reported, and only that axis falls back', (t) => {
  const face = '{face vertical=40, horizontal="10%" begin}x{end face}';
  t.like(resolved(face).faces[0], {
    vertical: undefined,
    horizontal: 10,
    lines: [{ spans: [{ text: 'x' }] }],
  });
  t.deepEqual(codes(looks(face)), ['parse/invalid-face-position']);
});

test('a layer with no image is reported and dropped', (t) => {
  t.deepEqual(
    [resolved('{layer width="5%"}').layers, codes(looks('{layer width="5%"}'))],
    [[], ['parse/layer-missing-image']],
  );
});

test("a layer's position is its centre, and the middle by default", (t) => {
  const layers = '{layer image="a.png", vertical="120%"}{layer image="b.png", horizontal="left"}';
  t.like(resolved(layers).layers, [
    { vertical: 100, horizontal: 50 },
    { vertical: 50, horizontal: 50 },
  ]);
  t.deepEqual(codes(looks(layers)), ['parse/invalid-layer-position']);
});

test("a layer's width is a share of the card, or else all of it", (t) => {
  const layers = '{layer image="a.png", width="18%"}{layer image="b.png"}';
  t.deepEqual(
    resolved(layers).layers.map(({ width }) => width),
    [18, undefined],
  );
  t.like(compile(looks(layers)).images, [
    { path: 'a.png', use: 'layer', width: 18, line: 2 },
    { path: 'b.png' },
  ]);
});

test('layers keep their source order, apart from the faces', (t) => {
  t.like(resolved('{layer image="z.png"}{face begin}x{end face}{layer image="a.png"}'), {
    layers: [{ image: 'z.png' }, { image: 'a.png' }],
  });
});

test('a layer has no opacity', (t) => {
  t.deepEqual(codes(looks('{layer image="a.png", opacity=0.5}')), ['parse/unknown-attribute']);
});

test('a layer shows only while its when holds', (t) => {
  const { story } = read(looks('{layer image="a.png" when story.crowned}'));
  t.is(story.resolveCard('a').layers.length, 0);
  story.set('story.crowned', true);
  t.is(story.resolveCard('a').layers.length, 1);
});

test('art, layers and faces resolve as one object, the same each time', (t) => {
  const { story } = read(
    '{define item a image="a.png" begin}{layer image="l.png"}{face begin}{~x|y|z}{end face}{end item}',
  );
  t.like(story.resolveCard('a'), {
    image: 'a.png',
    layers: [{ image: 'l.png' }],
    faces: [{ lines: [{ opens: true }] }],
  });
  for (let i = 0; i < 9; i++) t.deepEqual(story.resolveCard('a'), story.resolveCard('a'));
});

test('a detail has paragraphs, of any length', (t) => {
  const { story } = read(looks(`{detail begin}\n**One**\n\n${'Long line of it.\n'.repeat(900)}{end detail}`));
  t.like(story.detail('a'), [
    { spans: [{ text: 'One', style: Style.Bold }] },
    { opens: true },
    { opens: false },
  ]);
  t.is(story.detail('a').length, 901);
});

test('turning a card changes nothing, playing it prints no detail, and details join', (t) => {
  const reader = read(
    looks(
      '{detail begin}{set story.n = 1}{give x}{earn gold 1}{a|b}{end detail}{detail begin}More{end detail}\nBody.',
      '{play a}',
    ),
  );
  const before = reader.story.save();
  t.deepEqual([plainText(reader.story.detail('a')), reader.text], ['a More', 'Body.']);
  t.deepEqual(reader.story.save(), before);
  t.false(resolved('Body.').hasDetail);
});

test('a face, a layer or a detail outside a card is reported and dropped', (t) => {
  const text = '{face begin}x{end face}{layer image="a.png"}{detail begin}y{end detail}z';
  t.deepEqual(
    [read(text).text, codes(text)],
    ['z', ['parse/face-outside-card', 'parse/layer-outside-card', 'parse/detail-outside-card']],
  );
});

test('an unclosed detail closes at the end of the file', (t) => {
  const text = '{define item a begin}\n{detail begin}\nTo the end.';
  t.is(plainText(read(text).story.detail('a')), 'To the end.');
  t.deepEqual(codes(text), ['parse/unterminated-block', 'parse/unterminated-block']);
});
