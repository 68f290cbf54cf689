// The editor in Chromium, driven by what is on the page.
import type { ExecutionContext } from 'ava';
import type { BrowserContext } from 'playwright-core';
import { decodePng } from '../../../tools/import/art/png.ts';
import { allowRequests, sharedBrowser } from '../../support/browser.ts';
import { allowTicks, ticks } from '../../support/page-ticks.ts';
import { PATIENCE_MS } from '../../support/until.ts';

/** Ends after a frame that asks for no other. The level takes more frames to draw on a slower machine. */
const UNTIL_DRAWN = `(async () => {
  const ask = requestAnimationFrame;
  let isAsked;
  window.requestAnimationFrame = (draw) => ((isAsked = true), ask(draw));
  for (let frames = 0; isAsked !== false; frames++) {
    if (frames > 1000) throw Error('the editor never stops drawing');
    isAsked = false;
    await new Promise((resolve) => ask(() => setTimeout(resolve)));
  }
  window.requestAnimationFrame = ask;
})()`;

/** A page that is not `isChecked` waits for ever for its list of problems, which spares a build after each edit. */
export async function newContext(t: ExecutionContext, { isChecked = true } = {}): Promise<BrowserContext> {
  const browser = await sharedBrowser();
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  context.setDefaultTimeout(PATIENCE_MS);
  await allowTicks(context);
  if (!isChecked) await context.route('**/api/check', () => {});
  t.teardown(() => context.close());
  return context;
}

export async function openEditor(t: ExecutionContext, url: string, context?: BrowserContext) {
  const page = await (context ?? (await newContext(t))).newPage();
  page.on('pageerror', (error) => t.fail(error.stack));
  allowRequests(t, page, (asked) => asked.replace(/^blob:/, '').startsWith(url));
  await page.goto(url);
  await page.locator('.top').waitFor();
  const button = (name: string) => page.getByRole('button', { name, exact: true }).first();
  const field = (name: string) => page.getByLabel(name, { exact: true }).first();

  /** The middle of a 16-pixel cell, in a level of one screen that has been fitted to the canvas. */
  const cellAt = async ([column, row]: number[]): Promise<[number, number]> => {
    const { x, y, width, height } = (await page.locator('.level-canvas').boundingBox())!;
    const zoom = parseInt((await field('Zoom').textContent())!) / 100;
    return [x + width / 2 + (column * 16 + 8 - 160) * zoom, y + height / 2 + (row * 16 + 8 - 120) * zoom];
  };
  const game = page.frameLocator('iframe');

  return {
    page,
    button,
    field,
    game,
    cellAt,
    async press(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
    },
    click: (name: string) => button(name).click(),
    async menu(name: string, item: string) {
      await button(name).click();
      await page.getByRole('menuitem', { name: item, exact: true }).click();
    },
    async type(name: string, text: string) {
      await field(name).fill(text);
      await page.keyboard.press('Enter');
    },
    async drag(from: number[], to = from) {
      await page.mouse.move(...(await cellAt(from)));
      await page.mouse.down();
      await page.mouse.move(...(await cellAt(to)), { steps: 2 });
      await page.mouse.up();
    },
    async save() {
      const answer = page.waitForResponse('**/api/save');
      await page.keyboard.press('Control+s');
      t.is((await answer).status(), 200);
      await page.waitForFunction(() => !document.title.startsWith('•'));
    },
    /** Runs exactly that many ticks of the game that is being played, which then stands still. */
    async ticks(count: number) {
      await game.locator('#screen').waitFor();
      await ticks(page.mainFrame().childFrames()[0], count);
    },
    /** The level's canvas, once all of it is drawn. */
    async drawn() {
      await page.evaluate(UNTIL_DRAWN);
      return page.locator('.level-canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    },
    async screen() {
      const data = await game.locator('#screen').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
      return decodePng(Buffer.from(data.split(',')[1], 'base64'));
    },
  };
}
