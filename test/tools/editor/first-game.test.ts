import { readFileSync } from 'node:fs';
import { boot, hasEmulator, toRgb565 } from '../../../tools/testing/index.ts';
import { checkProject } from '../../../tools/check/check.ts';
import { uf2ToFlash } from '../../../tools/uf2/uf2.ts';
import { browserTest } from '../../support/browser.ts';
import { tempFolder } from '../../support/setup.ts';
import { openEditor } from './maker.ts';
import { readText, serve } from './rig.ts';

const CAVE = toRgb565(0x40, 0x20, 0x60);
const isInCave = ({ pixels }) => pixels[40 * 320 + 200] === CAVE;
const showsDialog = ({ pixels }) => pixels[235 * 320 + 100] === 0xffff;

browserTest(
  'a two-level game with a locked gate is made from an empty folder, played, saved and checked',
  async (t) => {
    const folder = tempFolder(t);
    const { page, click, drag, menu, type, field, button, game, ticks, screen, save } = await openEditor(
      t,
      (await serve(t, folder)).url,
    );
    const { keyboard } = page;
    await click('Adventure');

    // A wall across the meadow, with a gate where the path meets it, and a lever above the hero.
    await click('Rectangle');
    await click('Tile 2');
    await drag([8, 1], [8, 13]);
    t.regex((await page.locator('.guide p').textContent())!, /^Build a gate/);
    await keyboard.press('b');
    for (const [tile, cell] of [
      [8, [8, 7]],
      [9, [3, 4]],
      [12, [10, 7]],
    ] as const) {
      await click(`Tile ${tile}`);
      await drag([...cell]);
    }
    await keyboard.press('n');
    await drag([3, 4]);
    await page.getByText('The player cannot get here').waitFor();
    await drag([3, 4], [3, 5]);
    await click('Ask');
    await field('Question').fill('Pull the <b>lever</b>?');
    await type('A yes sets: a new flag', 'gate_open');
    await menu('Add to the story', 'Effect');
    await field('When').selectOption('gate_open');
    await click('Tile 8');

    await menu('Add a level', 'Empty level');
    await field('Background').fill('#402060');
    await click('Point');
    await drag([2, 7]);
    await click('meadow');
    await click('Zone');
    await drag([10, 1], [10, 13]);
    await click('Go to');
    await field('Arrive at').selectOption('entry');
    await click('level2');
    await type('Name', 'cave');
    await click('meadow');

    const hold = async (key: string, until: () => Promise<unknown>) => {
      await keyboard.down(key);
      await until();
      await keyboard.up(key);
    };
    const shows = (isSo) => async () => {
      for (let waited = 0; !isSo(await screen()); waited += 2) {
        if (waited > 600) throw Error('the game did not get there');
        await ticks(2);
      }
    };
    await keyboard.press('Control+Enter');
    await ticks(2);
    await hold('ArrowRight', () => ticks(90));
    t.false(isInCave(await screen()), 'the gate is locked');
    await game.locator('#reset').click();
    await ticks(2);
    await hold('ArrowUp', shows(showsDialog));
    await ticks(2);
    await keyboard.press('z');
    await shows((picture) => !showsDialog(picture))();
    // Sliding down along the wall enters the first gap in it.
    await hold('ArrowRight', async () => {
      await ticks(45);
      await hold('ArrowDown', shows(isInCave));
    });

    // With the flag chosen, the gate is open from the start.
    await page.getByRole('checkbox', { name: 'gate_open' }).check();
    await page.locator('iframe[src*=gate_open]').waitFor();
    await ticks(2);
    await hold('ArrowRight', shows(isInCave));
    await keyboard.press('Escape');

    await button('No problems').waitFor();
    await save();
    t.like(await checkProject(folder), { errors: [], warnings: [], levels: 2 });
    t.regex(readText(folder), /"goto": \["cave", "entry"\]/);
    if (hasEmulator) {
      const [download] = await Promise.all([page.waitForEvent('download'), click('Download UF2')]);
      t.true(Buffer.from(uf2ToFlash(readFileSync(await download.path()))).includes(readText(folder)));
    }
    await page.close();

    const board = await boot(folder, { on: hasEmulator ? 'emu' : 'sim' });
    await board.play('up*16 -*3');
    t.true(showsDialog(await board.screen()));
    await board.play('a -*3 down*12 right*64 -*8');
    t.true(isInCave(await board.screen()));
  },
);

browserTest('the platformer has the wall, the gate and the lever that the guide asks for', async (t) => {
  const { page, click, drag } = await openEditor(t, (await serve(t, tempFolder(t))).url);
  await click('Platformer');
  await click('Brush');
  for (const [tile, row] of [
    [3, 9],
    [15, 10],
    [16, 11],
  ]) {
    t.regex((await page.locator('.guide p').textContent())!, /^Build a gate/);
    await click(`Tile ${tile}`);
    await drag([16, row]);
  }
  await page.locator('.guide p', { hasText: 'Make the lever ask' }).waitFor();
});
