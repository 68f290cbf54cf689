import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import test from 'ava';
import { decodePng } from '../../../tools/import/art/png.ts';
import { setAt } from '../../../tools/editor/model/tree.ts';
import { unpackTree } from '../../../tools/editor/model/wire.ts';
import type { CardList } from '../../../tools/editor/model/protocol.ts';
import { editorPage } from '../../../tools/editor/server/page-build.ts';
import { starterGame } from '../../../tools/editor/server/starters.ts';
import { importUpload } from '../../../tools/editor/server/tiled-upload.ts';
import { readProject } from '../../../tools/project/read/project.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { statusOf, pngOf, tempFolder } from '../../support/setup.ts';
import { documentOf, readText, serve, YARD, yardFolder } from './rig.ts';

test.serial('only its own page may call the server, and no file is served by its path', async (t) => {
  const { url } = await serve(t, yardFolder(t));
  const post = (headers: object, body = '{}') =>
    statusOf(
      url,
      { path: '/api/open', method: 'POST', headers: { 'content-type': 'application/json', ...headers } },
      body,
    );
  t.is(new URL(url).hostname, '127.0.0.1');
  t.is(await post({}), 200);
  for (const headers of [{ host: 'example.test' }, { origin: 'http://example.test' }, { origin: 'null' }])
    t.is(await post(headers), 403);
  t.is(await post({ 'content-type': 'text/plain' }), 415);
  for (const body of ['{', '{"folder": "/another"}']) t.is(await post({}, body), 422);
  t.is(await statusOf(url, { path: '/api/open' }), 405);
  for (const path of ['/game.json', '/hero.png', '/../package.json'])
    t.is(await statusOf(url, { path }), 404);
});

test.serial('check and play see unsaved edits, and write nothing', async (t) => {
  const folder = yardFolder(t);
  const { call } = await serve(t, folder);
  const document = documentOf(folder);
  const sound = await call('check', { draft: document.draft() });
  t.like(sound, { errors: [], warnings: [] });
  const draft = document.draft(setAt(document.now.root, ['levels', 0, 'layers', 1, 'asset'], 'herd'));
  t.like(await call('check', { draft }), {
    errors: [{ path: 'levels[0].layers[1].asset' }],
    usage: undefined,
  });
  await t.throwsAsync(call('uf2', { draft }), { message: /herd/ });
  await call('play', { draft });
  t.deepEqual([readdirSync(folder), readText(folder)], [['game.json', 'hero.png'], YARD]);
});

test.serial('a file that is no picture or sound, or is not in the project, is refused', async (t) => {
  const { call } = await serve(t, yardFolder(t, { '../other.png': pngOf('r') }));
  t.like(await call('media', { name: 'hero.png' }), { image: { width: 4, height: 2 } });
  await t.throwsAsync(call('media', { name: 'a.png', bytes: Buffer.from('noise') }), {
    message: /^a\.png: /,
  });
  await t.throwsAsync(call('media', { name: 'a.wav', bytes: Buffer.from('noise') }), {
    message: /^a\.wav: /,
  });
  for (const name of ['../other.png', 'game.json'])
    await t.throwsAsync(call('media', { name }), { message: /no such picture/ });
});

test.serial(
  'a Tiled map is imported from the files that were chosen, whatever folders it names',
  async (t) => {
    const folder = yardFolder(t);
    const { call } = await serve(t, folder);
    const map = `<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2"><tileset firstgid="1" source="../sets/stone.tsx"/>
    <layer name="ground" width="2" height="1"><data encoding="csv">2,1</data></layer></map>`;
    const tileset = `<tileset name="stone" tilewidth="2" tileheight="2" tilecount="2" columns="2"><image source="${folder}/hero.png" width="4" height="2"/></tileset>`;
    const uploads = [
      ['keep.tmx', Buffer.from(map)],
      ['stone.tsx', Buffer.from(tileset)],
    ];
    const draft = documentOf(folder).draft();
    await t.throwsAsync(call('tiled', { draft, uploads }), {
      message: 'stone.tsx: it needs hero.png; choose that file together with the map',
    });
    const { tree, files, level } = await call('tiled', {
      draft,
      uploads: [...uploads, ['hero.png', pngOf('rrgg', 'rrgg')]],
    });
    t.deepEqual(
      [level, unpackTree(tree).levels.map(({ name }) => name), files.length],
      ['keep', ['yard', 'cave', 'keep'], 1],
    );
    await call('save', { draft: { ...draft, tree, files } });
    t.like(await call('check', { draft: documentOf(folder).draft() }), { errors: [] });
    t.regex(readText(folder), /the north wall/);
  },
);

test.serial('a starter replaces no picture that is in the folder, and has no problems', async (t) => {
  const folder = tempFolder(t, { 'Hero.png': pngOf('r') });
  const { call } = await serve(t, folder);
  for (const starter of ['topdown', 'platformer']) {
    const { tree, files } = await call('start', { starter });
    t.true(new Map(files).has('hero_2.png'));
    t.like(await call('check', { draft: { ...documentOf(folder).draft(), tree, files } }), {
      errors: [],
      warnings: [],
    });
  }
});

test.serial('a new game gets an id of its own, and a project of code or a story keeps its id', (t) => {
  const idIn = (folder: string) => unpackTree(starterGame({ folder }, 'topdown').tree).id;
  const empty = tempFolder(t);
  t.not(idIn(empty), idIn(empty));
  const map =
    '<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2"><objectgroup><object x="0" y="0" width="2" height="2"/></objectgroup></map>';
  const { tree } = importUpload({ folder: empty }, documentOf(empty).draft(), [['a.tmx', Buffer.from(map)]]);
  t.regex(`${unpackTree(tree).id}`, /-[\da-f]{8}$/);
  for (const files of [
    { 'main.ts': '' },
    { 'main.ts': '', 'package.json': '{"picogame": {"id": "mine"}}' },
    { 'story.rea': 'Hello.\n' },
  ]) {
    const folder = tempFolder(t, files);
    t.is(idIn(folder), readProject(folder).id);
  }
});

test.serial("each of Caravan's cards and decks has a picture of its own", async (t) => {
  const folder = join(PACKAGE_ROOT, 'games/caravan');
  const { call } = await serve(t, folder);
  const { cards } = (await call('cards', { draft: documentOf(folder).draft() })) as CardList;
  const decks = [...new Set(cards.flatMap(({ deck }) => deck ?? []))];
  t.true(decks.length >= 4 && cards.length > 30);
  const wanted = [...decks.map((deck) => ({ deck })), ...cards.map(({ id }) => ({ card: id }))];
  const pngs = await Promise.all(wanted.map((what) => call('cardPicture', what)));
  t.is(new Set(pngs.map(String)).size, pngs.length);
  // A back that is still turning over is narrower than the screen.
  const edgeOf = (png) => decodePng(png).pixels[120 * 320 + 60];
  t.not(edgeOf(await call('cardPicture', { card: cards[0].id, side: 'back' })), edgeOf(pngs[decks.length]));
  t.like(decodePng(pngs[0]), { width: 320, height: 240 });
  await t.throwsAsync(call('cardPicture', { card: 'nothing' }), { message: /no such card/ });
});

test.serial('the command prints its URL alone on standard output', async (t) => {
  const args = [join(PACKAGE_ROOT, 'tools/picogame.js'), 'edit', join(tempFolder(t), 'new'), '--port', '0'];
  const child = spawn(process.execPath, args, { env: { ...process.env, BROWSER: 'none' } });
  t.teardown(() => child.kill());
  const [url] = await once(createInterface(child.stdout), 'line');
  t.regex(await (await fetch(url)).text(), /editor\.js/);
});

test.serial('the package holds the built page', async (t) => {
  await editorPage();
  const listing = execFileSync('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], {
    cwd: PACKAGE_ROOT,
    maxBuffer: 2 ** 26,
    stdio: 'pipe',
  });
  t.regex(listing.toString(), /"tools\/editor\/built\/page\.json"/);
});
