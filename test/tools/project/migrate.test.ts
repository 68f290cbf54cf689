import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { boot } from '../../../tools/testing/index.ts';
import { decodeRgba, toRgb565 } from '../../../tools/import/art/png.ts';
import { checkProject } from '../../../tools/check/check.ts';
import { migrateProject } from '../../../tools/project/migrate/migrate.ts';
import { readProject } from '../../../tools/project/read/project.ts';
import { mutantsOf } from '../check/mutants.ts';
import { faultOf, pngOf, THIRD_PARTY_DATA, tempFolder, testWithThirdPartyData } from '../../support/setup.ts';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const gameIn = (folder: string) => JSON.parse(read(folder, 'game.json'));
const listing = (folder: string) => readdirSync(folder, { recursive: true }).sort();
const scene = { format: 'picogame-scene', layers: [] };
const RED = pngOf('r');

function editorSave(src = 'a.png') {
  const foe = { asset: 'a', name: null, tag: 'foes', x: 1, y: 2, anchor: [0, 0], frame: 0, data: {} };
  const level = {
    name: 'One',
    tilemaps: [true, false].map((fg) => ({ asset: 'b', cols: 1, rows: 1, grid: [[0]], fg })),
    entities: [foe, { ...foe, x: 3 }, { ...foe, asset: 'b' }, { ...foe, angle: 90 }],
    hud: [{ name: 'score', x: 4, y: 5 }],
    particles: [{ name: 'fx' }],
    zones: [],
    camera: { target: 'fx', autoBounds: true },
  };
  const assets = {
    a: { type: 'sprite', src, fw: 1, fh: 1 },
    b: { type: 'rect', fw: 2, fh: 3, color: [1, 2, 3] },
  };
  const art = { a: `data:image/png;base64,${Buffer.from(RED).toString('base64')}` };
  return {
    format: 'picogame-project-save',
    version: 1,
    project: { assets, levels: [level], current: 0 },
    art,
  };
}

testWithThirdPartyData(
  'each old sample migrates as picogame for CircuitPython does, and draws the same before and after',
  async (t) => {
    for (const name of ['demo_platformer', 'demo_platformer_scene', 'ext_orient_scene', 'sample']) {
      const folder = tempFolder(t);
      cpSync(join(THIRD_PARTY_DATA, 'projects', name), folder, { recursive: true });
      const expected = JSON.parse(read(folder, 'expected/migrated.game.json'));
      const level = expected.levels[0].name;
      const { data } = decodeRgba(readFileSync(join(folder, `expected/${level}.png`)));
      const draws = async () => {
        const { pixels } = await (await boot(folder, { level })).screen();
        return pixels.every(
          (pixel, at) => pixel === toRgb565(data[at * 4], data[at * 4 + 1], data[at * 4 + 2]),
        );
      };
      t.true(await draws(), `${name} as it is`);
      migrateProject(folder);
      t.deepEqual(gameIn(folder), expected);
      t.deepEqual((await checkProject(folder)).errors, []);
      t.true(await draws(), `${name} migrated`);
    }
  },
);

test("an editor save's layers are ordered and grouped, and a foe unlike its group keeps its looks", (t) => {
  const folder = tempFolder(t, { 'x.pgproj': editorSave() });
  migrateProject(join(folder, 'x.pgproj'));
  t.deepEqual(listing(folder), ['a.png', 'game.json', 'legacy', 'legacy/x.pgproj']);
  t.deepEqual(gameIn(folder).levels[0].layers, [
    { kind: 'tilemap', asset: 'b', rows: ['.'] },
    { kind: 'sprite', asset: 'b', tag: 'foes', pos: [1, 2] },
    { kind: 'sprite', asset: 'a', tag: 'foes', pos: [1, 2], angle: 90 },
    {
      kind: 'group',
      asset: 'a',
      tag: 'foes',
      instances: [
        [1, 2],
        [3, 2],
      ],
    },
    { kind: 'particles', name: 'fx', size: 2 },
    { kind: 'tilemap', asset: 'b', fg: true, rows: ['.'] },
    { kind: 'hudlabel', name: 'score', pos: [4, 5] },
  ]);
});

test('an editor save is read as it is, with the pictures inside it', async (t) => {
  const folder = tempFolder(t, { 'x.pgproj.json': editorSave() });
  t.deepEqual([...readProject(folder).files.keys()], ['game.json', 'a.pal8']);
  t.deepEqual((await checkProject(folder)).errors, []);
  t.deepEqual(listing(folder), ['x.pgproj.json']);
});

test("the older editor's flat project with one tilemap becomes one level", (t) => {
  const flat = {
    assets: { t: {} },
    tilemap: { asset: 't', grid: [[1]] },
    entities: [],
    background: [1, 2, 3],
  };
  const folder = tempFolder(t, { 'x.pgproj.json': flat });
  migrateProject(folder);
  t.deepEqual(gameIn(folder).levels, [
    { background: [1, 2, 3], layers: [{ kind: 'tilemap', asset: 't', rows: ['#'] }] },
  ]);
});

test('no damage to an editor save makes check throw', async (t) => {
  const path = join(tempFolder(t), 'x.pgproj');
  const property = fc.asyncProperty(mutantsOf(editorSave()), async (text) => {
    writeFileSync(path, text);
    await checkProject(path, { skipLoading: true });
  });
  await t.notThrowsAsync(fc.assert(property, { seed: 3, numRuns: 500 }));
});

test("a save's picture stays inside the project, and never replaces a file", (t) => {
  const folder = tempFolder(t, {
    'in/x.pgproj': editorSave('../up.png'),
    'kept/x.pgproj': editorSave(),
    'kept/a.png': 'mine',
  });
  migrateProject(join(folder, 'in'));
  t.deepEqual(
    [existsSync(join(folder, 'up.png')), gameIn(join(folder, 'in')).assets.a.src],
    [false, 'up.png'],
  );
  t.regex(migrateProject(join(folder, 'kept')).warnings.at(-1)!.message, /another a\.png/);
  t.is(read(folder, 'kept/a.png'), 'mine');
});

test('Python becomes comments in a story.ts that compiles, and zones follow its names', async (t) => {
  const scripts = {
    'Boss fight': 'd.set("x") */ `\u2028throw 1\r\n@ts-expect-error',
    class: ['a', 'b'],
    old: '',
  };
  const zones = Object.keys(scripts).map((script) => ({ x: 0, y: 0, w: 1, h: 1, data: { script } }));
  const project = { version: 1, scripts, levels: [{ name: 'a', layers: [], zones }] };
  const folder = tempFolder(t, { 'project.json': project, 'story.ts': 'export function* old() {}' });
  const { warnings } = migrateProject(folder);
  t.deepEqual(
    gameIn(folder).levels[0].zones.map(({ data }) => data.script),
    ['boss_fight', 'class_2', 'old_2'],
  );
  t.false('scripts' in gameIn(folder));
  const lines = read(folder, 'story.ts').split('\n');
  t.deepEqual(
    warnings.map(({ line }) => /\w+(?=\()/.exec(lines[line! - 1])![0]),
    ['boss_fight', 'class_2', 'old_2'],
  );
  t.true(lines.includes('  // | throw 1') && lines.includes('export function* old() {}'));
  const checked = await checkProject(folder);
  t.deepEqual(
    [checked.errors, checked.warnings.filter(({ message }) => !message.includes('no hero'))],
    [[], []],
  );
  await t.notThrowsAsync(boot(folder));
});

test('with -o in another folder the art goes along', (t) => {
  const assets = { a: { type: 'sprite', src: 'a.png', frame: [1, 1] }, b: { src: '../secret.png' } };
  const folder = tempFolder(t, { 'old/s.json': { ...scene, assets }, 'old/a.png': RED, 'secret.png': RED });
  migrateProject(join(folder, 'old/s.json'), join(folder, 'new/deep/game.json'));
  t.deepEqual(listing(join(folder, 'new')), ['deep', 'deep/a.png', 'deep/game.json']);
});

test('with -o in another folder a converted sound goes along, and code that stays behind is named', (t) => {
  const old = { ...scene, sounds: { a: 'a.wav' } };
  const folder = tempFolder(t, { 'old/s.json': old, 'old/a.pgsnd': 'sound', 'old/story.ts': '' });
  const { warnings } = migrateProject(join(folder, 'old/s.json'), join(folder, 'new/game.json'));
  t.deepEqual(listing(join(folder, 'new')), ['a.pgsnd', 'game.json']);
  t.regex(`${warnings[0].file}: ${warnings[0].message}`, /story\.ts: code is not moved/);
});

test('an output in legacy/ does not take the place of the original', (t) => {
  const folder = tempFolder(t, { 's.json': scene });
  const { legacyPath } = migrateProject(join(folder, 's.json'), join(folder, 'legacy/s.json'));
  t.deepEqual(JSON.parse(read(legacyPath)), scene);
  t.is(JSON.parse(read(folder, 'legacy/s.json')).version, 2);
});

test('an old file called game.json is upgraded in place, and no earlier original is replaced', (t) => {
  const folder = tempFolder(t, { 'game.json': scene, 'legacy/game.json': 'first' });
  migrateProject(folder);
  t.deepEqual([gameIn(folder).version, read(folder, 'legacy/game.json')], [2, 'first']);
  t.deepEqual(JSON.parse(read(folder, 'legacy/game-2.json')), scene);
  t.regex(faultOf(t, () => migrateProject(folder)).message, /version 2 already/);
});

test('a migration that fails leaves the project as it was', (t) => {
  const save = editorSave();
  Object.assign(save.project, { scripts: { a: '' } });
  const failsWith = (
    expected: RegExp,
    files: object,
    output = 'game.json',
    prepare = (_folder: string) => {},
  ) => {
    const folder = tempFolder(t, { 'x.pgproj': save, 'story.ts': '// mine', ...files });
    prepare(folder);
    const before = listing(folder);
    t.regex(
      faultOf(t, () => migrateProject(join(folder, 'x.pgproj'), join(folder, output))).message,
      expected,
    );
    t.deepEqual([listing(folder), read(folder, 'story.ts')], [before, '// mine']);
  };
  failsWith(/exists already/, { 'game.json': '{}' });
  failsWith(/a folder is needed/, {}, 'game.json', (folder) =>
    symlinkSync(tempFolder(t), join(folder, 'legacy')),
  );
  // This name is found too long only after the picture and the story have been dealt with.
  failsWith(/cannot write it/, {}, `${'x'.repeat(300)}.json`);
});
