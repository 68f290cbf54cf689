import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import type { Page } from 'playwright-core';
import { boot, pictureDifference } from '../../../tools/testing/index.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { encodeWav } from '../../../tools/import/sound/wav.ts';
import { PROBE_JSON, probeProject } from '../../support/probe-project.ts';
import { browserTest, canvasPicture, open, recordedKeys } from '../../support/browser.ts';
import { letRun, ticks } from '../../support/page-ticks.ts';
import { tempFolder } from '../../support/setup.ts';
import { sine } from '../../support/signal.ts';

const QUEST = join(PACKAGE_ROOT, 'games/quest');
const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** Checks that the canvas shows what Node's simulator shows after the same keys, and not what it shows after none. */
async function checkAgainstNode(t: ExecutionContext, page: Page, keys: string): Promise<void> {
  const shown = await canvasPicture(page);
  const game = await boot(QUEST, { seed: Number(await page.textContent('#seed')) });
  await game.play(keys);
  const { frame } = game;
  t.is(await page.textContent('#frame'), String(frame));
  t.is(pictureDifference(shown, await game.screen()), undefined);
  await game.reset();
  await game.step(frame);
  t.truthy(pictureDifference(shown, await game.screen()));
}

async function centreOf(page: Page, name: string) {
  const { x, y, width, height } = (await page.getByRole('button', { name, exact: true }).boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

browserTest('games/quest played with the keyboard shows the frame that Node shows', async (t) => {
  const page = await open(t, QUEST);
  await page.keyboard.press('z');
  await ticks(page, 10);
  await page.keyboard.down('ArrowRight');
  await ticks(page, 25);
  await page.keyboard.press('z');
  await ticks(page, 10);
  await page.keyboard.up('ArrowRight');
  const keys = await recordedKeys(page);
  t.regex(keys, /^\S+ a\S* -\S* right\S* right\+a\S* right\S* -/);
  await checkAgainstNode(t, page, keys);
});

browserTest('games/quest played with two fingers on a phone shows the frame that Node shows', async (t) => {
  const page = await open(t, QUEST, PHONE);
  const [right, a] = [await centreOf(page, 'Right'), await centreOf(page, 'A')];
  const session = await page.context().newCDPSession(page);
  await page.touchscreen.tap(a.x, a.y);
  await ticks(page, 10);
  for (const touchPoints of [[right], [right, a]]) {
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await ticks(page, 15);
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  const keys = await recordedKeys(page);
  t.regex(keys, /^\S+ a\S* -\S* right\S* right\+a\S* .*-\S*$/);
  await checkAgainstNode(t, page, keys);
  t.is((await page.locator('canvas').boundingBox())!.width, 320);
  t.is(await page.evaluate('document.documentElement.scrollWidth'), PHONE.viewport.width);
});

browserTest('the mouse and a gamepad press buttons, and leaving the page lets keys go', async (t) => {
  const page = await open(t, probeProject(t));
  await page.getByRole('button', { name: 'Down' }).click();
  await ticks(page, 3);
  await page.keyboard.down('d');
  await ticks(page, 3);
  await page.evaluate('dispatchEvent(new Event("blur"))');
  await ticks(page, 3);
  await page.evaluate(
    'navigator.getGamepads = () => [null, { axes: [-1, 0.1], buttons: [{ pressed: true }] }]',
  );
  await page.waitForSelector('[data-button=left].held');
  const keys = await recordedKeys(page);
  t.is(keys.replace(/\*\d+/g, ''), '- down - right - left+a');
});

browserTest("the mouse's right button on the screen is B", async (t) => {
  const page = await open(t, QUEST);
  await page.locator('canvas').click({ button: 'right' });
  t.is((await recordedKeys(page)).replace(/\*\d+/g, ''), '- b -');
});

browserTest('output and faults are shown as text, and a save reloads the game', async (t) => {
  const folder = probeProject(t);
  const page = await open(t, folder);
  await page.keyboard.press('z');
  await ticks(page, 2);
  t.regex(await page.innerText('#console'), /^ready\na at \d+ <b>ž<\/b>$/);

  writeFileSync(join(folder, 'game.json'), JSON.stringify({ ...PROBE_JSON, reserve: '<i>lots</i>' }));
  await page.getByRole('alert').getByText('"<i>lots</i>" is not a number of bytes').waitFor();
  await ticks(page, 3);

  writeFileSync(join(folder, 'game.json'), JSON.stringify({ ...PROBE_JSON, start: 'green' }));
  await page.waitForFunction(
    () => document.querySelector('canvas')!.getContext('2d')!.getImageData(9, 9, 1, 1).data[1] === 255,
  );
  t.true(await page.isHidden('#faults'));
});

browserTest('saves outlast a reload and a rebuild, until they are cleared', async (t) => {
  const main = `import { buttons, readSave, run, writeSave } from 'picogame-ts';
    console.log(readSave('slot').ok ? 'found' : 'none');
    run(() => void (buttons.pressed('a') && writeSave('slot', 1)));`;
  const folder = tempFolder(t, { 'main.ts': main });
  const page = await open(t, folder);
  const started = (text: string) => page.getByRole('log').getByText(text).waitFor();
  await page.evaluate(`localStorage.setItem('picogame:1:other:/saves/other/slot', '')`);
  await page.keyboard.press('z');
  await ticks(page, 2);
  t.is(await page.innerText('#saves pre'), 'slot');
  await page.reload();
  await started('found');
  const rebuilt = page.evaluate(
    'new Promise((done) => { const old = gameWorker; setInterval(() => gameWorker !== old && done(), 10); })',
  );
  writeFileSync(join(folder, 'data.txt'), 'edited');
  await rebuilt;
  await started('found');
  const clear = page.getByRole('button', { name: 'Clear saves' });
  page.once('dialog', (question) => question.dismiss());
  await clear.click();
  t.is(await page.innerText('#saves pre'), 'slot');
  page.once('dialog', (question) => question.accept());
  await clear.click();
  await started('none');
  t.true(await page.isHidden('#saves'));
  t.deepEqual(await page.evaluate('Object.keys(localStorage)'), ['picogame:1:other:/saves/other/slot']);
});

browserTest('a press while paused does nothing on Resume, and a release counts', async (t) => {
  const page = await open(t, tempFolder(t, { 'game.json': PROBE_JSON }));
  await page.keyboard.down('d');
  await recordedKeys(page);
  await page.keyboard.up('d');
  await page.keyboard.press('z');
  await page.getByRole('button', { name: 'Down' }).click();
  await page.getByRole('button', { name: 'Resume' }).click();
  t.is((await recordedKeys(page)).replace(/\*\d+/g, ''), '- right -');
});

browserTest(
  'on a small phone no word of the title is broken, and the controls are apart and in view',
  async (t) => {
    const page = await open(t, tempFolder(t, { 'game.json': PROBE_JSON }), {
      ...PHONE,
      deviceScaleFactor: 2,
    });
    await page.$eval('h1', (title) => (title.innerHTML = 'The Tale of <span>Bartholomew</span>'));
    for (const [width, height] of [
      [320, 568],
      [360, 640],
      [568, 320],
    ]) {
      await page.setViewportSize({ width, height });
      await page.evaluate('new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))');
      const [cross, y] = await Promise.all(
        ['.cross', '[data-button=y]'].map((part) => page.locator(part).boundingBox()),
      );
      t.is(await page.$eval('h1 span', (word) => word.getClientRects().length), 1);
      t.true(y!.x - (cross!.x + cross!.width) > 10);
      t.true(cross!.y + cross!.height < height);
      t.is(await page.evaluate('document.documentElement.scrollWidth'), width);
    }
  },
);

browserTest('Reset brings a game back from an error and from an endless loop', async (t) => {
  const page = await open(t, probeProject(t));
  await letRun(page);
  for (const [key, status] of [
    ['x', 'stopped with an error'],
    ['v', 'The game is stuck'],
  ]) {
    await page.keyboard.press(key);
    await page.getByRole('status').getByText(status).waitFor();
    await page.click('#reset');
    await page.getByRole('log').getByText('ready').waitFor();
    t.is(await page.innerText('#console'), 'ready');
  }
});

const POINTER_GAME = `import { pointer, run } from 'picogame-ts';
  run(() => {
    if (pointer.pressed || pointer.released) console.log(pointer.held ? 'down' : 'up', pointer.x, pointer.y);
  });`;

for (const [how, device] of [
  ['the mouse', {}],
  ['a finger', PHONE],
] as const) {
  browserTest(`${how} on the screen is the game's pointer, in the game's own pixels`, async (t) => {
    const page = await open(t, tempFolder(t, { 'main.ts': POINTER_GAME }), device);
    const { x, y, width } = (await page.locator('canvas').boundingBox())!;
    const place = [x + (100.5 * width) / 320, y + (50.5 * width) / 320] as const;
    await (device === PHONE ? page.touchscreen.tap(...place) : page.mouse.click(...place));
    await letRun(page);
    await page.getByRole('log').getByText('up').waitFor();
    t.is(await page.innerText('#console'), 'down 100 50\nup 100 50');
  });
}

browserTest('sound reaches Web Audio after the first input, and Mute silences it', async (t) => {
  const main = `import { playMusic } from 'picogame-ts'; playMusic('tune.wav');`;
  const tune = encodeWav({ rateHz: 22050, samples: sine(700, 0.1, 22050) });
  const page = await open(t, tempFolder(t, { 'main.ts': main, 'tune.wav': tune }));
  // Listens to whatever is connected to the speakers from now on. A slow machine leaves gaps, which do not count.
  await page.evaluate(`const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (target) {
      if (target === this.context.destination)
        connect.call(this, (window.ear = new AnalyserNode(this.context, { fftSize: 8192 })));
      return connect.call(this, target);
    };
    window.hear = () => {
      const heard = new Float32Array(8192);
      window.ear?.getFloatTimeDomainData(heard);
      const samples = heard.filter(Boolean);
      const cycles = samples.filter((sample, n) => sample >= 0 && samples[n - 1] < 0).length;
      return { peak: Math.max(...heard), hertz: (cycles * window.ear?.context.sampleRate) / samples.length };
    };`);
  const tuneIsHeard = () =>
    page.waitForFunction(
      `(({ peak, hertz }) => Math.abs(peak - 0.5) < 0.03 && Math.abs(hertz - 700) < 25)(hear())`,
    );
  await letRun(page);
  await page.keyboard.press('z');
  await tuneIsHeard();
  await page.getByRole('button', { name: 'Mute' }).click();
  await page.waitForFunction('hear().peak < 0.001');
  await ticks(page, 10);
  await letRun(page);
  // What those ticks played reaches the ear on the audio clock.
  const playedAt = await page.evaluate('ear.context.currentTime + 0.3');
  await page.waitForFunction(`ear.context.currentTime > ${playedAt}`);
  t.true(await page.evaluate('hear().peak < 0.001'));
  await page.getByRole('button', { name: 'Unmute' }).click();
  await tuneIsHeard();
});
