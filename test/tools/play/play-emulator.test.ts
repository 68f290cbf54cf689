import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { hasEmulator } from '../../../tools/testing/index.ts';
import { browserTest, canvasPicture, open } from '../../support/browser.ts';
import { ticks } from '../../support/page-ticks.ts';
import { tempFolder } from '../../support/setup.ts';

const MAIN = `import { buttons, readText, run, Scene } from 'picogame-ts';
new Scene(Number(readText('colour.txt')));
console.log('ž😀');
run(() => {
  if (buttons.pressed('a')) delay(40);
});`;

(hasEmulator ? browserTest : test.skip)(
  'on the emulator the page plays the real image, marks a late tick, and reloads on a save',
  async (t) => {
    const folder = tempFolder(t, { 'main.ts': MAIN, 'colour.txt': '0xff0000' });
    const page = await open(t, folder, {}, '', { on: 'emu' });
    t.is((await canvasPicture(page)).pixels.at(-1), 0xf800);
    t.is(await page.innerText('#console'), 'ž😀');
    t.regex(await page.innerText('#status'), /^Emulated/);
    t.regex(await page.innerText('#meter p'), /^Emulated tick \d\.\d of 33\.3 ms\n.*, 0 late$/);

    await page.keyboard.press('z');
    await ticks(page, 2);
    t.regex(await page.innerText('#meter .worst'), /^slowest 4\d\.\d ms, 1 late$/);
    t.is((await page.getAttribute('#meter .late', 'd'))!.match(/M/g)!.length, 1);

    writeFileSync(join(folder, 'colour.txt'), '0x00ff00');
    await page.waitForFunction(
      () => document.querySelector('canvas')!.getContext('2d')!.getImageData(9, 9, 1, 1).data[1] === 255,
    );
    t.regex(await page.innerText('#meter .worst'), /^$|0 late$/);
  },
);
