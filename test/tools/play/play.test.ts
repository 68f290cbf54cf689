import { spawn, spawnSync } from 'node:child_process';
import { EventEmitter, on, once } from 'node:events';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import test, { type ExecutionContext } from 'ava';
import { ButtonQueue } from '../../../host-sim/page/button-queue.ts';
import type { BuildNews } from '../../../host-sim/page/messages.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { browserProgram } from '../../../tools/play/open-browser.ts';
import { startPlay } from '../../../tools/play/play.ts';
import { PlayServer } from '../../../tools/play/server.ts';
import { PROBE_JSON } from '../../support/probe-project.ts';
import { statusOf, tempFolder } from '../../support/setup.ts';

const PLAY = [join(PACKAGE_ROOT, 'tools/picogame.js'), 'play'];

async function startServer(t: ExecutionContext): Promise<PlayServer> {
  const server = await PlayServer.start(0);
  t.teardown(() => server.close());
  return server;
}

test('only the page and the builds are served, and only to be read', async (t) => {
  const { url } = await startServer(t);
  for (const path of ['/', '/?seed=1', '/main.js', '/worker.js', '/page.css', '/builds']) {
    t.is(await statusOf(url, { path }), 200, path);
  }
  for (const path of ['/main.ts', '/game.json', '/../package.json', '/%2e%2e/package.json', '//']) {
    t.is(await statusOf(url, { path }), 404, path);
  }
  t.is(await statusOf(url, { method: 'POST' }), 405);
});

test('a foreign Host or Origin is refused', async (t) => {
  const { url } = await startServer(t);
  const { host, port } = new URL(url);
  const status = (headers: Record<string, string>) => statusOf(url, { path: '/builds', headers });
  t.is(host, `127.0.0.1:${port}`);
  t.is(await status({ host: `localhost:${port}`, origin: `http://localhost:${port}` }), 200);
  for (const name of ['example.test', 'localhost.example.test'])
    t.is(await status({ host: `${name}:${port}` }), 403);
  for (const origin of ['http://example.test', 'http://127.0.0.1:1', 'null'])
    t.is(await status({ origin }), 403);
});

test('a port that is in use is a fault', async (t) => {
  const port = Number(new URL((await startServer(t)).url).port);
  await t.throwsAsync(PlayServer.start(port), { name: 'Fault', message: /it is in use; choose another/ });
});

test('each save is built, and a broken one keeps the last game beside its fault', async (t) => {
  const folder = tempFolder(t, { 'game.json': '{' });
  const events = new EventEmitter();
  const queue = on(events, 'news');
  const next = async (): Promise<BuildNews> => (await queue.next()).value[0];
  const play = await startPlay(folder, { port: 0, onNews: (news) => events.emit('news', news) });
  t.teardown(() => play.close());
  t.regex((await next()).faults[0], /game\.json:1:/);

  writeFileSync(join(folder, 'game.json'), JSON.stringify(PROBE_JSON));
  const good = await next();
  t.deepEqual([good.game?.name, good.faults], ['game', []]);

  writeFileSync(join(folder, 'words.txt'), 'a new file');
  const { version } = await next();
  t.not(version, good.version);

  writeFileSync(join(folder, 'game.json'), '[');
  const broken = await next();
  t.deepEqual([broken.version, broken.faults.length, broken.game?.name], [version, 1, 'game']);
});

test('a link out of the project is a fault, and nothing is served from it', async (t) => {
  const folder = tempFolder(t, { 'game.json': PROBE_JSON, '../notes.txt': 'private' });
  for (const name of ['notes.txt', 'LICENSE']) symlinkSync(join(folder, '../notes.txt'), join(folder, name));
  const told: BuildNews[] = [];
  await (await startPlay(folder, { port: 0, onNews: (news) => told.push(news) })).close();
  t.is(told[0].game, undefined);
  t.regex(told[0].faults.join('\n'), /^[^\n]*notes\.txt: this is a link out of the project[^\n]*$/);
});

test('the command prints the URL alone on standard output', async (t) => {
  const cwd = tempFolder(t, { 'game.json': PROBE_JSON });
  const child = spawn(process.execPath, [...PLAY, '--port', '0'], { cwd });
  t.teardown(() => void child.kill());
  const [url] = await once(createInterface(child.stdout), 'line');
  t.regex(url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  t.is(await statusOf(url, {}), 200);
});

test('a folder with no game exits with 1, and a bad port with 2', (t) => {
  const run = (port: string) =>
    spawnSync(process.execPath, [...PLAY, '--port', port], { cwd: tempFolder(t) });
  t.deepEqual([run('0').status, run('65536').status], [1, 2]);
});

test('a browser opens only for a person at a terminal who has not said no', (t) => {
  t.is(browserProgram({}, true, 'linux'), 'xdg-open');
  t.is(browserProgram({ BROWSER: 'firefox' }, true, 'darwin'), 'firefox');
  t.is(browserProgram({ BROWSER: 'none' }, true), undefined);
  t.is(browserProgram({ CI: '1' }, true), undefined);
  t.is(browserProgram({}, false), undefined);
});

test('ticks see each quick tap, until so many wait that input would lag', (t) => {
  const padsAfter = (taps: number) => {
    const queue = new ButtonQueue();
    for (let flip = 0; flip < taps * 2; flip++) queue.set('up', flip % 2 === 0);
    return Array.from({ length: 8 }, () => [queue.pad, queue.ticked()][0]).join('');
  };
  t.deepEqual([1, 2, 9].map(padsAfter), ['10000000', '10100000', '10100000']);
});
