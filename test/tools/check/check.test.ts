import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { checkProject } from '../../../tools/check/check.ts';
import { buildCheckedProject } from '../../../tools/check/checked-build.ts';
import { LEVEL_RAM_BYTES } from '../../../tools/build/device-loader.ts';
import { formatUsage } from '../../../tools/check/usage-table.ts';
import { Fault } from '../../../tools/base/fault.ts';
import { formatGameJson } from '../../../tools/project/write/fmt.ts';
import { tempFolder } from '../../support/setup.ts';
import { checkSample, SAMPLE_FILES, sampleGame } from './sample-game.ts';

const L = 'levels.0';
const ZONE = `${L}.zones.0.data`;
type Case = [path: string, value: unknown, expected: RegExp];

const ERRORS: Case[] = [
  ['format', 'picogame', /^format: "picogame" is not known/],
  ['version', '2', /^version: .*write 2 without the quotes/],
  ['start', 'yrad', /^start: .*did you mean "yard"/],
  ['levels', undefined, /^levels: "levels" is missing/],
  ['player.mode', 'platform', /^player\.mode: .*did you mean "platformer"/],
  ['rgb444', 12, /^rgb444: 12 is not allowed/],
  ['reserve', '48k', /^reserve: "48k" is not allowed/],
  [
    'assets.my box',
    { type: 'rect', size: [1, 1], color: [0, 0, 0] },
    /^assets\["my box"\]: .*cannot be a key/,
  ],
  ['assets.box.type', 'rectt', /^assets\.box\.type: .*did you mean "rect"/],
  ['assets.box.color', [0, 0.5, 0], /^assets\.box\.color: .*not a colour/],
  ['assets.hero.src', undefined, /^assets\.hero\.src: "src" is missing/],
  ['assets.hero.src', 'art/hero.png', /^assets\.hero\.src: .*beside this file/],
  ['assets.hero.src', 'gone.png', /^assets\.hero\.src: there is no "gone\.png"/],
  ['assets.hero.frame', undefined, /^assets\.hero: there is no "frame", "tile" or "size"/],
  ['assets.hero.frames', 257, /^assets\.hero\.frames: 257 is out of range/],
  ['assets.hero.animations.walk.frames', [0, 2], /walk\.frames\[1\]: there is no frame 2/],
  ['assets.tiles.props.one', {}, /props\.one: "one" cannot be a key/],
  ['assets.tiles.props.3', {}, /props\["3"\]: there is no tile 3/],
  ['assets.tiles.props.1.transparent', true, /transparent: .*not a flag/],
  ['assets.tiles.legend.ab', 1, /legend\.ab: .*write one character/],
  ['assets.tiles.legend.z', 259, /legend\.z: there is no tile 3/],
  ['assets.tiles.colors', {}, /colors: \{\} is empty/],
  ['assets.dot.data', 'AAEC', /^assets\.dot: the board cannot load this: index 2 is past the palette/],
  ['assets.dot', { type: 'tileset_color', tile: [300, 1], colors: { 255: [1, 1, 1] } }, /76800 pixels wide/],
  [`${L}.layers.2.kind`, 'gruop', /layers\[2\]\.kind: .*did you mean "group"/],
  [`${L}.layers.1.pos`, undefined, /layers\[1\]\.pos: "pos" is missing/],
  [`${L}.layers.1.frame`, 2, /layers\[1\]\.frame: there is no frame 2/],
  [`${L}.layers.1.anim`, 'wlak', /layers\[1\]\.anim: .*did you mean "walk"/],
  [`${L}.layers.2.tag`, 'player', /layers\[2\]\.tag: layers\[1\] is called "player" too/],
  [`${L}.layers.3.capacity`, 5000, /capacity: 5000 is out of range/],
  [`${L}.layers.0.rows`, undefined, /layers\[0\]: there is no "rows" or "grid"/],
  [`${L}.layers.0.rows.0`, '#', /rows\[0\]: the row's length is 1, expected 4/],
  [`${L}.layers.0.rows`, ['.'.repeat(1025)], /rows: the map is 1025 cells wide/],
  [`${L}.layers.0.rows.1`, '#\u00a0 #', /rows\[1\]: .*\(U\+00A0\) \(character 2\) is not in the legend/],
  [`${L}.layers.4.rows.0`, 'x#', /"#" .* is not in the layer's legend/],
  [
    `${L}.layers.0`,
    { kind: 'tilemap', asset: 'tiles', grid: [[0, 3]] },
    /grid\[0\]\[1\]: there is no tile 3/,
  ],
  [
    `${L}.layers.0`,
    { kind: 'tilemap', asset: 'tiles', grid: [[0, 1], [1]] },
    /grid\[1\]: .*is 1, expected 2/,
  ],
  [`${L}.camera.target`, 'plaeyr', /camera\.target: .*did you mean "player"/],
  [`${L}.music`, 'theme', /music: there is no sound "theme"/],
  [`${L}.zones.0.w`, '8', /zones\[0\]\.w: .*write 8 without the quotes/],
  [`${L}.zones.2.data.goto.1`, 'entyr', /data\.goto: .*no point "entyr"; did you mean "entry"/],
  [`${ZONE}.script`, 'two words', /data\.script: "two words" is not allowed/],
  [`${L}.zones.1.data.ask.lines`, '', /ask\.lines: the question is empty/],
  [`${ZONE}.say`, [{ set: [] }], /say\[0\]\.lines: this variant says nothing/],
  [`${L}.effects.0.swap`, [1, 0.5], /swap\[1\]: 0\.5 is not a whole number/],
  [`${L}.effects.0.solid`, [3], /solid\[0\]: there is no tile 3: "tiles" has/],
  [`${L}.effects.0.hide`, ['all'], /hide\[0\]: no layer is called "all"/],
  [
    `${L}.layers.1.data`,
    JSON.parse(`${'{"a":'.repeat(40)}1${'}'.repeat(40)}`),
    /cannot load .*nested too deeply/,
  ],
  [`${L}.layers.1.data`, { text: 'x'.repeat(80_000) }, /^levels\[0\]: .*heap is full/],
  [
    `${L}.layers.1.data`,
    { lists: Array(8000).fill([]) },
    /^levels\[0\]: .*heap is full: no room for the layers' names/,
  ],
];

const WARNINGS: Case[] = [
  [`${L}.backgroud`, [0, 0, 0], /^$/],
  ['levels.1.backgroud', [0, 0, 0], /backgroud: .*did you mean "background"/],
  [`${L}.layers.2.angle`, 4, /angle: "angle" does not belong/],
  [`${L}.layers.1.anchor`, [8, 16], /anchor: .*not pixels/],
  [
    `${L}.effects.0.if`,
    '!rung',
    /effects\[0\]\.if: the flag "rung" is tested but never set; did you mean "rang"/,
  ],
  [`${ZONE}.say.0.if`, 'seen', /say\[0\]\.if: the flag "seen"/],
  [`${ZONE}.say.0.if`, undefined, /say\[1\]: this is never said/],
  [`${ZONE}.say.1`, 'Ahoj ž e\u0301 Ж', /say\[1\]: the font has no glyph for "Ж" \(U\+0416\);/],
  [`${ZONE}.say.1`, 'a\tb\r\nc\u202fd\xade\u200bf', /^$/],
  [
    `${L}.layers.1.pos`,
    [12, 30],
    /layers\[1\]\.pos: the sprite "player" starts inside a wall, .* column 1, row 2/,
  ],
  [`${L}.layers.1.pos`, [12, 24], /^$/],
  [
    'levels.1.layers.1',
    { kind: 'tilemap', asset: 'tiles', rows: ['#.'], pos: [2, 2] },
    /pos: the sprite "player" starts inside a wall[^]*points\[0\]: the point "entry" puts the sprite "player" inside/,
  ],
  [`${ZONE}.if`, 'rang', /data\.if: "if" guards only "goto"/],
  [`${ZONE}.goto`, 'cellar', /data\.goto: a zone does one thing/],
  [`${L}.zones.2.data`, { script: 'boss' }, /script: there is no story\.ts with "boss"/],
  ['levels.1.points.1', { name: 'entry', x: 0, y: 0 }, /points\[1\]\.name: another point/],
  ['levels.2', { name: 'World 3', layers: [] }, /levels\[2\]\.name: .*calls this level "world_3"/],
  ['levels.2', { layers: [], camera: { target: 'player' } }, /camera\.target: no layer is called "player"/],
  ['assets.tiles.props.2', { Coin: true }, /props\["2"\]\.Coin: .*did you mean "coin"/],
  ['assets.tiles.props.2', { soild: true }, /props\["2"\]\.soild: .*did you mean "solid"/],
  ['assets.tiles.props.2', { coal: true, wizard: true, goal: true }, /^$/],
  [`${L}.zones.0.say`, 'Hi', /zones\[0\]\.say: .*move it into "data"/],
  ['levels.1.layers.0.name', 'Player', /layers\[0\]\.name: .*did you mean "player"/],
  ['icon', 'icon.bmp', /^icon: there is no "icon\.bmp"/],
];

test('a sound game has neither errors nor warnings', async (t) => {
  t.like(await checkSample(t), { errors: [], warnings: [], levels: 2, assets: 4 });
});

test('each kind of fault gives one error, at its path, and blames nothing else', async (t) => {
  for (const [path, value, expected] of ERRORS) {
    const { errors } = await checkSample(t, { [path]: value });
    t.regex(errors.join('\n'), expected);
    t.is(errors.length, 1, errors.join('\n'));
  }
});

test('what is only doubtful gives a warning and no error', async (t) => {
  for (const [path, value, expected] of WARNINGS) {
    const { errors, warnings } = await checkSample(t, { [path]: value });
    t.deepEqual(errors, []);
    t.regex(warnings.join('\n'), expected);
  }
});

test('a level with no hero is found by whichever way the player gets there, and only then', async (t) => {
  const attic = { 'levels.2': { name: 'attic', layers: [] } };
  const goal = { ...attic, 'assets.tiles.props.2': { goal: true } };
  const goalIn = (row: string) => ({
    ...goal,
    'levels.1.layers.1': { kind: 'tilemap', asset: 'tiles', rows: [row] },
  });
  const door = { ...attic, [`${L}.zones.2.data.goto`]: 'attic' };
  const first = { ...attic, start: 'attic' };
  const own = { 'main.ts': 'export {};' };
  const cases: [changes: Record<string, unknown>, files: object, way?: string][] = [
    [attic, {}],
    [goalIn('#'), {}],
    [first, own],
    [first, {}, 'the game starts here'],
    [first, { 'main.ts': 'new StockPlayer(story, hero);' }, 'the game starts here'],
    [door, {}, 'a zone in "yard" leads here'],
    [door, own, 'a zone in "yard" leads here'],
    [goalIn('o'), {}, 'the goal of "cellar" leads here'],
    [attic, { 'story.ts': "export function* up(d) { yield* d.goto('attic'); }" }, 'a script leads here'],
  ];
  for (const [changes, files, way] of cases) {
    const { warnings } = await checkSample(t, changes, files, { skipLoading: true });
    const expected = `levels[2].layers: ${way}, but "attic" has no hero; add a sprite called "player"`;
    t.deepEqual(warnings, way ? [expected] : []);
  }
});

test('faults of shape, of reference and of files are all found in one run', async (t) => {
  const changes = {
    size: 'big',
    'assets.hero.src': 'gone.png',
    sounds: { a: 'a.wav' },
    [`${ZONE}.script`]: 'a',
  };
  const { errors } = await checkSample(t, changes, { 'old.scene.json': '{}' });
  t.deepEqual(
    errors.map((line) => line.split(':')[0]),
    ['size', 'assets.hero.src', 'levels[0].zones[0].data.say', 'sounds.a', 'old.scene.json'],
  );
});

test('a flood of faults is cut off, and says so', async (t) => {
  const { errors } = await checkSample(t, { [`${L}.layers.2.instances`]: Array(5000).fill(0) });
  t.is(errors.length, 1001);
  t.regex(errors.at(-1)!, /there are more/);
});

test('a .pal8 that is out of date is a warning, and a wrong one with no PNG an error', async (t) => {
  t.regex((await checkSample(t, {}, { 'hero.pal8': 'old' })).warnings[0], /hero\.pal8 is out of date/);
  const { errors } = await checkSample(
    t,
    { 'assets.hero.src': 'b.png' },
    { 'b.pal8': 'this is not a picture' },
  );
  t.regex(errors[0], /^assets\.hero: the board cannot load this: b\.pal8: wrong magic/);
});

test('scripts and flags are found in story.ts, main.ts and their imports, but not in comments', async (t) => {
  const zones = ['boss', 'moved', 'added', 'commented', 'Shape'].map((script) => ({
    x: 0,
    y: 0,
    w: 1,
    h: 1,
    data: { script },
  }));
  const effects = ['literal', 'constant', 'imported', 'main', 'commented', 'cleared'].map((flag) => ({
    if: flag,
  }));
  const { errors, warnings } = await checkSample(
    t,
    { [`${L}.zones`]: zones, [`${L}.effects`]: effects },
    {
      'story.ts': `const FLAG = 'constant';
        export { other as moved } from './more.ts';
        export interface Shape {}
        // export function* commented(d) { d.set('commented') }
        export function* boss(d) { d.set('literal'); d.evSet(FLAG); d.set('cleared', false);
          if (d.ev('literl')) yield* d.text(['fine', '☃']);
          yield* d.goto('celar');
        }`,
      'more.ts': 'export function* other(d) { d.set(`imported`); }',
      'main.ts': "game.flags.add('main'); director.on('added', () => {});",
    },
  );
  t.deepEqual(errors, []);
  const expected = [
    /exports no "commented"/,
    /exports no "Shape"/,
    /flag "commented"/,
    /flag "cleared"/,
    /^story\.ts:6: the flag "literl" .* did you mean "literal"/,
    /^story\.ts:6: the font has no glyph for "☃"/,
    /^story\.ts:7: there is no level "celar"; did you mean "cellar"/,
  ];
  t.is(warnings.length, expected.length, warnings.join('\n'));
  expected.forEach((pattern, index) => t.regex(warnings[index], pattern));
});

test('a flag that a template could set counts as set', async (t) => {
  const tested = ['yard_lit', 'key_2_of_3', 'yard_lid', 'key_2'];
  const story =
    'export function* a(d, n) { d.set(`${d.view.name}_lit`); d.set(`key_${n}_of_${n}`); d.set(`${n}`); }';
  const { warnings } = await checkSample(t, { [`${L}.effects.0.if`]: tested }, { 'story.ts': story });
  t.deepEqual(
    warnings.map((warning) => /the flag "(\w+)"/.exec(warning)?.[1]),
    ['yard_lid', 'key_2'],
  );
});

test('an edit to an imported file is seen by the next check', async (t) => {
  const files = {
    ...SAMPLE_FILES,
    'game.json': sampleGame(),
    'story.ts': "export * from './a.ts';",
    'a.ts': '',
  };
  const folder = tempFolder(t, files);
  t.deepEqual((await checkProject(folder)).errors, []);
  writeFileSync(join(folder, 'a.ts'), '\nfunction (');
  t.like((await checkProject(folder)).errors, [{ file: join(folder, 'a.ts'), line: 2 }]);
});

test('faults in an old form are placed in the file as it is written', async (t) => {
  const entities = [{ asset: 'gone', x: 0, y: 0 }];
  const folder = tempFolder(t, {
    'a.json': { layers: [{ kind: 'sprite', asset: 'gone', pos: [0, 0] }] },
    'b.pgproj': { format: 'picogame-project-save', project: { levels: [{ entities, tilemaps: [] }] } },
  });
  t.like((await checkProject(join(folder, 'a.json'))).errors, [{ path: 'layers[0].asset', line: 5 }]);
  t.like((await checkProject(join(folder, 'b.pgproj'))).errors, [
    { path: 'project.levels[0].entities[0].asset', line: 8 },
  ]);
});

test("each asset's and level's memory is measured, and shown against the board's", async (t) => {
  const small = (await checkSample(t)).usage!;
  const large = (await checkSample(t, { [`${L}.layers.4.rows`]: Array(41).fill('x'.repeat(100)) })).usage!;
  const growthBytes = large.levels[0].arenaBytes - small.levels[0].arenaBytes;
  t.true(Math.abs(growthBytes - 4100) < 16, `${growthBytes}`);
  t.is(large.levels[1].arenaBytes, small.levels[1].arenaBytes);
  t.like(small.assets[2], { name: 'hero', flashBytes: SAMPLE_FILES['hero.pal8'].length });
  t.regex(formatUsage(large), /\nlevel yard +5\.\d kB +5\.\d kB\n.*the board has +480\.0 kB/s);
});

test('a game too large for flash is refused', async (t) => {
  t.regex((await checkSample(t, {}, { 'big.bin': new Uint8Array(500_000) })).errors[0], /flash has room for/);
});

test('a level may take nearly all that the pool has for levels', async (t) => {
  const withCells = (count: number) =>
    checkSample(t, { [`${L}.layers.4.rows`]: Array(Math.round(count / 500)).fill('x'.repeat(500)) });
  t.like(await withCells(LEVEL_RAM_BYTES - 6000), { errors: [] });
  t.regex((await withCells(LEVEL_RAM_BYTES)).errors[0], /^levels\[0\]\.layers\[4\]: .*the arena is full/);
});

test('a level whose handles would fill the heap is refused, shipped or not', async (t) => {
  const withSprites = (count: number, more: object) => ({
    assets: { r: { type: 'rect', size: [8, 8], color: [255, 0, 0] } },
    levels: [{ layers: Array(count).fill({ kind: 'sprite', asset: 'r', pos: [0, 0], ...more }) }],
  });
  const build = (game: object, ship: boolean) =>
    buildCheckedProject(tempFolder(t, { 'game.json': game, 'main.ts': 'export {};' }), { ship });
  const data = { hp: 3, kind: 'bat' };
  for (const ship of [false, true]) {
    await t.throwsAsync(build(withSprites(450, { data }), ship), {
      message: /heap is full: its data, handles/,
    });
    await t.notThrowsAsync(build(withSprites(300, { data }), ship));
    await t.notThrowsAsync(build(withSprites(900, {}), ship));
  }
});

test('build refuses what check calls an error, with all of its faults', async (t) => {
  const build = (game: object) => buildCheckedProject(tempFolder(t, { ...SAMPLE_FILES, 'game.json': game }));
  await t.notThrowsAsync(build(sampleGame()));
  await t.throwsAsync(build({ ...sampleGame(), start: 'gone' }), {
    instanceOf: Fault,
    message: /no level "gone"/,
  });
  await t.throwsAsync(build({ ...sampleGame(), id: 1, start: 'gone' }), { message: /start: .*\n.* id: / });
});

test("the reference's example passes", async (t) => {
  const page = readFileSync(new URL('../../../docs/scene-format.md', import.meta.url), 'utf8');
  const folder = tempFolder(t, { 'game.json': formatGameJson(/```json\n(.*?)```/s.exec(page)![1]) });
  t.like(await checkProject(folder), { errors: [], warnings: [], levels: 1 });
});

test("with a main.ts, which may play on any map, an effect's tile may be from any of the level's tilesets", async (t) => {
  const tileset = (colors: object) => ({ type: 'tileset_color', tile: [8, 8], colors });
  const errorsOf = async (tile: number, code: object) => {
    const layers = ['sky', 'ground'].map((asset) => ({ kind: 'tilemap', asset, grid: [[1]] }));
    const assets = { sky: tileset({ 1: [0, 0, 9] }), ground: tileset({ 5: [9, 0, 0] }) };
    const levels = [{ layers, effects: [{ if: 'open', swap: [1, tile] }] }];
    const { errors } = await checkProject(tempFolder(t, { 'game.json': { assets, levels }, ...code }));
    return errors.map(({ message }) => message).join();
  };
  t.regex(await errorsOf(5, {}), /there is no tile 5: "sky"/);
  t.is(await errorsOf(5, { 'main.ts': '' }), '');
  t.regex(await errorsOf(6, { 'main.ts': '' }), /there is no tile 6: "ground"/);
});
