import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import test, { type ExecutionContext } from 'ava';
import type { Page } from 'playwright-core';
import { DiskWatcher } from '../../../host-sim/page/kept-files.ts';
import { Disk } from '../../../host-sim/simulator/disk.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { allowRequests, browserTest, newPage } from '../../support/browser.ts';
import { tempFolder } from '../../support/setup.ts';

const NAME = '</title></script><!--<script><b>$& "x"';
/** Counts presses of A in a save, which B removes. */
const FILES = {
  'game.json': { id: 'tally', name: NAME, levels: [{ layers: [] }] },
  'main.ts': `import { buttons, readSave, removeSave, run, Scene, writeSave } from 'picogame-ts';
    new Scene(0xff0000);
    const saved = readSave<number>('count');
    let count = saved.ok ? saved.data : 0;
    console.log('</script> count ' + count);
    run(() => {
      if (buttons.pressed('a')) console.log('saved ' + writeSave('count', ++count).ok);
      if (buttons.pressed('b')) console.log('removed ' + removeSave('count').ok);
    });`,
};
/** What version 1 stores for a count of 1. */
const STORED = JSON.parse(
  readFileSync(new URL('../../fixtures/stored/web-storage-v1.json', import.meta.url), 'utf8'),
);

function build(cwd: string, ...args: string[]) {
  const command = [join(PACKAGE_ROOT, 'tools/picogame.js'), 'build', '--web', ...args];
  return new Promise<{ status: unknown; stderr: string }>((resolve) =>
    execFile(process.execPath, command, { cwd }, (error, _, stderr) =>
      resolve({ status: error?.code ?? 0, stderr }),
    ),
  );
}

/** Serves one file below a folder, as a static host would. */
async function host(t: ExecutionContext, path: string): Promise<string> {
  const server = createServer((_, response) =>
    response.setHeader('Content-Type', 'text/html').end(readFileSync(path)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/games/tally/`;
}

const printed = (page: Page, text: string) =>
  page.waitForSelector(`#console :text("${text}")`, { state: 'attached' });

browserTest(
  'the page plays from a file and from a host, alone, and keeps saves across reloads',
  async (t) => {
    const folder = tempFolder(t, FILES);
    t.deepEqual(await build(folder, '-o', 'web'), { status: 0, stderr: '' });
    t.deepEqual(readdirSync(join(folder, 'web')), ['index.html']);
    const path = join(folder, 'web/index.html');
    const open = async (url: string, prepare = () => {}): Promise<Page> => {
      const page = await newPage(t);
      allowRequests(t, page, (asked) => asked === url || asked.startsWith('blob:'));
      await page.addInitScript(prepare);
      await page.goto(url);
      await printed(page, '</script> count 0');
      await page.keyboard.press('z');
      await printed(page, 'saved true');
      return page;
    };

    for (const url of [pathToFileURL(path).href, await host(t, path)]) {
      const page = await open(url);
      t.is(await page.textContent('h1'), NAME);
      t.regex(
        (await page.textContent('#notices'))!,
        /picogame-ts authors.*SIL OPEN FONT LICENSE.*Microsoft/s,
      );
      t.deepEqual(
        await page.$eval('canvas', (canvas) => [...canvas.getContext('2d')!.getImageData(9, 9, 1, 1).data]),
        [255, 0, 0, 255],
      );
      t.deepEqual(await page.evaluate(() => ({ ...localStorage })), STORED);
      const foreign = {
        'picogame:1:tally:/saves/tally/damaged': '*',
        'picogame:2:tally:/saves/tally/count': '',
      };
      await page.evaluate((entries) => void Object.assign(localStorage, entries), foreign);
      await page.reload();
      await printed(page, 'count 1');
      await page.keyboard.press('x');
      await printed(page, 'removed true');
      t.deepEqual(await page.evaluate(() => ({ ...localStorage })), foreign);
      await page.close();
    }

    const refused = await open(pathToFileURL(path).href, () => {
      Storage.prototype.setItem = function () {
        throw new DOMException('full', 'QuotaExceededError');
      };
    });
    await refused.getByRole('status').getByText('This browser is not keeping the saves').waitFor();
  },
);

test("a build replaces its own page, but not anyone else's", async (t) => {
  const folder = tempFolder(t, {
    'game.json': FILES['game.json'],
    'site/index.html': 'mine',
    'web/CNAME': '',
  });
  const { status, stderr } = await build(folder, '-o', 'site');
  t.is(status, 1);
  t.regex(stderr, /^site.index\.html: this page is not from/);
  t.is(readFileSync(join(folder, 'site/index.html'), 'utf8'), 'mine');
  for (let time = 0; time < 2; time++) t.like(await build(folder, '-o', 'web'), { status: 0 });
  t.deepEqual(readdirSync(join(folder, 'web')), ['CNAME', 'index.html']);
  for (const args of ['-o game.html', '-o game.uf2', '. . -o web'])
    t.like(await build(folder, ...args.split(' ')), { status: 2 });
});

test('a rename is told as the new file and then the removal, and restored files are no change', (t) => {
  const disk = new Disk();
  const content = Uint8Array.of(0, 255);
  const watcher = new DiskWatcher(
    disk,
    new Map([
      ['/saves/a/old', content],
      ['/saves/a/old/impossible', content],
    ]),
  );
  t.is(watcher.takeChanges().size, 0);
  disk.rename('/saves/a/old', '/saves/a/new');
  t.deepEqual(
    [...watcher.takeChanges()],
    [
      ['/saves/a/new', content],
      ['/saves/a/old', null],
    ],
  );
});
