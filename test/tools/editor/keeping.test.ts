// No work is lost: between tabs, to the disk's changes, or when the disk or the browser has no room.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { keptDrafts } from '../../../tools/editor/server/kept-work.ts';
import { browserTest } from '../../support/browser.ts';
import { FIXTURES, pngOf, tempFolder } from '../../support/setup.ts';
import { until } from '../../support/until.ts';
import { newContext, openEditor } from './maker.ts';
import { gameIn, readText, serve, YARD, yardFolder } from './rig.ts';

const draftIn = (folder: string, text: string) =>
  keptDrafts({ folder }).some(({ draft }) => draft.tree!.json.includes(text));

async function start(t, folder = yardFolder(t)) {
  const [server, context] = [await serve(t, folder), await newContext(t, { isChecked: false })];
  const newTab = () => openEditor(t, server.url, context);
  const restart = () => serve(t, folder, { port: Number(new URL(server.url).port) });
  return { folder, server, context, newTab, restart, ...(await newTab()) };
}

browserTest('a change on disk is shown, a broken file is too, and a clash asks', async (t) => {
  const { folder, page, click, field, save } = await start(t);
  const write = (text: string) => writeFileSync(join(folder, 'game.json'), text);
  write(YARD.replace('Yard', 'Theirs'));
  await page.getByRole('heading', { name: 'Theirs' }).waitFor();
  await field('Title').fill('Mine');
  write('{');
  await page.getByText(/game\.json:1:2: syntax error/).waitFor();
  write(YARD);
  await click('Keep my edits');
  await page.getByText('The other version is in .picogame/').waitFor();
  await click('Game');
  await page.getByRole('checkbox', { name: /12-bit/ }).check();
  await save();
  t.like(gameIn(folder), { name: 'Theirs', rgb444: true, levels: [{ title: 'Mine' }] });
});

browserTest('unsaved work outlasts a closed tab, a stopped server, and both', async (t) => {
  const folder = yardFolder(t);
  const context = await newContext(t, { isChecked: false });
  const first = await serve(t, folder);
  let editor = await openEditor(t, first.url, context);
  await first.close();
  await editor.page.getByText('picogame edit has stopped.').waitFor();
  await editor.field('Title').fill('Offline');
  await Promise.all([editor.page.waitForEvent('close'), editor.page.close({ runBeforeUnload: true })]);

  const second = await serve(t, folder, { port: Number(new URL(first.url).port) });
  editor = await openEditor(t, second.url, context);
  t.is(await editor.field('Title').inputValue(), 'Offline');
  await until(async () => draftIn(folder, 'Offline'));
  await editor.page.close();
  await second.close();

  // Another port and another browser have only the project's folder to go by.
  editor = await openEditor(t, (await serve(t, folder)).url);
  t.is(await editor.field('Title').inputValue(), 'Offline');
  t.is(readText(folder), YARD);
});

browserTest("a closed tab's work goes on in the other tab, and is saved with that one's edits", async (t) => {
  const { folder, newTab, page, field } = await start(t);
  const second = await newTab();
  await field('Title').fill('First');
  await until(() => draftIn(folder, 'First'));
  t.is(await second.field('Title').inputValue(), '');
  await page.close();
  await second.page.getByText('Your unsaved work is back').waitFor();
  await second.field('Background').fill('#010203');
  await second.save();
  t.like(gameIn(folder).levels[0], { title: 'First', background: [1, 2, 3] });
  await until(() => keptDrafts({ folder }).length === 0);
});

browserTest('when two tabs have edits, a save in one loses nothing of the other', async (t) => {
  const { folder, newTab, page, field, save, click } = await start(t);
  await field('Title').fill('Saved');
  const other = await newTab();
  await other.field('Title').fill('Closed');
  await until(() => draftIn(folder, 'Closed'));
  await other.page.close();
  await page.getByText('A tab was closed with unsaved work').waitFor();
  await save();
  t.true(draftIn(folder, 'Closed'));
  await field('Title').fill('Unsaved');
  await click('Open that work');
  await click('Keep my edits');
  await page.locator('dialog').waitFor({ state: 'detached' });
  await save();
  t.is(gameIn(folder).levels[0].title, 'Closed');
  const copies = readdirSync(join(folder, '.picogame')).filter((name) => name.startsWith('replaced'));
  t.deepEqual(
    copies.map((name) => gameIn(join(folder, '.picogame', name)).levels[0].title),
    ['Unsaved', 'Saved'],
  );
});

browserTest("a draft that the browser holds under the game's own key opens, or is put aside", async (t) => {
  const { folder, page, click, context } = await start(t, tempFolder(t));
  const draft = readText(FIXTURES, 'stored/draft-v1.json');
  const key = `picogame draft ${folder}/game.json`;
  await page.evaluate(([name, text]) => localStorage.setItem(name, text), [key, draft]);
  await page.reload();
  await page.getByRole('heading', { name: 'Kept' }).waitFor();
  await until(() => draftIn(folder, 'dot.png'));
  t.is(await page.evaluate((name) => localStorage.getItem(name), key), null);

  const other = await context.newPage();
  await other.goto(`${page.url()}licences.txt`);
  await other.evaluate(([name, text]) => localStorage.setItem(name, text), [key, draft]);
  await click('Put it aside');
  const place = /\.picogame\S+/.exec((await page.getByText("That tab's work is in").textContent())!)![0];
  t.deepEqual(readdirSync(join(folder, place)), ['dot.png', 'game.json']);
  t.is(await page.locator('.banner').count(), 0);
});

browserTest('a start can be undone until it is saved, and no longer', async (t) => {
  const { folder, page, click, field, button, save } = await start(t, tempFolder(t));
  await click('Platformer');
  await click('Undo');
  await click('Adventure');
  await field('Title').fill('Mine');
  await save();
  await click('Undo');
  t.true(await button('Undo').isDisabled());
  await page.keyboard.press('Control+z');
  await save();
  t.like(gameIn(folder), { start: 'meadow', levels: [{ title: undefined }] });
});

browserTest('a reload from disk is told, and no undo saves over it', async (t) => {
  const { folder, page, field, save } = await start(t);
  await field('Title').fill('Mine');
  await save();
  const theirs = YARD.replace('Yard', 'Theirs');
  writeFileSync(join(folder, 'game.json'), theirs);
  await page.getByText('Reloaded game.json, which changed on disk').waitFor();
  await page.keyboard.press('Control+z');
  await save();
  t.is(readText(folder), theirs);
  writeFileSync(join(folder, 'hero.png'), pngOf('kkkk', 'kkkk'));
  await page.getByText('Reloaded hero.png').waitFor();
});

browserTest('a save that the disk refuses writes nothing, says so, and can be made later', async (t) => {
  const { folder, page, field, save } = await start(t);
  mkdirSync(join(folder, 'hero.pal8'));
  await field('Title').fill('Mine');
  await page.keyboard.press('Control+s');
  t.regex(
    (await page.locator('.notice.bad').textContent())!,
    /^Nothing was saved\. Your edits are still here\.\nhero\.pal8: cannot write it: it is a folder/,
  );
  t.is(readText(folder), YARD);
  t.regex(await page.title(), /^•/);
  await until(() => draftIn(folder, 'Mine'));
  rmSync(join(folder, 'hero.pal8'), { recursive: true });
  await save();
  t.is(gameIn(folder).levels[0].title, 'Mine');
});

browserTest('a full browser keeps its last copy, and the page says when work has no other', async (t) => {
  const { folder, server, restart, page, field, click } = await start(t);
  const stored = () =>
    page.evaluate(() =>
      Object.values(localStorage)
        .filter((text) => text[0] === '{')
        .join(),
    );
  await field('Title').fill('Short');
  await until(async () => (await stored()).includes('Short'));
  await page.evaluate(`for (let size = 2 ** 23, key = 0; size >= 1; )
    try { localStorage.setItem(key++, 'x'.repeat(size)); } catch { size /= 2; }`);
  await click('Switch to dark');
  await field('Title').fill('Only the disk has room');
  await until(() => draftIn(folder, 'Only the disk'));
  t.is(await page.locator('.banner').count(), 0);

  await server.close();
  await field('Title').fill('Nothing has any room for this');
  await page.getByText('Your unsaved work is only in this tab').waitFor();
  t.regex(await stored(), /Short/);
  const [asked] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
  await asked.dismiss();

  await page.keyboard.press('Control+s');
  await page.locator('.notice', { hasText: 'has stopped' }).waitFor();
  await restart();
  await until(async () => (await page.locator('.banner, .notice').count()) === 0);
  t.true(draftIn(folder, 'Nothing has any room'));
});
