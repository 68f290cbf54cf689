import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { decodeRgba } from '../../../tools/import/art/png.ts';
import { encodeWav } from '../../../tools/import/sound/wav.ts';
import { readProject } from '../../../tools/project/read/project.ts';
import { writeArt } from '../../../tools/project/write/write-art.ts';
import { drawPixels } from '../../../tools/editor/model/pixels.ts';
import { setAt } from '../../../tools/editor/model/tree.ts';
import { createCode } from '../../../tools/editor/server/code-files.ts';
import { siteAt } from '../../../tools/editor/server/disk.ts';
import { keepDraft, keptDrafts, setAside } from '../../../tools/editor/server/kept-work.ts';
import { saveDraft } from '../../../tools/editor/server/save.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { formatProject } from '../../../tools/project/write/fmt.ts';
import { migrateProject } from '../../../tools/project/migrate/migrate.ts';
import { momentsOf } from '../../support/kill-moments.ts';
import {
  contentsOf,
  faultOf,
  FIXTURES,
  pngOf,
  tempFolder,
  THIRD_PARTY_DATA,
  testWithThirdPartyData,
} from '../../support/setup.ts';
import { diskOf, documentOf, readText, textOf, YARD, yardFolder } from './rig.ts';

function renamed(folder, name = 'Mine') {
  const document = documentOf(folder);
  document.edit('rename', { root: setAt(document.now.root, ['name'], name) });
  return document;
}

function save(folder, document) {
  const saved = saveDraft({ folder }, document.draft());
  document.markSaved(document.now, diskOf(folder), saved.removed);
  return saved;
}

function drawOn(document, color = 0x0000ff) {
  const image = drawPixels(
    { image: document.now.files.get('hero.png').image, size: [2, 2], index: 0 },
    [[0, 0]],
    () => color,
  );
  document.edit('draw', { files: new Map([['hero.png', { image }]]) });
}

const savesAsTheToolsDo = (source: string) => (t) => {
  const [edited, formatted] = [tempFolder(t), tempFolder(t)];
  for (const copy of [edited, formatted]) cpSync(source, copy, { recursive: true });
  // `fmt` refuses an editor save, and the editor offers to migrate one.
  if (diskOf(edited).canMigrate) for (const copy of [edited, formatted]) migrateProject(copy);
  const document = documentOf(edited);
  t.is(document.disk.fault, undefined);
  t.is(document.hasGame, formatProject(formatted).path !== undefined);
  if (!document.hasGame) return;
  writeArt(formatted);
  saveDraft({ folder: edited }, document.draft());
  t.deepEqual(contentsOf(edited), contentsOf(formatted));
};

const foldersIn = (path) =>
  readdirSync(path, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);
const GAMES = join(PACKAGE_ROOT, 'games');
// Some folders there hold lone programs, and are no projects.
const BENCH_PROJECTS = foldersIn(join(GAMES, 'bench'))
  .map((inner) => `bench/${inner}`)
  .filter((name) => existsSync(join(GAMES, name, 'main.ts')));
for (const name of foldersIn(GAMES).flatMap((game) => (game === 'bench' ? BENCH_PROJECTS : game))) {
  test(`opening and saving games/${name} gives what fmt and art give`, savesAsTheToolsDo(join(GAMES, name)));
}
test(
  'opening and saving the project probe gives what fmt and art give',
  savesAsTheToolsDo(join(FIXTURES, 'probe')),
);
for (const name of ['demo_platformer', 'demo_platformer_scene', 'ext_orient_scene', 'quest', 'sample']) {
  testWithThirdPartyData(
    `opening and saving the project ${name} gives what fmt and art give`,
    savesAsTheToolsDo(join(THIRD_PARTY_DATA, 'projects', name)),
  );
}

test('a picture that was drawn on is saved with the sidecar that art would write', (t) => {
  const folder = yardFolder(t);
  const document = documentOf(folder);
  drawOn(document);
  saveDraft({ folder }, document.draft());
  t.deepEqual(
    [...decodeRgba(readFileSync(join(folder, 'hero.png'))).data],
    [...decodeRgba(pngOf('bg.b', 'krgb')).data],
  );
  t.deepEqual(writeArt(folder), { written: [], unchanged: [join(folder, 'hero.pal8')] });
});

test('a change on disk is taken in, and one to a picture is not undone', (t) => {
  const folder = yardFolder(t);
  const document = renamed(folder);
  writeFileSync(join(folder, 'hero.png'), pngOf('kkkkk', 'kkkkk'));
  document.reload(diskOf(folder));
  t.deepEqual([document.clashes, document.now.root.name], [[], 'Mine']);
  document.history.travel(-1);
  t.deepEqual([document.isDirty, document.now.files.get('hero.png')!.image!.width], [false, 5]);
  writeFileSync(join(folder, 'game.json'), YARD.replace('Yard', 'Theirs'));
  document.reload(diskOf(folder));
  t.deepEqual([document.isDirty, document.now.root.name], [false, 'Theirs']);
});

test('no undo leads to a picture from before it changed on disk, even one that was drawn on or deleted', (t) => {
  for (const isDeleted of [false, true]) {
    const folder = yardFolder(t);
    const document = documentOf(folder);
    drawOn(document);
    drawOn(document, 0x00ff00);
    if (isDeleted) document.edit('delete', { root: setAt(document.now.root, ['assets', 'hero'], undefined) });
    save(folder, document);
    writeFileSync(join(folder, 'hero.png'), pngOf('kkkk', 'kkkk'));
    t.deepEqual(document.reload(diskOf(folder)), isDeleted ? [] : ['hero.png']);
    document.history.travel(-1);
    save(folder, document);
    t.deepEqual(readFileSync(join(folder, 'hero.png')), Buffer.from(pngOf('kkkk', 'kkkk')));
  }
});

test('keeping my edits does not put back a picture that only the disk changed', (t) => {
  const folder = yardFolder(t);
  const document = renamed(folder);
  writeFileSync(join(folder, 'game.json'), YARD.replace('Yard', 'Theirs'));
  writeFileSync(join(folder, 'hero.png'), pngOf('kkkkk', 'kkkkk'));
  document.reload(diskOf(folder));
  document.choose('mine');
  t.deepEqual([document.now.root.name, document.draft().files], ['Mine', []]);
});

test.serial('what a killed editor was writing in a subfolder is cleared away when it starts again', (t) => {
  const folder = tempFolder(t, { 'src/real.json': YARD, 'hero.png': pngOf('rg.b', 'krgb') });
  symlinkSync('src/real.json', join(folder, 'game.json'));
  writeArt(folder);
  const draft = renamed(folder).draft();
  const moments = momentsOf(t, folder, () => {
    setAside({ folder }, draft, [], 'mine');
    saveDraft({ folder }, draft);
  });
  const scraps = moments.flatMap((moment) => {
    keptDrafts({ folder: moment });
    return readdirSync(moment, { recursive: true, encoding: 'utf8' }).filter((name) =>
      /\.picogame-/.test(name),
    );
  });
  t.deepEqual(scraps, []);
});

test('a deleted sound or lone .pal8 leaves the pack unless code names it, and an undo brings it back', (t) => {
  const wav = encodeWav({ rateHz: 11025, samples: new Float32Array(50) });
  const sounds = '"sounds": { "a": "a.wav", "b": "b.wav", "c": "c.wav", "twin": "c.wav" }, "assets"';
  const folder = yardFolder(t, {
    'game.json': YARD.replace('"assets"', sounds),
    'main.ts': '',
    'parts/door.ts': "playSound('b.wav');",
    ...Object.fromEntries([...'abc'].map((name) => [`${name}.wav`, wav])),
  });
  writeArt(folder);
  rmSync(join(folder, 'hero.png'));
  const packed = () => Object.fromEntries(readProject(folder).files);
  const { 'game.json': _json, ...before } = packed();
  const document = documentOf(folder);
  const root = setAt(document.now.root, ['sounds'], { twin: 'c.wav' });
  document.edit('delete', { root: setAt(root, ['assets', 'hero'], undefined) });
  const { warnings } = save(folder, document);
  t.deepEqual(Object.keys(packed()).sort(), ['b.pgsnd', 'c.pgsnd', 'game.json']);
  t.deepEqual(readdirSync(join(folder, /\.picogame\S+/.exec(warnings[0].message)![0])), [
    'a.wav',
    'hero.pal8',
  ]);
  t.false(document.isDirty);
  document.history.travel(-1);
  save(folder, document);
  t.like(packed(), before);
});

for (const side of ['mine', 'disk'] as const) {
  test(`a clash stops a save, and choosing ${side} loses neither version`, (t) => {
    const folder = yardFolder(t);
    const versions = { mine: YARD.replace('Yard', 'Mine'), disk: YARD.replace('Yard', 'Theirs') };
    const loser = side === 'mine' ? 'disk' : 'mine';
    const document = renamed(folder);
    writeFileSync(join(folder, 'game.json'), versions.disk);
    t.regex(
      faultOf(t, () => saveDraft({ folder }, document.draft())).message,
      /game\.json: this has changed on disk/,
    );
    document.reload(diskOf(folder));
    t.deepEqual(document.clashes, ['game.json']);
    const copy = setAside({ folder }, document.draft(), document.clashes, loser);
    document.choose(side);
    saveDraft({ folder }, document.draft());
    t.is(readText(folder), versions[side]);
    t.is(readText(join(folder, copy)), versions[loser]);
    if (side === 'disk') t.is(readText(join(folder, copy, 'on-disk')), versions.disk);
    document.history.travel(-1);
    t.is(textOf(document.now.root), versions[loser]);
  });
}

test('a picture that changed in both places is a clash', (t) => {
  const folder = yardFolder(t);
  const document = documentOf(folder);
  drawOn(document);
  writeFileSync(join(folder, 'hero.png'), pngOf('kkkkk', 'kkkkk'));
  document.reload(diskOf(folder));
  t.deepEqual(document.clashes, ['hero.png']);
  document.choose('disk');
  t.deepEqual([document.isDirty, document.now.files.get('hero.png')!.image!.width], [false, 5]);
});

test('a broken file is reported and not overwritten', (t) => {
  for (const [text, fault] of [
    ['{"levels": [}', /game\.json:1:13/],
    ['{"levels": [], "a": 1, "a": 2}', /twice/],
    ['{"version": 9}', /newer/],
  ] as const) {
    const folder = yardFolder(t);
    const document = renamed(folder);
    writeFileSync(join(folder, 'game.json'), text);
    document.reload(diskOf(folder));
    t.regex(
      faultOf(t, () => saveDraft({ folder }, { ...document.draft(), base: document.disk.stamps })).message,
      fault,
    );
    t.deepEqual([readText(folder), document.now.root.name], [text, 'Mine']);
  }
});

test('a kept draft comes back, and clashes if the disk has moved on', (t) => {
  const folder = yardFolder(t);
  keepDraft({ folder }, 'a', renamed(folder).draft());
  writeFileSync(join(folder, 'game.json'), `${YARD}// more`);
  const document = documentOf(folder);
  t.deepEqual(keptDrafts({ folder }, ['a']), []);
  document.restore(keptDrafts({ folder })[0].draft);
  t.deepEqual([document.now.root.name, document.clashes], ['Mine', ['game.json']]);
  keepDraft({ folder }, 'a');
  t.deepEqual(keptDrafts({ folder }), []);
  faultOf(t, () => keepDraft({ folder }, '/../a'));
});

test('a picture that changed while a draft was kept can be drawn on and saved', (t) => {
  const folder = yardFolder(t);
  const draft = renamed(folder).draft();
  writeFileSync(join(folder, 'hero.png'), pngOf('kkkk', 'kkkk'));
  const document = documentOf(folder);
  document.restore(draft);
  drawOn(document);
  save(folder, document);
  t.deepEqual(decodeRgba(readFileSync(join(folder, 'hero.png'))), decodeRgba(pngOf('bkkk', 'kkkk')));
});

test('a draft of version 1 is read, and one that cannot be is moved aside', (t) => {
  const folder = tempFolder(t, {
    '.picogame/game.json.draft': readFileSync(
      new URL('../../fixtures/stored/draft-v1.json', import.meta.url),
    ),
  });
  const document = documentOf(folder);
  document.restore(keptDrafts({ folder })[0].draft);
  saveDraft({ folder }, document.draft());
  t.regex(readText(folder), /"name": "Kept", \/\/ a comment/);
  t.deepEqual([...decodeRgba(readFileSync(join(folder, 'dot.png'))).data], [255, 0, 0, 255]);
  writeFileSync(join(folder, '.picogame/game.json.draft'), '{"version": 2}');
  t.deepEqual(keptDrafts({ folder }), []);
  t.regex(readdirSync(join(folder, '.picogame')).join(), /^game\.json\.draft\.\d{4}/);
});

test('no link is followed out of the project, and only its own pictures and sounds are written', (t) => {
  const outside = yardFolder(t);
  const before = contentsOf(outside);
  for (const name of ['game.json', 'hero.png', 'hero.pal8']) {
    const folder = yardFolder(t);
    const document = renamed(folder);
    drawOn(document);
    rmSync(join(folder, name), { force: true });
    symlinkSync(join(outside, name === 'hero.pal8' ? 'hero.png' : name), join(folder, name));
    t.like(diskOf(folder), { tree: undefined, media: [] });
    t.regex(faultOf(t, () => saveDraft({ folder }, document.draft())).message, /a link out of the project/);
  }
  const folder = yardFolder(t);
  const draft = renamed(folder).draft();
  for (const name of ['../hero.png', '.hidden.png', 'main.ts'])
    faultOf(t, () => saveDraft({ folder }, { ...draft, files: [[name, { bytes: pngOf('r') }]] }));
  symlinkSync(outside, join(folder, '.picogame'));
  t.regex(faultOf(t, () => keepDraft({ folder }, 'a', draft)).message, /this is a link/);
  t.deepEqual([contentsOf(outside), readText(folder)], [before, YARD]);
});

test('code files are made once, with a stub for each script', (t) => {
  const folder = yardFolder(t);
  t.deepEqual(createCode({ folder }, 'main.ts', ['boss', 'default', 'Steps', 'card:ace']), [
    'story.ts',
    'main.ts',
  ]);
  t.deepEqual(readText(folder, 'story.ts').match(/^export .*? \w+/gm), [
    'export function* boss',
    'export { defaultScript',
    'export { StepsScript',
  ]);
  writeFileSync(join(folder, 'story.ts'), 'mine');
  t.regex(faultOf(t, () => createCode({ folder }, 'story.ts', [])).message, /exists already/);
  rmSync(join(folder, 'main.ts'));
  t.deepEqual([createCode({ folder }, 'main.ts', []), readText(folder, 'story.ts')], [['main.ts'], 'mine']);
});

test('a new folder is made, and one with other folders and no game is refused', (t) => {
  const parent = tempFolder(t);
  t.true(existsSync(siteAt(join(parent, 'new')).folder));
  mkdirSync(join(parent, 'Documents'));
  t.regex(faultOf(t, () => siteAt(parent)).message, /other folders in it, and no game/);
});
