import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Route } from 'playwright-core';
import { browserTest } from '../../support/browser.ts';
import { tempFolder } from '../../support/setup.ts';
import { until } from '../../support/until.ts';
import { openEditor } from './maker.ts';
import { gameIn, readText, serve, YARD, yardFolder } from './rig.ts';

async function start(t, files = {}) {
  const folder = yardFolder(t, files);
  return { folder, ...(await openEditor(t, (await serve(t, folder)).url)) };
}

browserTest('the tile tools work by mouse and by keyboard, and each stroke is one undo', async (t) => {
  const { folder, click, drag, save, drawn, press } = await start(t);
  await click('Fill');
  await click('Tile 2');
  await drag([1, 1]);
  await press('e');
  await drag([0, 3], [5, 3]);
  await press('s');
  await drag([0, 1], [1, 1]);
  await press('x');
  await drag([2, 3]);
  await press('i');
  await drag([0, 0]);
  await press('ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
  // What the strokes drew piece by piece is what a fresh drawing gives.
  const pieced = await drawn();
  await press('g');
  t.true((await drawn()) !== pieced);
  await press('g');
  t.true((await drawn()) === pieced);
  await save();
  const { assets, levels } = gameIn(folder);
  t.deepEqual(levels[0].layers[0].rows, ['███W██', '█🌲🌲🌲🌲█', '█🌲🌲🌲🌲█', '█.o#..']);
  t.like(assets.tiles.legend, { '#': 257, o: 258 });
  await press(...Array(4).fill('Control+z'));
  await save();
  t.is(readText(folder), YARD);
});

browserTest('things are placed, dragged, resized, nudged, copied and deleted', async (t) => {
  const { folder, page, click, drag, save, menu, field } = await start(t);
  await click('Sprite');
  await drag([10, 10]);
  await page.keyboard.press('Shift+ArrowRight');
  await page.keyboard.press('Control+d');
  await page.keyboard.press('Delete');
  await drag([4, 2], [7, 5]);
  await drag([7.5, 5.5], [9.5, 6.5]);
  await page.keyboard.press('Control+c');
  await click('cave');
  await page.keyboard.press('Control+v');
  await menu('Add a layer', 'Group');
  await drag([1, 1]);
  await click('door');
  // Saving must not choose again in the list that has the focus.
  await field('Level').focus();
  await save();
  const [yard, cave] = gameIn(folder).levels;
  t.deepEqual(yard.layers.slice(3), [
    { kind: 'sprite', asset: 'hero', name: 'hero', pos: [184, 176], anchor: [0.5, 1], anim: 'idle' },
  ]);
  t.like(yard.zones[0], { x: 112, y: 80, w: 48, h: 32 });
  t.deepEqual(cave.zones[1], yard.zones[0]);
  t.deepEqual(cave.layers[1].instances[1], [24, 32]);
});

browserTest('several things are selected, and then dragged, nudged, copied and deleted as one', async (t) => {
  const { folder, page, click, drag, save, button } = await start(t);
  const selects = (count: number) => page.getByRole('heading', { name: `${count} things` }).waitFor();
  await page.keyboard.down('Shift');
  await drag([0, 1], [2.5, 3]);
  await selects(2);
  await drag([4, 2]);
  await page.keyboard.up('Shift');
  await selects(3);
  await drag([4, 2], [6, 5]);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Control+c');
  await click('cave');
  await page.keyboard.press('Control+v');
  await selects(3);
  await button('door').click({ modifiers: ['Shift'] });
  await page.keyboard.press('Delete');
  await save();
  const [yard, cave] = gameIn(folder).levels;
  t.like(yard, { layers: [{ kind: 'tilemap' }, { pos: [57, 88] }], zones: [{ x: 97, y: 80 }] });
  t.is(`${yard.layers[2].instances}`, '73,88,56,40');
  t.deepEqual([cave.layers.length, cave.zones[1]], [1, yard.zones[0]]);
  await page.keyboard.press('Control+a');
  await selects(4);
  for (let step = 0; step < 4; step++) await page.keyboard.press('Control+z');
  await save();
  t.is(readText(folder), YARD);
});

browserTest('a group in hand is dragged whole, and undo and redo bring the selection back', async (t) => {
  const { folder, page, click, drag, save } = await start(t);
  const selects = (name: string) => page.locator('.subject').getByRole('heading', { name }).waitFor();
  const mice = async () => (await save(), `${gameIn(folder).levels[0].layers[2].instances}`);
  await click('mice');
  await drag([2.05, 2.05], [2.05, 5.05]);
  t.is(await mice(), '40,88,56,88');
  await page.keyboard.press('Control+c');
  await page.keyboard.press('Control+v');
  await drag([2.05, 5.05], [2.05, 7.05]);
  t.is(await mice(), '40,88,56,88,40,120,56,120');
  await page.keyboard.press('Delete');
  await page.keyboard.press('Control+z');
  await selects('2 things');
  await page.keyboard.press('Control+y');
  await selects('Level yard');

  await click('mice');
  await page.keyboard.down('Shift');
  await drag([2.05, 5.05]);
  await page.keyboard.up('Shift');
  await page.keyboard.press('Delete');
  t.is(await mice(), '40,88');
});

browserTest('Ctrl+Z undoes from a list or a finished field, but not from one being typed in', async (t) => {
  const { page, click, field, type, button } = await start(t);
  await click('door');
  await field('Level').focus();
  await field('Level').selectOption('yard');
  await page.keyboard.press('Control+z');
  t.is(await field('Level').inputValue(), 'cave');
  await click('player');
  await type('Name', 'king');
  await field('Name').pressSequentially('x');
  await page.keyboard.press('Control+z');
  t.true(await button('king').isVisible());
  await type('Name', 'queen');
  await page.keyboard.press('Control+z');
  t.is(await field('Name').inputValue(), 'king');
});

browserTest('a dialog opens at its top, with no button that a stray key would press', async (t) => {
  const { page, click } = await start(t);
  await page.setViewportSize({ width: 480, height: 500 });
  await click('Shortcuts');
  const dialog = page.locator('dialog[open]');
  t.deepEqual(await dialog.evaluate((box) => [box.scrollTop, box === document.activeElement]), [0, true]);
});

browserTest('over a backdrop, effects offer the tiles that the game acts on', async (t) => {
  const text = YARD.replace(
    '"layers": [',
    '"layers": [{ "kind": "tilemap", "asset": "hero", "grid": [[1]] },',
  );
  const main = "import { run } from 'picogame-ts'; run(() => {});";
  // The stock player takes the lowest map, whose asset has two frames. The map above it has four tiles.
  for (const [files, count] of [
    [{}, 2],
    [{ 'main.ts': main }, 4],
  ] as const) {
    const { page, click, menu, field } = await start(t, { 'game.json': text, ...files });
    await click('always');
    t.is(await field('Tile to replace').getByRole('button').count(), count);
    await menu('Add a level', 'Empty level');
    await click('Brush');
    t.is(await field('Tileset').inputValue(), 'tiles');
    await page.close();
  }
});

browserTest('a send goes on behind a closed dialog, and its failure is still told', async (t) => {
  const { page, click, button } = await start(t);
  let hold: (route: Route) => void;
  const held = new Promise<Route>((resolve) => (hold = resolve));
  await page.route('**/api/send', (route) => hold(route));
  await click('Send to board');
  await click('Send');
  const route = await held;
  await click('Close');
  await click('Send to board');
  t.true(await button('Send').isDisabled());
  await click('Close');
  await route.fulfill({ status: 400, body: 'the cable was pulled' });
  await page.locator('.notice', { hasText: 'The cable was pulled' }).waitFor();
});

browserTest('text that was marked earlier does not keep a thing from being copied', async (t) => {
  const { page, drag, button } = await start(t);
  await page.evaluate(() => getSelection()!.selectAllChildren(document.querySelector('h1')!));
  await drag([4, 2]);
  await page.keyboard.press('Control+c');
  await page.keyboard.press('Control+v');
  t.is(await button('Undo').getAttribute('title'), 'Undo (Paste)');
});

browserTest('a hidden map is shown again when it is painted', async (t) => {
  const { click, drag, button } = await start(t);
  await click('Hide tiles');
  await click('Brush');
  await drag([1, 1]);
  t.true(await button('Hide tiles').isVisible());
});

browserTest('Space and a drag pan, and do not paint, straight after a click on the palette', async (t) => {
  const { page, click, drag, button } = await start(t);
  await click('Brush');
  await click('Tile 2');
  await page.locator('.level-canvas').hover();
  await page.keyboard.down('Space');
  await drag([1, 1], [3, 2]);
  await page.keyboard.up('Space');
  t.true(await button('Undo').isDisabled());
  await page.locator('.canvas-foot', { hasText: 'cell 1, 1' }).waitFor();
});

browserTest('Escape ends a play, unless the game reads it', async (t) => {
  const main = `import { keyboard, run } from 'picogame-ts';
    run(() => keyboard.pressed('escape') && console.log('paused'));`;
  const { page, click, game, ticks } = await start(t, { 'main.ts': main });
  await click('Play here');
  await game.locator('#wanted').waitFor();
  await ticks(2);
  await page.keyboard.press('Escape');
  await ticks(2);
  t.is(await game.locator('#console').textContent(), 'paused');
  t.true(await page.locator('dialog.play').isVisible());
});

browserTest('every view fits a narrow window, and a fitted level stays fitted', async (t) => {
  const { page, click, field } = await start(t);
  for (const width of [1024, 800, 480]) {
    await page.setViewportSize({ width, height: 700 });
    for (const view of ['Assets', 'Game', 'Levels']) {
      await click(view);
      t.is(await page.evaluate(() => document.documentElement.scrollWidth), width, view);
    }
  }
  t.is(await field('Zoom').textContent(), '100%');
});

browserTest('only the cards in sight are drawn, at first and after a change', async (t) => {
  const story = (name: string) =>
    [...Array(40).keys()]
      .map((n) => `{define card c${n} name="${name} ${n}" begin}Text.{end card}\n`)
      .join('') + '\nHello.\n';
  const folder = tempFolder(t, { 'story.rea': story('Old') });
  const { page } = await openEditor(t, (await serve(t, folder)).url);
  const picture = (name: string) => page.getByRole('img', { name, exact: true });
  const pixels = async () => {
    await page.locator('figure[aria-busy=false]', { has: picture('c0') }).waitFor();
    return (await picture('c0').screenshot()).toString('base64');
  };
  const old = await pixels();
  writeFileSync(join(folder, 'story.rea'), story('New'));
  await until(async () => (await pixels()) !== old);
  t.true((await page.locator('figure img').count()) <= 9);
  await page.locator('figure').last().scrollIntoViewIfNeeded();
  await picture('c39').waitFor();
});

browserTest('a problem selects its culprit, markup stays text, and wrong types open', async (t) => {
  const markup = '<img src=x>';
  const text = YARD.replace('"goto": "yard"', `"goto": "${markup}"`)
    .replace('"Yard"', `"${markup}"`)
    .replace('"mice"', '7')
    .replace('"instances": [', '"instances": [null, ')
    .replace('"zones": [', '"zones": [3, ')
    .replace('[8, 12, 24]', '"blue"');
  const { page, field, click } = await start(t, { 'game.json': text });
  await page.getByRole('button', { name: /\d errors/ }).click();
  for (const problem of await page.locator('.problems li button').all()) await problem.click();
  t.is(await field('Level').inputValue(), markup);
  t.true((await page.locator('main .finding').textContent())!.includes(markup));
  await click('Game');
  t.is(await page.locator('h1').textContent(), markup);
  t.is(await page.locator('img').count(), 0);
});

browserTest('Play here starts at the selected point, and every control has a name', async (t) => {
  const { page, click, ticks, screen } = await start(t);
  for (const name of [
    'tiles',
    'player',
    'mice',
    'Camera',
    'door',
    'always',
    'Assets',
    'Game',
    'Levels',
    'cave',
    'mouth',
  ]) {
    await click(name);
    t.notRegex(
      await page.locator('body').ariaSnapshot(),
      /- (button|textbox|combobox|spinbutton|checkbox)( \[.*\])?(:.*)?$/m,
      name,
    );
  }
  await click('Play here');
  await ticks(2);
  const { pixels } = await screen();
  // The hero is all that is drawn, and both frames of his animation end at the same corner.
  t.is(pixels.findLastIndex(Boolean), 61 * 320 + 101);
  t.true(pixels.findIndex(Boolean) >= 60 * 320 + 100);
});
