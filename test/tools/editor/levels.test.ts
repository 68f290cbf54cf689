// Slips in the level view that must lose nothing, and edits that other things must follow.
import test from 'ava';
import { checkProject } from '../../../tools/check/check.ts';
import { renameAnimation, renameAsset, setTileFlag } from '../../../tools/editor/model/assets.ts';
import { clipOf, followRenames, pasteInto } from '../../../tools/editor/model/clipboard.ts';
import { bringInside, resizeInLevel } from '../../../tools/editor/model/extent.ts';
import { leftoversIn, withoutNewLeftovers } from '../../../tools/editor/model/leftovers.ts';
import * as levels from '../../../tools/editor/model/levels.ts';
import { cellsOf, changeTileset, paint, resizeMap } from '../../../tools/editor/model/maps.ts';
import { copyThings, shiftThings } from '../../../tools/editor/model/several.ts';
import { addThing, removeThing, renameThing } from '../../../tools/editor/model/things.ts';
import { getAt, removeAt, setAt } from '../../../tools/editor/model/tree.ts';
import { browserTest } from '../../support/browser.ts';
import { newContext, openEditor } from './maker.ts';
import { gameIn, MAP, plain, readText, rootOf, serve, textOf, YARD, yardFolder } from './rig.ts';

test('what is said of a tile past the last goes with the last use of it, unless the file came so', (t) => {
  const edited = (root, change) => withoutNewLeftovers(root, change(root));
  const tiles = (root) => plain(root.assets.tiles);
  const painted = edited(setTileFlag(rootOf(), 'tiles', 3, 'coin', true), (root) =>
    paint(root, MAP, [[1, 2]], () => 3 + 256),
  );
  const fewer = edited(painted, (root) => removeAt(root, ['assets', 'tiles', 'colors', '3']));
  t.like(tiles(fewer), { legend: { '#': 259 }, props: { 3: { coin: true } } });
  for (const change of [
    (root) => paint(root, MAP, [[1, 2]], () => 0),
    (root) => resizeMap(root, MAP, [6, 2]),
    (root) => removeThing(root, MAP),
    (root) => changeTileset(root, MAP, 'hero'),
    (root) => levels.removeLevel(root, 0),
  ]) {
    const { legend, props } = tiles(edited(fewer, change));
    t.deepEqual([legend, props], [tiles(rootOf()).legend, tiles(rootOf()).props]);
  }
  const stale = setAt(rootOf(), ['assets', 'tiles', 'legend', 'x'], 9);
  t.deepEqual(leftoversIn(edited(stale, (root) => removeThing(root, MAP))), [
    ['assets', 'tiles', 'legend', 'x'],
  ]);
});

test('a resize keeps the cells of every map where they are among the things, and the world follows', (t) => {
  const [yard, top] = [['levels', 0], MAP.with(-1, 1)];
  let root = addThing(rootOf(), [...yard, 'layers'], getAt(rootOf(), MAP))[0];
  root = addThing(root, [...yard, 'layers'], { kind: 'hudlabel', pos: [4, 4] })[0];
  root = addThing(root, [...yard, 'points'], { name: 'well', x: 1, y: 2 })[0];
  root = setAt(setAt(root, [...yard, 'worldSize'], [96, 100]), [...yard, 'camera', 'bounds'], [0, 0, 96, 32]);
  const places = (tree) => {
    const { layers, zones, points, worldSize, camera } = plain(getAt(tree, yard));
    const things = layers.map(({ pos = [0, 0], instances = pos }) => instances);
    return [...things, [zones[0].x, zones[0].y], [points[0].x, points[0].y], worldSize, camera.bounds].join(
      ' ',
    );
  };
  const grown = resizeInLevel(root, MAP, [8, 5], [2, 1]);
  t.is(places(grown), '0,0 32,16 56,56 72,56,88,56 4,4 96,48 33,18 128,116 0,0,128,48');
  t.is(places(resizeInLevel(grown, top, [8, 5], [2, 1])), places(grown).replace('32,16', '0,0'));
  t.is(places(resizeInLevel(grown, MAP, [6, 4], [-2, -1])), places(root));
  // Cutting a map that is not played on moves nothing else.
  t.is(places(resizeInLevel(root, top, [5, 4], [-1, 0])), places(root).replace('0,0 0,0', '0,0 16,0'));
  const wide = resizeInLevel(root, MAP, [30, 20], [0, 0]);
  t.regex(places(wide), / 1,2 480,320 0,0,480,32$/);
  t.regex(places(resizeInLevel(wide, MAP, [25, 20], [0, 0])), / 400,320 0,0,400,32$/);
});

test('things are brought into the world by whole tiles, as one if they fit', (t) => {
  const things = [
    ['levels', 0, 'layers', 2],
    ['levels', 0, 'zones', 0],
  ];
  const within = (root, width) => {
    const [{ layers, zones }] = plain(
      bringInside(root, things, { x: 0, y: 0, width, height: 240 }, [16, 16]).levels,
    );
    return `${layers[2].instances} ${zones[0].x},${zones[0].y}`;
  };
  t.is(within(rootOf(), 320), '40,40,56,40 64,32');
  t.is(within(shiftThings(rootOf(), things, [800, -160]), 320), '280,8,296,8 304,0');
  t.is(within(rootOf(), 32), '8,40,24,40 16,32');
});

test('a name that is taken gets a number, and one that is referred to is not cleared', (t) => {
  const [mouth, hero, mice] = [['levels', 1, 'points', 0], MAP.with(-1, 1), MAP.with(-1, 2)];
  const root = addThing(rootOf(), mouth.slice(0, -1), { name: 'pit', x: 0, y: 0 })[0];
  for (const [path, taken, own] of [
    [mouth, 'pit', 'mouth'],
    [hero, 'mice', 'player'],
    [mice, 'player', 'mice'],
  ] as const) {
    const slipped = renameThing(root, [...path], taken);
    t.true(textOf(slipped).includes(`"${taken}_2"`));
    t.is(textOf(renameThing(slipped, [...path], own)), textOf(root));
  }
  t.is(renameThing(root, mouth, ''), root);
  t.is(getAt(renameThing(root, mouth.with(-1, 1), ''), [...mouth.with(-1, 1), 'name']), undefined);
  t.is(getAt(renameThing(setAt(root, [...hero, 'tag'], 'mice'), mice, 'rats'), [...hero, 'tag']), 'rats');
});

test('what was copied follows each rename, and its undoing', (t) => {
  const yard = ['levels', 0];
  const clip = clipOf(rootOf(), [
    [...yard, 'layers', 2],
    [...yard, 'zones', 0],
    [...yard, 'effects', 0],
  ]);
  const states = [setAt(rootOf(), [...yard, 'layers', 2, 'anim'], 'idle')];
  clip[1].thing = getAt(states[0], [...yard, 'layers', 2]);
  for (const rename of [
    (root) => renameAsset(root, 'hero', 'kid'),
    (root) => renameAnimation(root, 'kid', 'idle', 'rest'),
    (root) => levels.renameLevel(root, 0, 'lawn'),
    (root) => levels.renameLevel(root, 1, 'den'),
    (root) => renameThing(root, ['levels', 1, 'points', 0], 'pit'),
    (root) => renameThing(root, [...yard, 'layers', 1], 'me'),
    (root) => renameThing(root, [...yard, 'layers', 2], 'rats'),
  ])
    states.push(rename(states.at(-1)));
  const through = (start, roots) =>
    roots.slice(1).reduce((held, root, at) => followRenames(held, roots[at], root), start);
  const renamed = through(clip, states);
  t.like(plain(renamed.map(({ thing }) => thing)), [
    { hide: ['me'], show: 'me' },
    { asset: 'kid', anim: 'rest', tag: 'rats' },
    { data: { goto: ['den', 'pit'] } },
  ]);
  t.deepEqual(plain(through(renamed, states.toReversed())), plain(clip));
});

test('copies that are made together refer to each other, and a pasted map keeps its cells', (t) => {
  const [yard, cave] = [0, 1].map((index) => ['levels', index]);
  const root = setAt(rootOf(), [...cave, 'zones', 0, 'data', 'goto'], ['cave', 'mouth']);
  const gotoAt = (tree, level, zone) => `${getAt(tree, ['levels', level, 'zones', zone, 'data', 'goto'])}`;
  const pair = [
    [...cave, 'zones', 0],
    [...cave, 'points', 0],
  ];
  t.is(gotoAt(copyThings(root, pair)[0], 1, 1), 'cave,mouth_2');
  t.is(gotoAt(pasteInto(root, yard, clipOf(root, pair))[0], 0, 1), 'yard,mouth');
  t.is(gotoAt(pasteInto(root, yard, clipOf(root, [pair[0]]))[0], 0, 1), 'cave,mouth');
  const twice = levels.duplicateLevel(root, 1);
  t.deepEqual(
    [gotoAt(twice, 0, 0), gotoAt(twice, 1, 0), gotoAt(twice, 2, 0)],
    ['cave,mouth', 'cave,mouth', 'cave_2,mouth'],
  );
  const [copied] = copyThings(root, [
    [...yard, 'layers', 1],
    [...yard, 'effects', 0],
  ]);
  t.deepEqual(plain(getAt(copied, [...yard, 'effects', 1])), { hide: ['player_2'], show: 'player_2' });

  // The paint that gave the legend a character has been undone since.
  const painted = paint(root, MAP, [[1, 2]], () => 3);
  const [pasted, [map]] = pasteInto(root, cave, clipOf(painted, [MAP]));
  t.deepEqual(cellsOf(pasted, map), cellsOf(painted, MAP));
});

async function start(t, text = YARD, { isChecked = false } = {}) {
  const folder = yardFolder(t, { 'game.json': text });
  const context = await newContext(t, { isChecked });
  return { folder, ...(await openEditor(t, (await serve(t, folder)).url, context)) };
}

browserTest('a double click deletes one thing, and the keys spare the camera and the map', async (t) => {
  const { folder, page, click, button, drag, save, press } = await start(t);
  for (const name of ['Camera', 'tiles']) {
    await click(name);
    await press('Backspace', 'Delete', 'Control+x');
  }
  t.true(await button('Undo').isDisabled());
  await click('player');
  await button('Delete').dblclick({ delay: 30 });
  await click('Duplicate');
  await button('Delete').dblclick({ delay: 30 });
  // A held key takes one member, and not its group too.
  await click('yard');
  await drag([2.05, 2.05]);
  await page.keyboard.down('Delete');
  await page.keyboard.down('Delete');
  await save();
  const { levels } = gameIn(folder);
  t.deepEqual(
    levels.map(({ name }) => name),
    ['yard', 'cave'],
  );
  t.deepEqual(
    levels[0].layers.map(({ kind }) => kind),
    ['tilemap', 'group'],
  );
  t.deepEqual(levels[0].layers[1].instances, [[56, 40]]);
});

browserTest('with a tile tool, the keys for editing act on the marked block', async (t) => {
  const { folder, page, drag, save, press, cellAt } = await start(t);
  const rows = async () => {
    await save();
    const { layers } = gameIn(folder).levels[0];
    t.is(layers.length, 3);
    return layers[0].rows.join('|');
  };
  await press('s');
  await drag([4, 1], [5, 1]);
  await press('Control+c', 'Delete');
  t.is(await rows(), '███W██|█ ....|█....█|██████');
  await page.mouse.move(...(await cellAt([1, 2])));
  await press('Control+v', 'Control+d');
  t.is(await rows(), '███W██|█ ....|█🌲█🌲██|██████');
  await press('s');
  await drag([0, 3], [1, 3]);
  await press('Control+v');
  t.is(await rows(), '███W██|█ ....|█🌲█🌲██|🌲█████');
});

browserTest('a slip into a name that is taken, once corrected, has changed nothing', async (t) => {
  const text = YARD.replace('"points": [', '"points": [{ "name": "pit", "x": 0, "y": 0 },');
  const { folder, page, click, type, save } = await start(t, text);
  await click('player');
  await type('Name', 'mice');
  await page.getByText('The name "mice" is taken, so this is "mice_2".').waitFor();
  await type('Name', 'me');
  await click('cave');
  await click('mouth');
  for (const name of ['pit', '', 'porch']) await type('Name', name);
  await save();
  t.like(gameIn(folder).levels[0], {
    camera: { target: 'me' },
    effects: [{ hide: ['me'] }],
    zones: [{ data: { goto: ['cave', 'porch'] } }],
  });
});

browserTest('no legend keeps a tile that its tileset lacks, and none can be painted', async (t) => {
  const { folder, page, click, field, drag, save, press } = await start(t);
  await click('tiles');
  await click('Tile 3');
  await field('Tileset').selectOption('hero');
  await field('Tileset').selectOption('tiles');
  await save();
  t.is(readText(folder), YARD);

  await click('Tile 3');
  await field('Tileset').selectOption('hero');
  // The tree is now a cell of 2 pixels, around (9, 3).
  await drag([1 / 16, -5 / 16]);
  await save();
  t.is(gameIn(folder).levels[0].layers[0].rows[1], '█ ..██');
  t.deepEqual((await checkProject(folder, { skipLoading: true })).errors, []);

  // A count of frames that is being typed passes through numbers that are too small.
  await click('Assets');
  await click('Add a frame');
  await field('coin').check();
  await page.getByRole('spinbutton', { name: 'Frames' }).fill('1');
  await press('2');
  await save();
  t.like(gameIn(folder).assets.hero, { frames: 12, props: { 2: { coin: true } } });
});

browserTest('unused legend entries that a file came with can be removed', async (t) => {
  const { folder, click, save } = await start(t, YARD.replace('"W": 1', '"W": 1, "x": 9'), {
    isChecked: true,
  });
  await click('Assets');
  await click('tiles');
  await click('Remove the unused entries');
  await save();
  t.is(readText(folder), YARD);
});

browserTest(
  'things follow a resize, a paste lands inside with its new asset, and a copy leads to itself',
  async (t) => {
    const text = YARD.replace('"weather"', '"worldSize": [96, 64], "weather"').replace(
      '"goto": "yard"',
      '"goto": ["cave", "mouth"]',
    );
    const { folder, click, field, type, save, press } = await start(t, text);
    await click('tiles');
    await field('Resize at').selectOption('Left and top');
    await type('Columns', '46');
    await click('player');
    await press('Control+c');
    await click('Assets');
    // The rename draws the form afresh under the click that ends it.
    await field('Name').fill('kid');
    await click('Add an animation');
    await click('Levels');
    await click('cave');
    await press('Control+v');
    await click('cave');
    await click('Duplicate');
    await save();
    t.deepEqual(Object.keys(gameIn(folder).assets.kid.animations), ['idle', 'walk']);
    t.like(gameIn(folder).levels, [
      { worldSize: [736, 64], layers: [{ kind: 'tilemap' }, { pos: [664, 40] }], zones: [{ x: 704 }] },
      { layers: [{ name: 'player' }, { asset: 'kid', pos: [312, 40] }] },
      { zones: [{ data: { goto: ['cave_2', 'mouth'] } }] },
    ]);
  },
);

browserTest('a zone keeps its words, speeches are reordered, and a typed flag costs no click', async (t) => {
  const { folder, page, click, field, button, save } = await start(t);
  await click('door');
  await click('Say');
  await field('Words').fill('Who goes there?');
  await click('Ask');
  t.is(await field('Question').inputValue(), 'Who goes there?');
  await click('Go to');
  t.is(await field('Arrive at').inputValue(), 'mouth');
  await click('Say');
  // Its second click falls on whatever has come in the button's place.
  await button('Depend on a flag, or set one').dblclick({ delay: 30 });
  await field('Then set: a new flag').fill('met');
  await button('Add another speech').click({ delay: 30 });
  await click('Move speech 2 up');
  await page.getByLabel('Only if: a new flag').first().fill('met');
  await save();
  t.deepEqual(gameIn(folder).levels[0].zones[0].data.say, [
    { if: 'met', lines: ['Hello again.'] },
    { lines: ['Who goes there?'], set: 'met' },
  ]);
});

browserTest('the hero is changed in every level at once, and a level without him is a problem', async (t) => {
  const { folder, page, click, field, save, press } = await start(t, YARD, { isChecked: true });
  const heroes = async () => {
    await save();
    return gameIn(folder).levels.map(({ layers }) => layers.find(({ name }) => name === 'player').asset);
  };
  await click('player');
  await field('Asset').selectOption('tiles');
  t.deepEqual(await heroes(), ['tiles', 'tiles']);
  await field('Change in every level with this hero').uncheck();
  await field('Asset').selectOption('hero');
  t.deepEqual(await heroes(), ['hero', 'tiles']);
  await click('Game');
  await field('Looks like').selectOption('hero');
  t.deepEqual(await heroes(), ['hero', 'hero']);

  await click('Levels');
  await click('door');
  await field('Arrive at').selectOption('');
  await click('cave');
  await click('player');
  await press('Delete');
  await page.locator('main .finding', { hasText: 'leads here, but "cave" has no hero' }).waitFor();
});
