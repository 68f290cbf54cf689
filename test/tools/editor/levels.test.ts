// Slips in the level view that must lose nothing, and edits that other things must follow.
import { checkProject } from '../../../tools/check/check.ts';
import { browserTest } from '../../support/browser.ts';
import { newContext, openEditor } from './maker.ts';
import { gameIn, readText, serve, YARD, yardFolder } from './rig.ts';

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
