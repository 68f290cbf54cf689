import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { artToPal8 } from '../../../tools/import/art/read-art.ts';
import { readProject, safeId } from '../../../tools/project/read/project.ts';
import {
  faultOf,
  FIXTURES,
  pngOf,
  tempFolder,
  THIRD_PARTY_DATA,
  testWithThirdPartyData,
} from '../../support/setup.ts';

const hero = { type: 'sprite', src: 'hero.png', frame: [2, 1] };
const gameWith = (assets: object) => ({ assets, levels: [] });
const scene = { format: 'picogame-scene', layers: [] };
const packedNames = (path: string) => [...readProject(path).files.keys()].sort();
const packedText = (path: string, name: string) => Buffer.from(readProject(path).files.get(name)!).toString();

test('a JSON file of any name is packed as game.json, bytes unchanged', (t) => {
  const text = '\ufeff{ "layers": [], // old\r\n}';
  const path = join(tempFolder(t, { 'old.scene.json': text, 'game.json': '{}' }), 'old.scene.json');
  t.deepEqual(packedNames(path), ['game.json']);
  t.is(packedText(path, 'game.json'), text);
});

test('a folder without game.json uses its only scene, and will not choose between two', (t) => {
  const folder = tempFolder(t, { 'a.json': scene, 'words.json': ['x'] });
  t.is(readProject(folder).jsonPath, join(folder, 'a.json'));
  const two = tempFolder(t, { 'a.json': scene, 'b.json': scene });
  t.regex(faultOf(t, () => readProject(two)).message, /several scenes \(a\.json, b\.json\)/);
});

test("a code-only game's own levels.json stays a data file", (t) => {
  const folder = tempFolder(t, { 'main.ts': '', 'levels.json': { levels: [] } });
  t.is(readProject(folder).mainPath, join(folder, 'main.ts'));
  t.deepEqual(packedNames(folder), ['levels.json']);
});

test('what is not a project is refused with the reason', (t) => {
  const save = { format: 'picogame-project-save' };
  const folder = tempFolder(t, { 'a.pgproj.json': save, 'b/b.json': save, 'c/c.json': {}, 'c/c.txt': '' });
  const cases: [string, RegExp][] = [
    ['.', /a\.pgproj\.json:1:1: project: this editor save holds no project/],
    ['b', /b\.json:1:1: project: this editor save holds no project/],
    ['c', /no game\.json or main\.ts/],
    ['c/c.json', /not a game/],
    ['c/c.txt', /not a \.json file/],
    ['d', /no such file or folder/],
  ];
  for (const [path, expected] of cases) {
    t.regex(faultOf(t, () => readProject(join(folder, path))).message, expected);
  }
});

test('data files are packed, and sources, settings, documents and outputs are not', (t) => {
  const data = ['font.bin', 'map.lvl', 'old.pal8', 'waves.json', 'words.txt'];
  const others =
    `main.ts main.test.ts package.json package-lock.json tsconfig.json yarn.lock README.md LICENSE
    .env game.uf2 game.js shot.png hero.aseprite game.json~ deep/file.txt`.split(/\s+/);
  const files = Object.fromEntries([...data, ...others, 'game.json'].map((name) => [name, '{}']));
  t.deepEqual(packedNames(tempFolder(t, files)), [...data, 'game.json'].sort());
});

test('a stale .pal8 is replaced in memory and left alone on disk', (t) => {
  const png = pngOf('rg');
  const folder = tempFolder(t, { 'game.json': gameWith({ hero }), 'hero.png': png, 'hero.pal8': 'newer' });
  t.deepEqual(readProject(folder).files.get('hero.pal8'), artToPal8(png));
  t.is(readFileSync(join(folder, 'hero.pal8'), 'utf8'), 'newer');
});

test('a .pal8 with no PNG is packed as it is', (t) => {
  t.is(
    packedText(tempFolder(t, { 'game.json': gameWith({ hero }), 'hero.pal8': 'mine' }), 'hero.pal8'),
    'mine',
  );
});

test('a code-only project packs each PNG as one frame, unless its .pal8 exists', (t) => {
  const png = pngOf('rg', 'b.');
  const folder = tempFolder(t, {
    'main.ts': '',
    'a.png': png,
    'b.png': png,
    'b.pal8': 'mine',
    'c.diff.png': png,
  });
  t.deepEqual(packedNames(folder), ['a.pal8', 'b.pal8']);
  t.deepEqual(readProject(folder).files.get('a.pal8'), artToPal8(png));
  t.is(packedText(folder, 'b.pal8'), 'mine');
});

test('every asset at fault is reported, each at its place in the file', (t) => {
  const assets = {
    hero,
    gone: { ...hero, src: 'gone.png' },
    upper: { ...hero, src: 'Hero.png' },
    outside: { ...hero, src: '../hero.png' },
    nameless: { type: 'bitmap' },
    wide: { ...hero, frames: 2 },
    flat: { ...hero, frame: [2, 0] },
    many: { ...hero, frames: 257 },
    clash: { ...hero, frame: [1, 1] },
  };
  const folder = tempFolder(t, { 'game.json': gameWith(assets), 'hero.png': pngOf('rg') });
  const lines = faultOf(t, () => readProject(folder)).message.split('\n');
  const expected = [
    /game\.json:13:11: assets\.gone\.src: there is no "gone\.png" or "gone\.pal8"/,
    /assets\.upper\.src: .*write "hero\.png"/,
    /assets\.outside\.src: .*another folder/,
    /assets\.nameless\.src: .*names no image/,
    /assets\.wide\.src: hero\.png: the image is 2x1/,
    /assets\.flat\.frame: \[2,0\] is not a size/,
    /assets\.many\.frames: 257 is not a frame count/,
    /assets\.clash\.src: the asset "hero" needs a different hero\.pal8/,
  ];
  t.is(lines.length, expected.length);
  expected.forEach((pattern, index) => t.regex(lines[index], pattern));
});

test("the id is the JSON's, else the folder's name", (t) => {
  t.is(readProject(tempFolder(t, { 'game.json': { id: '../up' } })).id, '___up');
  t.is(readProject(tempFolder(t, { 'main.ts': '' }, 'Můj dvůr')).id, 'Muj_dvur');
  t.is(faultOf(t, () => readProject(tempFolder(t, { 'game.json': { id: 7 } }))).path, 'id');
});

test('names that lose their letters or their end still give distinct, short ids', (t) => {
  const ids = ['игра', 'змея', 'x'.repeat(300), 'x'.repeat(301)].map(safeId);
  t.is(new Set(ids).size, 4);
  for (const id of ids) t.regex(id, /^[\w-]{1,32}$/);
});

test("a large reserve, game.json's or else package.json's, raises the limit of saves", (t) => {
  const limitOf = (files: Record<string, object>) => readProject(tempFolder(t, files)).saveLimitBytes;
  const manifest = { picogame: { reserve: 90_000 } };
  t.is(limitOf({ 'game.json': { reserve: 0 }, 'package.json': manifest }), 36_864);
  t.is(limitOf({ 'game.json': {}, 'package.json': manifest }), 67_500);
  t.is(limitOf({ 'game.json': {}, 'package.json': {} }), 36_864);
  t.is(faultOf(t, () => limitOf({ 'game.json': { reserve: '48k' } })).path, 'reserve');
});

test("12-bit colour is game.json's choice, else package.json's, else off", (t) => {
  const choiceOf = (files: Record<string, object | string>) => readProject(tempFolder(t, files)).rgb444?.path;
  const manifest = { picogame: { rgb444: true } };
  t.is(choiceOf({ 'game.json': { rgb444: true } }), 'rgb444');
  t.is(choiceOf({ 'game.json': { rgb444: false }, 'package.json': manifest }), undefined);
  t.is(choiceOf({ 'main.ts': '', 'package.json': manifest }), 'picogame.rgb444');
  t.is(choiceOf({ 'game.json': {}, 'package.json': {} }), undefined);
  const fault = faultOf(t, () =>
    choiceOf({ 'main.ts': '', 'package.json': { picogame: { rgb444: 'auto' } } }),
  );
  t.regex(fault.message, /package.json:3:13: picogame.rgb444: "auto" is not allowed; write true or false$/);
});

const givesExpectedSidecars = (folder: string, json: string) => (t) => {
  const read = (file: string) => readFileSync(join(folder, file));
  const pngs = readdirSync(folder).filter((file) => file.endsWith('.png'));
  const files = { 'game.json': read(json), ...Object.fromEntries(pngs.map((png) => [png, read(png)])) };
  const { sidecars } = readProject(tempFolder(t, files));
  t.is(sidecars.length, 2);
  for (const sidecar of sidecars) t.deepEqual(Buffer.from(sidecar.bytes), read(`expected/${sidecar.name}`));
};

test(
  "probe's .pal8 files are byte for byte those of picogame for CircuitPython",
  givesExpectedSidecars(join(FIXTURES, 'probe'), 'game.json'),
);
testWithThirdPartyData(
  "sample's .pal8 files are byte for byte those of picogame for CircuitPython",
  givesExpectedSidecars(join(THIRD_PARTY_DATA, 'projects/sample'), 'expected/migrated.game.json'),
);
