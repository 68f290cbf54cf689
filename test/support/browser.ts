// What the tests that drive `picogame play` in Chromium share.
import test, { type ExecutionContext, type Implementation } from 'ava';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type { Picture } from '../../tools/testing/index.ts';
import { decodePng } from '../../tools/import/art/png.ts';
import { chromiumPath, launchChromium } from './chromium.ts';
import { type PlayOptions, startPlay } from '../../tools/play/play.ts';
import { allowTicks, ticks } from './page-ticks.ts';
import { PATIENCE_MS } from './until.ts';

export function browserTest(title: string, body: Implementation<[]>): void {
  if (chromiumPath) test.serial(title, body);
  else test.skip(`${title} (put chromium on PATH, or set PICOGAME_CHROMIUM)`, body);
}

let browser: Browser | undefined;
test.after.always(() => browser?.close());

/** One Chromium serves a whole test file. */
export const sharedBrowser = async (): Promise<Browser> => (browser ??= await launchChromium());

/**
 * Fails the test if the page asks for anything else. A page may go on loading while the test is torn down, when
 * ava would take even an assertion that passes for a failure, so an allowed request asserts nothing.
 */
export function allowRequests(t: ExecutionContext, page: Page, isAllowed: (url: string) => boolean): void {
  page.on('request', (request) => {
    if (!isAllowed(request.url())) t.fail(`the page asked for ${request.url()}`);
  });
}

export async function newPage(t: ExecutionContext, device: BrowserContextOptions = {}): Promise<Page> {
  const page = await (await sharedBrowser()).newPage(device);
  t.teardown(() => page.close());
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => t.fail(error.message));
  return page;
}

/** Plays a project, which stands still between calls of `ticks`. */
export async function open(
  t: ExecutionContext,
  path: string,
  device: BrowserContextOptions = {},
  query = '',
  options: PlayOptions = {},
): Promise<Page> {
  const play = await startPlay(path, { ...options, port: 0 });
  t.teardown(() => play.close());
  const page = await newPage(t, device);
  allowRequests(t, page, (url) => url.startsWith(play.url));
  await allowTicks(page.context());
  await page.goto(play.url + query);
  await ticks(page, 2);
  return page;
}

/** Pauses, and gives the pad as the game's ticks saw it. */
export async function recordedKeys(page: Page): Promise<string> {
  await ticks(page, 3);
  await page.click('#pause');
  await page.waitForSelector('#recording');
  return (await page.textContent('#keys'))!;
}

/** What the canvas shows. */
export async function canvasPicture(page: Page): Promise<Picture> {
  const url = await page.$eval('canvas', (canvas) => canvas.toDataURL());
  return decodePng(Buffer.from(url.split(',')[1], 'base64'));
}
