import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { checkProject } from '../../../../tools/check/check.ts';
import { main } from '../../../../tools/cli/main.ts';
import { readProject } from '../../../../tools/project/read/project.ts';
import { momentsOf } from '../../../support/kill-moments.ts';
import { contentsOf, faultOf, pngOf, tempFolder } from '../../../support/setup.ts';
import { bootImported, corner, importFile, importText, layer, tileset, TILES_PNG, tmx } from './maps.ts';

const things = (x: number) =>
  `<objectgroup><object name="player" gid="3" x="${x}" y="2"/><object name="door" x="${x}" width="2" height="2"/></objectgroup>`;
const FIRST = tmx(tileset() + layer('1,2,3,4,0,0') + things(0));
const SECOND = tmx(tileset() + layer('2,2,0,0,0,0') + things(4));

const PROJECT = `{ // Mine.
 "format": "picogame-project", "version": 2, "x-notes": {"a": 1},
 "assets": {"cave_tiles": {"type": "sprite", "src": "hero.png", "frame": [1, 1]}},
 "levels": [{"name": "home", "layers": [{"kind": "sprite", "asset": "cave_tiles", "pos": [0, 0]}]}] // All.
}`;

const into = (t: ExecutionContext, map: string, path: string, options = {}) =>
  importText(t, map, {}, { path, into: true, ...options });

function edit(folder: string, ...pairs: [string | RegExp, string][]): void {
  const path = join(folder, 'game.json');
  writeFileSync(
    path,
    pairs.reduce((text, [from, to]) => text.replace(from, to), readFileSync(path, 'utf8')),
  );
}

test('a level is added beside the others, with their assets, comments and unknown keys kept', async (t) => {
  const folder = tempFolder(t, { 'game.json': PROJECT, 'hero.png': pngOf('r') });
  const { game, text, level } = into(t, FIRST, folder, { follow: 'player', axis: 'x' });
  t.is(game.levels[0].name, 'home');
  t.is(game.assets.cave_tiles.src, 'hero.png');
  t.deepEqual(game['x-notes'], { a: 1 });
  t.regex(text, /\/\/ Mine\.[^]*\/\/ All\./);
  t.deepEqual(level.camera, { mode: 'follow', target: 'player', axis: 'x' });
  t.deepEqual((await checkProject(folder)).errors, []);
});

test('importing the same map again writes nothing', (t) => {
  t.like(into(t, FIRST, importText(t, FIRST).folder), { refreshed: true, written: { length: 0 }, said: '' });
});

test('a refresh takes what the map says and keeps what was written in game.json', async (t) => {
  const { folder } = importText(t, FIRST, {}, { follow: 'player' });
  edit(
    folder,
    ['"assets": {', '$& "hero": {"type": "rect", "size": [2, 2], "color": [1, 2, 3]},'],
    ['"asset": "cave_tiles_sprites"', '"asset": "hero"'],
    [
      '"layers": [',
      '"x-mood": "dark", $& {"kind": "hudlabel", "name": "score", "pos": [0, 0]},\n// The floor.\n',
    ],
    ['"kind": "tilemap",', '$& "x-depth": 3,'],
    ['"tag": "door",', '$& "data": {"say": ["Locked."]},'],
    [/#/g, 'W'],
  );
  const { game, level, text, removed } = into(t, SECOND, folder);
  t.like(level, {
    'x-mood': 'dark',
    camera: { target: 'player' },
    zones: [{ x: 4, data: { say: ['Locked.'] } }],
  });
  t.like(level.layers, [
    { name: 'score' },
    { 'x-depth': 3, rows: ['WW.', '...'] },
    { asset: 'hero', pos: [4, 2] },
  ]);
  t.is(level.layers.length, 3);
  t.regex(text, /The floor\.\s+\{\s+"kind": "tilemap"/);
  t.deepEqual(Object.keys(game.assets), ['cave_tiles', 'hero']);
  t.is(removed.length, 2);
  t.deepEqual((await checkProject(folder)).errors, []);
});

test('a refresh names what it removes, and effects whose tiles may have moved', (t) => {
  const { folder } = importText(t, FIRST);
  edit(folder, [
    '"zones": [',
    '"effects": [{"swap": [1, 0]}], $& {"tag": "pit", "x": 0, "y": 0, "w": 1, "h": 1},',
  ]);
  t.regex(into(t, SECOND, folder).said, /zone "pit": .*removed[^]*effects: /);
});

test('art that another level has come to use is left alone', (t) => {
  const { folder } = importText(t, FIRST);
  edit(folder, [
    '"levels": [',
    '$& {"name": "copy", "layers": [{"kind": "tilemap", "asset": "cave_tiles", "rows": ["#"]}]},',
  ]);
  const before = readFileSync(join(folder, 'cave_tiles.tiled.png'));
  t.is(into(t, SECOND, folder).level.layers[0].asset, 'cave_tiles_2');
  t.deepEqual(readFileSync(join(folder, 'cave_tiles.tiled.png')), before);
});

test('a level of the same name that was not imported is refused', (t) => {
  const folder = tempFolder(t, {
    'game.json': PROJECT.replace('home', 'cave').replace('"kind": "sprite"', '"kind": "tilemap"'),
  });
  t.regex(faultOf(t, () => into(t, FIRST, folder)).message, /did not come from Tiled/);
});

test('a failed import leaves the project as it was', (t) => {
  const { folder } = importText(t, tmx(tileset() + layer('1,0,0,0,0,0')));
  mkdirSync(join(folder, 'cave_tiles_sprites.tiled.pal8'));
  const before = contentsOf(folder);
  t.regex(faultOf(t, () => into(t, FIRST, folder)).message, /cannot write/);
  t.regex(faultOf(t, () => into(t, FIRST, folder, { follow: 'hero' })).message, /"hero".*one of: player/);
  t.regex(faultOf(t, () => importText(t, FIRST, {}, { path: folder })).message, /use --into/);
  t.deepEqual(contentsOf(folder), before);
});

test('no name in a map or a project leads a write or a removal outside the project', (t) => {
  const parent = tempFolder(t, { 'x.tiled.png': 'mine' });
  const { folder } = importText(
    t,
    FIRST.replace('name="tiles"', 'name="/../../x"'),
    {},
    { path: join(parent, 'game') },
  );
  edit(folder, [/"src": "[^"]*"/, '"src": "../x.tiled.png"']);
  into(t, tmx(''), folder);
  t.deepEqual(contentsOf(parent), [
    ['game', false],
    ['x.tiled.png', 'mine'],
  ]);
});

test('maps whose names differ are different levels, in any script and at any length', async (t) => {
  const long = 'ж'.repeat(60);
  const stems = [
    'Лес',
    'Пещера',
    'カ',
    'ガ',
    'कल',
    'काल',
    'Žlutý Dvůr',
    '🌲',
    '🌵',
    `${long} 1`,
    `${long} 2`,
  ];
  const map = tmx(tileset().replace('"tiles"', `"${long}"`) + layer('1,2,3,0,0,0'));
  const maps = Object.fromEntries(stems.map((stem) => [`${stem}.tmx`, map]));
  const source = tempFolder(t, { ...maps, 'tiles.png': TILES_PNG });
  const path = tempFolder(t);
  const results = stems.map((stem, index) =>
    importFile(t, join(source, `${stem}.tmx`), { path, into: index > 0 }),
  );
  t.false(results.some(({ refreshed }) => refreshed));
  t.deepEqual(
    results.slice(0, 7).map(({ level }) => level.name),
    ['лес', 'пещера', 'カ', 'ガ', 'कल', 'काल', 'zluty_dvur'],
  );
  t.is(corner(await (await bootImported(t, path)).screen(), 6, 1), 'rrggbb');
});

/** Two maps named `level1.tmx`, and a way to import either into the project `game` beside them. */
function twoWorlds(t: ExecutionContext) {
  const root = tempFolder(t, {
    'world1/level1.tmx': FIRST,
    'world2/level1.tmx': SECOND,
    'world1/tiles.png': TILES_PNG,
    'world2/tiles.png': TILES_PNG,
    'game/game.json': { version: 2, levels: [] },
  });
  const add = (world: string, options = {}) =>
    importFile(t, join(root, world, 'level1.tmx'), { path: join(root, 'game'), into: true, ...options });
  const repaint = (world: string) =>
    writeFileSync(join(root, world, 'level1.tmx'), tmx(tileset() + layer('0,0,0,0,0,3')));
  return { root, add, repaint };
}

test('maps with one file name are different levels, and each refreshes only its own', (t) => {
  const { root, add, repaint } = twoWorlds(t);
  const first = add('world1');
  t.like(add('world2'), {
    refreshed: false,
    said: '',
    level: { name: 'world2_level1' },
    game: { levels: [first.level] },
  });
  repaint('world2');
  t.like(add('world2'), {
    refreshed: true,
    level: { name: 'world2_level1' },
    game: { levels: [first.level] },
  });
  t.like(add('world1'), { refreshed: true, written: { length: 0 } });
  repaint('world1');
  edit(join(root, 'game'), ['"level1"', '"intro"']);
  const { level, game } = add('world1');
  t.deepEqual([level.name, level.layers[0].asset, game.levels.length], ['intro', 'level1_tiles', 2]);
});

test('a map is known again after it or the project has moved', (t) => {
  const { root, add, repaint } = twoWorlds(t);
  add('world1');
  renameSync(join(root, 'world1'), join(root, 'forest'));
  t.like(add('forest'), { refreshed: true, level: { tiled: { folder: '../forest' } } });
  const path = join(tempFolder(t), 'moved');
  renameSync(join(root, 'game'), path);
  repaint('forest');
  const other = add('world2', { path });
  t.like(other, { refreshed: false, namesakes: ['level1'] });
  t.regex(other.said, /level "level1": .*added as "world2_level1".*--level/);
  t.like(add('forest', { path }), { refreshed: true, level: { name: 'level1' } });
});

test('a copy of a map is known by what it holds, or else by the level that the maker names', (t) => {
  const { add, repaint } = twoWorlds(t);
  const isCopy = true;
  add('world1');
  t.like(add('world2', { isCopy }), { refreshed: false, namesakes: ['level1'], level: { name: 'level1_2' } });
  t.like(add('world1', { isCopy }), {
    refreshed: true,
    level: { name: 'level1', tiled: { folder: '../world1' } },
  });
  repaint('world2');
  t.like(add('world2', { isCopy, level: 'level1_2' }), { refreshed: true, level: { name: 'level1_2' } });
  t.regex(faultOf(t, () => add('world2', { level: '2 b' })).message, /such as "l_2_b"/);
});

test('a level that records no map is refreshed by its name, once', (t) => {
  const { root, add, repaint } = twoWorlds(t);
  add('world1');
  edit(join(root, 'game'), [/"tiled": \{[^}]*\},/, '']);
  repaint('world1');
  const { refreshed, said } = add('world1');
  t.true(refreshed);
  t.regex(said, /did not record its map/);
  t.false(add('world2').refreshed);
});

test('a game.json that is a link is written through, unless it leads out of the project', (t) => {
  const inside = tempFolder(t, { 'src/real.json': { version: 2, levels: [] } });
  symlinkSync('src/real.json', join(inside, 'game.json'));
  into(t, FIRST, inside);
  t.regex(readFileSync(join(inside, 'src/real.json'), 'utf8'), /"cave"/);

  const outside = tempFolder(t);
  symlinkSync(join(inside, 'src/real.json'), join(outside, 'game.json'));
  t.regex(faultOf(t, () => into(t, SECOND, outside)).message, /link out of the project/);
  t.deepEqual(readdirSync(outside), ['game.json']);
});

test.serial('after a kill at any moment of an import, the project is wholly old or wholly new', (t) => {
  const { root, add, repaint } = twoWorlds(t);
  const folder = join(root, 'game');
  const stateOf = (path: string) => (readProject(path), JSON.stringify(contentsOf(path)));
  add('world1');
  repaint('world1');
  const before = stateOf(folder);
  const moments = momentsOf(t, folder, () => add('world1'));
  t.deepEqual([...new Set(moments.map(stateOf))], [before, stateOf(folder)]);
});

test.serial('the command needs one of -o and --into, and passes on what check refuses', async (t) => {
  const exit =
    '<objectgroup><object width="2" height="2"><properties><property name="goto" value="attic"/></properties></object></objectgroup>';
  const folder = tempFolder(t, {
    '1-1.tmx': tmx(tileset() + layer('1,0,0,0,0,0') + exit),
    'tiles.png': TILES_PNG,
  });
  const lines: string[] = [];
  const { log } = console;
  console.log = (line) => lines.push(line);
  t.teardown(() => (console.log = log));
  const run = (...args: string[]) => main(['--json', 'tiled', join(folder, '1-1.tmx'), ...args]);
  t.is(await run(), 2);
  t.is(await run('-o', folder, '--into', folder), 2);
  t.is(await run('-o', join(folder, 'game.json')), 2);
  t.is(await run('-o', ''), 2);
  t.is(await run('-o', folder), 0);
  const { level, warnings } = JSON.parse(lines.at(-1)!);
  t.is(level, 'l_1_1');
  t.regex(warnings[0].message, /check fails: .*attic/);
});

test('a new project gets an id of its own, and a game of code that gets a map keeps its id', (t) => {
  const idIn = (path: string, map = FIRST) => (importText(t, map, {}, { path }), readProject(path).id);
  t.not(idIn(tempFolder(t)), idIn(tempFolder(t), SECOND));
  t.is(idIn(tempFolder(t, { 'main.ts': '' })), 'game');
});
