// Steps the game on the simulator's page. Left to itself it keeps real time, so a test could know neither how many
// ticks have seen its input nor how far the game has run on meanwhile.
// The scripts are text because tsx adds calls to a function that a browser does not have.
import type { BrowserContext, Frame, Page } from 'playwright-core';
import { PATIENCE_MS } from './until.ts';

/** Runs ahead of the worker's own script, and starts and stops it with the messages that the page uses. */
const IN_WORKER = `{
  const post = postMessage.bind(self);
  const now = performance.now.bind(performance);
  const run = (running) => dispatchEvent(new MessageEvent('message', { data: { type: 'run', running } }));
  let frame = 0, lastFrame, skippedMs = 0;
  performance.now = () => now() + skippedMs;
  addEventListener('message', ({ data }) => {
    if (data.type === 'reset') frame = 0;
    if (data.type !== 'step') return;
    lastFrame = frame + data.count;
    run(true);
  });
  self.postMessage = (message) => {
    post(message);
    if (message.type !== 'screen') return;
    frame = message.frame;
    if (lastFrame === undefined) return;
    // The next tick is due at once.
    if (frame < lastFrame) return void (skippedMs += 100);
    lastFrame = undefined;
    run(false);
    // The tick's console lines are still to be sent.
    queueMicrotask(() => post({ type: 'stepped' }));
  };
}
`;

/** A step goes the way that input goes, so it overtakes none, and its answer overtakes no picture. */
const IN_PAGE = `Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    window.gameWorker = this;
  }
};
window.stepGame = async (count) => {
  const late = new Promise((_, reject) => setTimeout(() => {
    const shown = ['status', 'console'].map((id) => document.getElementById(id).innerText);
    reject(Error('the game did not run ' + count + ' ticks: ' + shown.join('\\n')));
  }, ${PATIENCE_MS}));
  late.catch(() => {});
  while (!window.gameWorker || document.readyState !== 'complete')
    await Promise.race([late, new Promise((next) => setTimeout(next, 10))]);
  gameWorker.postMessage({ type: 'step', count });
  await Promise.race([late, new Promise((resolve) =>
    gameWorker.addEventListener('message', ({ data }) => data.type === 'stepped' && resolve()))]);
};`;

/** Lets `ticks` step the games that are loaded from now on. */
export async function allowTicks(context: BrowserContext): Promise<void> {
  await context.addInitScript(IN_PAGE);
  await context.route('**/worker.js', async (route) => {
    try {
      const response = await route.fetch({ timeout: PATIENCE_MS });
      await route.fulfill({ response, body: IN_WORKER + (await response.text()) });
    } catch {
      // The test has ended while a game was loading.
    }
  });
}

/**
 * Runs exactly `count` ticks after all input so far, and waits until the page shows the last. The game then stands
 * still, and input waits for it, until the next call, `letRun`, a reset or a new build.
 */
export async function ticks(page: Page | Frame, count: number): Promise<void> {
  await page.evaluate(`stepGame(${count})`);
}

/** Lets the game keep real time again. */
export async function letRun(page: Page): Promise<void> {
  await page.evaluate(`gameWorker.postMessage({ type: 'run', running: true })`);
}
