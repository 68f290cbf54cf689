// Pictures, sounds and maps in the editor's page.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GifWriter } from 'omggif';
import type { Page } from 'playwright-core';
import { checkProject } from '../../../tools/check/check.ts';
import { decodeRgba, encodeRgba } from '../../../tools/import/art/png.ts';
import { encodeWav } from '../../../tools/import/sound/wav.ts';
import { assembleProject, readProject } from '../../../tools/project/read/project.ts';
import { openDraft } from '../../../tools/editor/server/open-draft.ts';
import { keptDrafts } from '../../../tools/editor/server/kept-work.ts';
import { browserTest } from '../../support/browser.ts';
import { FIXTURES, pngOf } from '../../support/setup.ts';
import { until } from '../../support/until.ts';
import { newContext, openEditor } from './maker.ts';
import { gameIn, serve, YARD, yardFolder } from './rig.ts';

const BEEP = encodeWav({ rateHz: 11025, samples: new Float32Array(500).fill(0.1) });

async function start(t, files = {}) {
  const folder = yardFolder(t, files);
  const { url } = await serve(t, folder);
  return { folder, ...(await openEditor(t, url, await newContext(t, { isChecked: false }))) };
}

function drop(page: Page, files: Record<string, Iterable<number>>) {
  return page.evaluate(
    (listed) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of listed) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    },
    Object.entries(files).map(([name, bytes]): [string, number[]] => [name, [...bytes]]),
  );
}

/** Pixels as `pngOf` takes them, with `m` for magenta. */
function rowsOf({ width, data }: { width: number; data: ArrayLike<number> }): string[] {
  const letters = Array.from({ length: data.length / 4 }, (_, n) => {
    const [red, green, blue, alpha] = [0, 1, 2, 3].map((channel) => data[n * 4 + channel] >> 7);
    return alpha ? 'kbg?rm??'[red * 4 + green * 2 + blue] : '.';
  });
  return letters.join('').match(RegExp(`.{${width}}`, 'g'))!;
}

const savedRows = (folder: string, name: string) => rowsOf(decodeRgba(readFileSync(join(folder, name))));

/** The frame in the pixel editor comes to look like `rows`. */
const shows = (page: Page, ...rows: string[]) =>
  until(async () => {
    const url = await page
      .locator('.sheet canvas')
      .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    return `${rowsOf(decodeRgba(Buffer.from(url.split(',')[1], 'base64')))}` === `${rows}`;
  });

browserTest('each dropped file that is refused is named, until the next edit', async (t) => {
  const { page, button } = await start(t);
  await drop(page, { 'a.jpg': [1], 'b.png': [2], 'good.png': pngOf('r') });
  await button('good').waitFor();
  t.regex((await page.locator('.notice').textContent())!, /^a\.jpg: .*\nb\.png: /);
  await page.keyboard.press('Control+z');
  await page.locator('.notice').waitFor({ state: 'detached' });
});

browserTest(
  'a PNG and a WAV are dropped in, pixels are drawn, and all is saved with its sidecars',
  async (t) => {
    const { folder, page, click, save, button } = await start(t);
    await drop(page, { 'beep.wav': BEEP, 'Hero.png': pngOf('rrgg', 'rrgg') });
    await button('Hero').waitFor();
    await click('Colour #000000');
    await page.locator('.sheet').click({ position: { x: 4, y: 4 } });
    await click('Add a copy of this frame');
    await click('Add an animation');
    await save();
    const { assets, sounds } = gameIn(folder);
    t.like(assets.Hero, { src: 'hero_2.png', frames: 3, animations: { idle: { frames: [0, 1, 2] } } });
    t.deepEqual(sounds, { beep: 'beep.wav' });
    t.deepEqual(decodeRgba(readFileSync(join(folder, 'hero_2.png'))), decodeRgba(pngOf('krggkr', 'rrggrr')));
    t.like(await checkProject(folder), { errors: [], warnings: [] });
  },
);

browserTest('a deleted picture and sound leave the pack, before a save and after it', async (t) => {
  const { folder, page, click, save } = await start(t, {
    'game.json': YARD.replace(
      '"assets": {',
      '"sounds": {"beep": "beep.wav"}, "assets": {"spare": {"type": "sprite", "src": "spare.png", "frame": [1, 1]},',
    ),
    'story.ts': '',
    'beep.wav': BEEP,
    'spare.png': pngOf('r'),
  });
  await save();
  await click('Assets');
  for (const name of ['spare', 'beep']) {
    await click(name);
    await click('Delete');
  }
  await until(() => keptDrafts({ folder }).some(({ draft }) => !/spare|beep/.test(draft.tree!.json)));
  const { opened } = openDraft({ folder }, keptDrafts({ folder })[0].draft);
  t.deepEqual([...assembleProject(opened, []).files.keys()], ['game.json', 'hero.pal8']);
  await save();
  await page.getByText(/beep\.wav: .* is now in \.picogame\/deleted-/).waitFor();
  t.deepEqual([...readProject(folder).files.keys()], ['game.json', 'hero.pal8']);
  t.deepEqual(savedRows(folder, 'spare.png'), ['r']);
});

browserTest('a blank sprite grows as its size is typed, and drawn frames keep their pixels', async (t) => {
  const { folder, page, click, menu, field, save } = await start(t);
  const retype = async (name: string, text: string) => {
    await field(name).selectText();
    await page.keyboard.type(text);
    await field(name).blur();
  };
  await click('Assets');
  await menu('Add an asset', 'Blank sprite');
  await click('Add a frame');
  await retype('Frame size width', '24');
  await retype('Frame size height', '320');
  await click('Undo');
  await retype('Frame size height', '32');
  await click('Fill');
  await page.locator('.sheet').click();

  await click('hero');
  await retype('Frame size height', '3');
  await retype('Frame size width', '3');
  await click('Enlarge the picture');
  await save();
  t.deepEqual(savedRows(folder, 'sprite.png'), Array(32).fill('.'.repeat(24) + 'r'.repeat(24)));
  t.deepEqual(savedRows(folder, 'hero.png'), ['rg..b.', 'kr.gb.', '......']);
  t.like(await checkProject(folder, { skipLoading: true }), { errors: [], warnings: [] });
});

browserTest('a padded sheet with a key colour is shown, drawn on and extended frame by frame', async (t) => {
  const sheet = decodeRgba(pngOf('.......', '.rr.gg.', '.r..gg.', '.......'));
  for (let at = 0; at < sheet.data.length; at += 4)
    if (!sheet.data[at + 3]) sheet.data.set([255, 0, 255, 255], at);
  const { folder, page, click, field, save } = await start(t, { 'hero.png': encodeRgba(sheet) });
  await click('Assets');
  await click('Use margin 1 and spacing 1');
  await shows(page, 'rr', 'r.');
  await field('Key colour').selectOption('None');
  await shows(page, 'rr', 'rm');
  await field('Key colour').selectOption('Chosen below');
  await field('Not drawn').fill('#ff0000');
  await shows(page, '..', '.m');
  await field('Key colour').selectOption('Automatic: magenta');
  await click('Frame 1');
  await click('Eraser');
  await page.locator('.sheet').click({ position: { x: 4, y: 4 } });
  await click('Add a copy of this frame');
  await save();
  t.like(gameIn(folder).assets.hero, { margin: 1, spacing: 1, frames: 3, key: undefined });
  t.deepEqual(savedRows(folder, 'hero.png').slice(1, 3), ['.rr..g..g', '.r..gg.gg']);
});

browserTest('a GIF is added as it is, and drawing on it makes a PNG', async (t) => {
  const { folder, page, click, save } = await start(t);
  const gif = Buffer.alloc(99);
  const writer = new GifWriter(gif, 2, 2, { palette: [0xff0000, 0x00ff00] });
  writer.addFrame(0, 0, 2, 2, [0, 1, 1, 1]);
  await drop(page, { 'Orb.GIF': gif.subarray(0, writer.end()) });
  await shows(page, 'rg', 'gg');
  await save();
  t.is(gameIn(folder).assets.Orb.src, 'orb.gif');
  await click('Flip across');
  await save();
  t.deepEqual(savedRows(folder, gameIn(folder).assets.Orb.src), ['gr', 'gg']);
  t.deepEqual([...readProject(folder).files.keys()].sort(), ['game.json', 'hero.pal8', 'orb_2.pal8']);
});

browserTest('frames out of range are refused or told, and an ADPCM sound can be heard', async (t) => {
  const { page, click } = await start(t);
  const frames = page.getByRole('group', { name: 'Animation idle' }).getByLabel('Frames');
  await click('Assets');
  for (const wrong of ['2', '-1', '0.5']) {
    await frames.fill(`0 ${wrong}`);
    await page.keyboard.press('Enter');
    await page.getByText(`There is no frame ${wrong} in hero`).waitFor();
    t.is(await frames.inputValue(), '1 0');
  }
  await page.getByRole('spinbutton', { name: 'Frames' }).fill('300');
  await page.getByText('This cannot be 300, so it is 256').waitFor();

  await drop(page, { 'ima.wav': readFileSync(join(FIXTURES, 'wav/ima-adpcm.wav')) });
  await until(() => page.locator('audio').evaluate((audio: HTMLAudioElement) => audio.duration > 0));
});

browserTest('only the same map refreshes its level, and what is dropped with a map is added', async (t) => {
  const { folder, page, click, save, button } = await start(t);
  const dropMap = (cells: string, more = {}) =>
    drop(page, {
      'keep.tmx':
        Buffer.from(`<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" name="stone" tilewidth="1" tileheight="1" tilecount="2" columns="2"><image source="stone.png" width="2" height="1"/></tileset>
        <layer name="ground" width="2" height="1"><data encoding="csv">${cells}</data></layer></map>`),
      'stone.png': pngOf('rg'),
      ...more,
    });
  const maps = async () => (
    await save(),
    gameIn(folder)
      .levels.slice(2)
      .map(({ name, layers }) => [name, layers[0].rows ?? layers[0].grid])
  );
  await dropMap('1,2', { 'beep.wav': BEEP, 'orb.png': pngOf('b'), 'notes.txt': [1], 'other.tsx': [1] });
  await page.getByText(/notes\.txt: .*\sother\.tsx: the map does not use it/).waitFor();
  t.is(await button('Levels').getAttribute('aria-pressed'), 'true');
  const [first] = await maps();
  t.like(gameIn(folder), {
    sounds: { beep: 'beep.wav' },
    assets: { orb: { src: 'orb.png' }, stone: undefined },
  });

  await dropMap('1,0');
  await button('Add as keep_2').waitFor();
  await click('Add as keep_2');
  await button('keep_2').waitFor();
  const [kept, second] = await maps();
  t.deepEqual(kept, first);
  await dropMap('0,1');
  await click('Refresh keep_2');
  await page.waitForFunction(() => document.title.startsWith('•'));
  const [same, refreshed, ...others] = await maps();
  t.deepEqual([same, refreshed[0], others], [first, 'keep_2', []]);
  t.notDeepEqual(refreshed, second);
});
