// The editor in Chromium, on this computer: a brush stroke on a large map, the wait for Play here, and the waits in a
// usual project and in one ten times the size.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { startEdit } from '../../tools/editor/server/edit.ts';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { launchChromium } from '../support/chromium.ts';
import type { Figure } from './measure.ts';
import { folderWith, sampleGame } from './sample-projects.ts';

const SIDE_CELLS = 256;
const MOVES = 200;
const PLAYS = 5;
const BRUSH_BUDGET_MS = 16;
const PLAY_BUDGET_MS = 1000;

/**
 * Runs in the page, with the button down. Each move is timed from its event, through the edit and the panels'
 * update, to the end of its frame's drawing. Reading a pixel back makes the browser finish that drawing.
 */
const STROKE = `(async () => {
  const canvas = document.querySelector('.level-canvas');
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const [nextFrame, times] = [requestAnimationFrame, []];
  for (let move = 0; move < ${MOVES}; move++) {
    await new Promise((resolve) => nextFrame(() => setTimeout(resolve)));
    const draws = [];
    window.requestAnimationFrame = (draw) => draws.push(draw);
    const [radius, angle] = [60 + move * 1.5, move / 6];
    const startMs = performance.now();
    const place = { clientX: left + width / 2 + radius * Math.cos(angle), clientY: top + height / 2 + radius * Math.sin(angle) };
    canvas.dispatchEvent(new PointerEvent('pointermove', place));
    for (let job = 0; job < 4; job++) await undefined;
    window.requestAnimationFrame = nextFrame;
    for (const draw of draws) draw(startMs);
    canvas.getContext('2d').getImageData(0, 0, 1, 1);
    if (draws.length > 0) times.push(performance.now() - startMs);
  }
  return times;
})()`;

const share = (times: number[], part: number) =>
  times.toSorted((a, b) => a - b)[Math.floor(times.length * part)];
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const settled = (page: Page) => page.locator('.status[aria-busy=false]').waitFor();

async function waitMs(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

async function strokeFigures(page: Page, view: string, tile: number): Promise<Figure[]> {
  await press(page, `Tile ${tile}`);
  await settled(page);
  await page.locator('.level-canvas').hover();
  await page.mouse.down();
  const times: number[] = await page.evaluate(STROKE);
  await page.mouse.up();
  if (times.length < MOVES / 2 || !(await page.title()).startsWith('•'))
    throw Error('the stroke painted nothing');
  const name = `editor: brush, ${SIDE_CELLS}x${SIDE_CELLS} ${view}`;
  return [
    { name: `${name}, median`, value: share(times, 0.5), unit: 'ms', budget: BRUSH_BUDGET_MS },
    { name: `${name}, 95%`, value: share(times, 0.95), unit: 'ms', budget: BRUSH_BUDGET_MS },
  ];
}

async function playFigure(page: Page): Promise<Figure> {
  const times: number[] = [];
  for (let play = 0; play < PLAYS; play++) {
    await page.getByLabel('Title', { exact: true }).fill(`Edit ${play}`);
    const startMs = performance.now();
    await page.keyboard.press('Control+Enter');
    await page.waitForFunction(
      `Number(document.querySelector('iframe')?.contentDocument?.getElementById('frame')?.textContent) > 0`,
    );
    times.push(performance.now() - startMs);
    await press(page, 'Back to the editor');
    await settled(page);
  }
  return {
    name: 'editor: from an edit to playing it',
    value: share(times, 0.5),
    unit: 'ms',
    budget: PLAY_BUDGET_MS,
  };
}

/** Opens a project, gives the page to `use`, and then removes the project's folder. At 1920x1080 with no GPU. */
async function inEditor(
  folder: string,
  use: (page: Page, openMs: number) => Promise<Figure[]>,
): Promise<Figure[]> {
  const [server, browser] = [await startEdit(folder, { port: 0 }), await launchChromium()];
  try {
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
    page.setDefaultTimeout(300_000);
    const openMs = await waitMs(async () => {
      await page.goto(server.url);
      await page.locator('.status button').waitFor();
      await settled(page);
    });
    return await use(page, openMs);
  } finally {
    await Promise.all([browser.close(), server.close()]);
    rmSync(folder, { recursive: true, force: true });
  }
}

function projectFigures(scale: number): Promise<Figure[]> {
  return inEditor(folderWith(sampleGame(scale)), async (page, openMs) => {
    const times: Record<string, number[]> = {};
    const time = async (what: string, work: () => Promise<unknown>) =>
      (times[what] ??= []).push(await waitMs(work));
    for (let round = 0; round < PLAYS; round++) {
      await time('showing another level', () => press(page, `l${(round + 1) % 2}`));
      await time('from an edit to its check', async () => {
        await page.getByLabel('Title', { exact: true }).fill(`Edit ${round}`);
        await page.keyboard.press('Tab');
        await page.waitForFunction(`document.title.startsWith('•')`);
        await settled(page);
      });
      await time('saving', async () => {
        await page.keyboard.press('Control+s');
        await page.waitForFunction(`!document.title.startsWith('•')`);
      });
      await settled(page);
    }
    return Object.entries({ 'opening, checked': [openMs], ...times }).map(([what, all]) => ({
      name: `editor: ${what}, ${5 * scale} levels`,
      value: share(all, 0.5),
      unit: 'ms',
    }));
  });
}

/** The large map has no empty cell. */
function largeMapFigures(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'picogame-bench-'));
  cpSync(join(PACKAGE_ROOT, 'templates/topdown'), folder, {
    recursive: true,
    filter: (path) => !path.endsWith('.ts'),
  });
  const game = JSON.parse(readFileSync(join(folder, 'game.json'), 'utf8'));
  const rows = Array.from({ length: SIDE_CELLS }, (_, y) =>
    Array.from({ length: SIDE_CELLS }, (_, x) => 'T#~:'[(x * 7 + y * 13 + ((x * y) >> 3)) % 4]).join(''),
  );
  game.levels.push({ name: 'large', layers: [{ kind: 'tilemap', asset: 'tiles', rows }] });
  writeFileSync(join(folder, 'game.json'), JSON.stringify(game));
  return inEditor(folder, async (page) => {
    const play = await playFigure(page);
    await press(page, 'large');
    await press(page, 'Brush');
    const whole = await strokeFigures(page, 'whole', 8);
    while ((await page.getByLabel('Zoom', { exact: true }).textContent()) !== '200%')
      await press(page, 'Zoom in');
    return [...whole, ...(await strokeFigures(page, 'at 200%', 12)), play];
  });
}

/** All of the editor's figures. */
export async function editorTimes(): Promise<Figure[]> {
  return [...(await largeMapFigures()), ...(await projectFigures(1)), ...(await projectFigures(10))];
}
