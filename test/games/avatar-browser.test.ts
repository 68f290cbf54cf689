import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { boot, type Picture, pictureDifference } from '../../tools/testing/index.ts';
import { browserTest, canvasPicture, open, recordedKeys } from '../support/browser.ts';
import { ticks } from '../support/page-ticks.ts';

const FOLDER = fileURLToPath(new URL('../../games/avatar', import.meta.url));

/** The HUD's four elements: which is lit, and the shots of each. */
function elements({ pixels, width }: Picture): Picture {
  const rows = Array.from({ length: 19 }, (_, y) => [...pixels.subarray(y * width + 130, y * width + 275)]);
  return { width: 145, height: 19, pixels: Uint16Array.from(rows.flat()) };
}

async function clickAt(page: Page, x: number, y: number): Promise<void> {
  const box = (await page.locator('canvas').boundingBox())!;
  await page.mouse.click(box.x + ((x + 0.5) * box.width) / 320, box.y + ((y + 0.5) * box.height) / 240);
  await ticks(page, 3);
}

browserTest('Avatar is played, saved and loaded with WSAD, SPACE, ESC and the mouse', async (t) => {
  const game = await boot(FOLDER);
  await game.play('-*2 a - left*30 a - b - b - a -');
  const earthFiredOnce = elements(await game.screen());

  const page = await open(t, FOLDER, {}, '?seed=1');
  const printed = async (text: string) =>
    t.regex(await page.innerText('#console'), new RegExp(`^${text}$`, 'm'));
  // This leaves the focus on a button, which SPACE must not press.
  await page.click('#mute');
  await clickAt(page, 211, 140);
  await clickAt(page, 95, 144);
  await clickAt(page, 160, 172);
  await printed('fight: 1 enemies');
  t.regex(await page.innerText('#wanted'), /Space/);
  for (const key of ['w', 's', 'a', 'd', 'Space', 'Space']) await page.keyboard.press(key);
  await ticks(page, 6);
  await clickAt(page, 20, 200);
  await page.keyboard.press('Escape');
  await ticks(page, 3);
  await printed('paused');
  t.is(pictureDifference(elements(await canvasPicture(page)), earthFiredOnce), undefined);
  t.is(await page.textContent('#mute'), 'Unmute');

  await clickAt(page, 160, 136);
  await printed('saved');
  await clickAt(page, 160, 164);
  await printed('off');
  await page.keyboard.press('Space');
  await ticks(page, 5);
  await clickAt(page, 211, 168);
  await printed('loaded: 1 enemies');
  await ticks(page, 2);
  t.is(pictureDifference(elements(await canvasPicture(page)), earthFiredOnce), undefined);
  t.regex(await recordedKeys(page), /(?=.*up)(?=.*down)(?=.*left)(?=.*right)/s);
});
