import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { zipSync } from 'fflate';
import { encodeRgba } from '../../../../tools/import/art/png.ts';
import { makePack } from '../../../../tools/uf2/pack.ts';
import { checkProject } from '../../../../tools/check/check.ts';
import { readProject } from '../../../../tools/project/read/project.ts';
import { loadStory } from '../../../../tools/rea/package/load-story.ts';
import { Reading } from '../../../../tools/rea/terminal/reading.ts';
import { faultOf, pngOf, tempFolder } from '../../../support/setup.ts';

const flat = (width, height, alpha = 255) =>
  encodeRgba({
    width,
    height,
    data: new Uint8Array(width * height * 4).map((_, at) => (at % 4 === 3 ? alpha : 200)),
  });
const sizeOf = (pal8) => [6, 8].map((at) => Buffer.from(pal8).readUInt16LE(at)).join('x');
const codesOf = (problems) => problems.map(({ code }) => code);
const check = (path) => checkProject(path, { skipLoading: true });

const DECKS = {
  'manifest.json': { parts: ['story/a.rea'], decks: ['deck/dock'] },
  'story/a.rea': '{play deck="dock"}\n{play deck="other"}',
  'deck/dock/deck.rea': '{define deck dock name="Harbour"}',
  'deck/dock/b.rea': '{define card barge begin}Slow.{end card}',
  'deck/dock/a.rea': '{define card yacht begin}Fast.{end card}',
  'deck/dock/c.rea': '{define card cart deck="other" begin}Dry.{end card}',
};

test('a card file joins the deck of its folder unless it names another, in sorted order, with no manifest edit', (t) => {
  const reading = new Reading(loadStory(tempFolder(t, DECKS)));
  t.like(reading.story.pause, { deck: 'dock', cards: ['yacht', 'barge'] });
  t.is(reading.story.deck('dock')!.name, 'Harbour');
  reading.answer('1');
  t.like(reading.story.pause, { deck: 'other', cards: ['cart'], optional: false });
});

test('an unlisted deck folder is not loaded, prose among cards is not printed, and both are warned of', (t) => {
  const more = { 'deck/hill/goat.rea': '{define card goat}', 'deck/dock/d.rea': 'Stray words.' };
  const story = loadStory(tempFolder(t, { ...DECKS, ...more }));
  const transcript: string[] = [];
  new Reading(story, { print: (line) => transcript.push(line) });
  t.notRegex(transcript.join(), /Stray/);
  t.false(story.compiled.cards.some(({ id }) => id === 'goat'));
  const warned = story.records
    .filter(({ severity }) => severity === 'warning')
    .map(({ file }) => file!.replace(/.*deck\//, ''));
  t.deepEqual(warned.sort(), ['dock/d.rea', 'hill/goat.rea']);
});

test('a story alone packs itself and the pictures that it names, the same from a folder, a file or an archive', (t) => {
  const files = {
    'tale.rea': Buffer.from('{define item key image="art/key.jpg"}\n{give key}'),
    'art/key.jpg': readFileSync(new URL('../../../fixtures/pictures/halves.jpg', import.meta.url)),
    'unused.png': pngOf('r'),
    'notes.txt': Buffer.from('private'),
  };
  const folder = tempFolder(t, files);
  const archive = join(tempFolder(t, { 'tale.reast': zipSync(files), 'main.ts': '' }), 'tale.reast');
  const projects = [folder, join(folder, 'tale.rea'), archive].map((path) => readProject(path));
  t.deepEqual([...projects[0].files.keys()], ['story.pgrea', 'art/key.jpg.pal8']);
  t.is(new Set(projects.map(({ files }) => makePack(files).hash)).size, 1);
  t.deepEqual(
    projects.map(({ id, mainPath }) => [id, mainPath]),
    [
      ['game', undefined],
      ['tale', undefined],
      ['tale', undefined],
    ],
  );
});

test("a game's own manifest.json is data, and a story's sources are not", (t) => {
  const names = (files) => [
    ...readProject(tempFolder(t, { 'main.ts': '', 'words.txt': '', ...files })).files.keys(),
  ];
  t.deepEqual(names({ 'manifest.json': { parts: 3 } }), ['manifest.json', 'words.txt']);
  t.deepEqual(names({ 'manifest.json': { parts: ['a.rea'] }, 'a.rea': 'A', 'reast.json': {} }), [
    'words.txt',
    'story.pgrea',
  ]);
});

test('each picture is shrunk for its largest use, a small one is kept, and partial transparency is dithered', (t) => {
  const { files } = readProject(
    tempFolder(t, {
      'a.rea': [
        '{define item a image="big.png" begin}',
        '{layer image="veil.png", width="25%"}',
        '{layer image="big.png", width="10%"}',
        '{layer image="small.png"}',
        '{end define}',
        '[!Wide < wide.png]',
      ].join('\n'),
      'big.png': flat(500, 700),
      'veil.png': flat(100, 100, 102),
      'small.png': flat(60, 84),
      'wide.png': flat(608, 100),
    }),
  );
  t.deepEqual(
    ['big', 'veil', 'small', 'wide'].map((name) => sizeOf(files.get(`${name}.png.pal8`))),
    ['120x168', '30x30', '60x84', '304x50'],
  );
  t.is(files.get('veil.png.pal8')!.subarray(-900).filter(Boolean).length, 360);
});

test('a tiny picture is enlarged, so that one pixel fills a card or tints it', (t) => {
  const { files } = readProject(
    tempFolder(t, {
      'a.rea': `{define item a image="dot.png" begin}
        {layer image="tint.png"}
        {layer image="pip.png", width="50%"}
        {end define}`,
      'dot.png': flat(1, 1),
      'tint.png': flat(1, 1, 102),
      'pip.png': flat(2, 1),
    }),
  );
  const [dot, tint, pip] = ['dot', 'tint', 'pip'].map((name) => files.get(`${name}.png.pal8`)!);
  t.deepEqual([dot, tint, pip].map(sizeOf), ['60x84', '60x84', '30x15']);
  const opaque = (pal8) => pal8.subarray(-60 * 80).filter(Boolean).length / (60 * 80);
  t.deepEqual([opaque(dot), opaque(tint)], [1, 0.4]);
});

test('pictures are shrunk further until the pack fits, with a warning', (t) => {
  const names = Array.from({ length: 40 }, (_, index) => `p${index}`);
  const picture = flat(120, 168);
  const { files, warnings } = readProject(
    tempFolder(t, {
      'a.rea': names.map((name) => `{define item ${name} image="${name}.png"}\n{give ${name}}`).join('\n'),
      ...Object.fromEntries(names.map((name) => [`${name}.png`, picture])),
    }),
  );
  t.notThrows(() => makePack(files));
  t.is(sizeOf(files.get('p0.png.pal8')), '80x112');
  t.deepEqual(codesOf(warnings), ['env/pictures-shrunk']);
});

test('an embedded picture is packed', (t) => {
  const base64 = Buffer.from(pngOf('rg')).toString('base64');
  const text = `[!Dots < dots.png]\n{define file "dots.png" mime="image/png", encoding="base64" begin}\n${base64}\n{end file}`;
  t.is(sizeOf(readProject(tempFolder(t, { 'a.rea': text })).files.get('dots.png.pal8')), '2x1');
});

test('a missing, broken or outside picture is recorded where it is named and left out, and the last fails check', async (t) => {
  const folder = tempFolder(t, {
    'a.rea': '[!a < Key.png]\n\n[!b < bad.png]\n\n[!c < ../far.png]',
    'key.png': pngOf('r'),
    'bad.png': 'text',
    '../far.png': pngOf('r'),
  });
  t.deepEqual([...readProject(folder).files.keys()], ['story.pgrea']);
  const { errors, warnings } = await check(folder);
  t.like(errors, [{ code: 'pkg/path-traversal', line: 5 }]);
  t.like(warnings, [
    { code: 'env/missing-image', line: 1 },
    { code: 'pkg/invalid-image', line: 3 },
  ]);
  t.regex(warnings[0].message, /did you mean "key.png"/);
});

test('a letter that the font lacks is recorded once, at its first place', (t) => {
  const { warnings } = readProject(tempFolder(t, { 'a.rea': 'Kráľ\n{comment Ω}\nA Ж and a Ж.' }));
  t.like(warnings, [{ code: 'env/missing-glyph', line: 3, col: 3 }]);
  t.is(warnings.length, 1);
});

test('a control character is recorded as missing from the font, and an unusual space is not', (t) => {
  const { warnings } = readProject(tempFolder(t, { 'a.rea': 'a\u2009b\u202fc\u200bd\te\n\x1b[0m\0' }));
  t.like(warnings, [{ code: 'env/missing-glyph', line: 2, col: 1 }]);
  t.regex(warnings[0].message, /U\+001B.*U\+0000/);
});

test('a story that requires an extension needs code to supply it', (t) => {
  const files = { 'manifest.json': { parts: ['a.rea'], requires: ['game'] }, 'a.rea': '{game.shake(1)}' };
  t.deepEqual(codesOf(faultOf(t, () => readProject(tempFolder(t, files))).problems), [
    'pkg/missing-extension',
  ]);
  t.truthy(readProject(tempFolder(t, { ...files, 'main.ts': '' })).story);
});

const gameWith = (...scripts) => ({
  assets: { hero: { type: 'rect', size: [8, 8], color: [0, 0, 0] } },
  levels: [
    {
      name: 'quay',
      layers: [{ kind: 'sprite', asset: 'hero', name: 'player', pos: [0, 0] }],
      zones: [
        ...scripts.map((script) => ({ x: 0, y: 0, w: 8, h: 8, data: { script } })),
        { x: 0, y: 0, w: 8, h: 8, data: { say: [{ if: 'paid', lines: 'Aboard!' }] } },
      ],
    },
  ],
});
const HOSTED = '{define card ferry deck="dock" begin}{set story.flag.paid = true}{end card}\n[#quay]\nGulls.';

test("a zone may play a card, a deck or an anchor, and the story's flags count as set", async (t) => {
  const { errors, warnings } = await check(
    tempFolder(t, { 'game.json': gameWith('card:ferry', 'deck:dock', 'anchor:quay'), 'a.rea': HOSTED }),
  );
  t.deepEqual([errors, warnings.filter(({ path, code }: never) => path || code)], [[], []]);
});

test('a zone that plays what the story lacks is an error', async (t) => {
  const game = gameWith('card:fery', 'deck:ferry', 'anchor:pier');
  const { errors } = await check(tempFolder(t, { 'game.json': game, 'a.rea': HOSTED }));
  t.deepEqual(
    errors.map(({ path }) => path),
    [0, 1, 2].map((index) => `levels[0].zones[${index}].data.script`),
  );
  t.regex(errors[0].message, /no card "fery"; did you mean "ferry"/);
  t.regex((await check(tempFolder(t, { 'game.json': game }))).errors[0].message, /has no Rea story/);
});
