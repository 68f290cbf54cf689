import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { artToPal8 } from '../../../tools/import/art/read-art.ts';
import { forBoard } from '../../../tools/bytecode/program.ts';
import { isNotices } from '../../../tools/build/notices.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { flashImage, isGameUf2 } from '../../../tools/uf2/flash-image.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { cachedFirmware } from '../../../tools/uf2/firmware.ts';
import { erasedFlash, flashToUf2, uf2ToFlash } from '../../../tools/uf2/uf2.ts';
import { hasSocat } from '../../../tools/testing/pseudo-terminal.ts';
import { until } from '../../support/until.ts';
import { pngOf, tempFolder, testWithImage } from '../../support/setup.ts';

const game = { levels: [{ layers: [] }] };

const PICOGAME = join(PACKAGE_ROOT, 'tools/picogame.js');

/** Runs the command line as a user does: plain `node`, in their own folder. */
function picogame(cwd: string, args: string, env = {}) {
  const command = [PICOGAME, ...args.split(' ')];
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(process.execPath, command, { cwd, env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

test("help exits with 0, whatever the working folder's tsconfig.json holds", async (t) => {
  const { status, stdout } = await picogame(
    tempFolder(t, { 'tsconfig.json': { extends: './gone' } }),
    '--help',
  );
  t.is(status, 0);
  t.regex(stdout, /build \[options\] \[paths\.\.\.\]/);
});

test('wrong usage exits with 2', async (t) => {
  const folder = tempFolder(t, { 'game.json': game });
  for (const args of ['dance', 'build', 'build -o game.exe'])
    t.is((await picogame(folder, args)).status, 2, args);
});

test('a fault is one line on standard error, exits with 1 and leaves the old output alone', async (t) => {
  const folder = tempFolder(t, { 'game.json': '{\n"a": 1 "b": 2}', 'out.js': 'old' });
  const { status, stdout, stderr } = await picogame(folder, 'build -o out.js');
  t.deepEqual([status, stdout], [1, '']);
  t.regex(stderr, /^game\.json:2:8: \w+: syntax error: a comma is missing before this; add it\n$/);
  t.deepEqual(readdirSync(folder).sort(), ['game.json', 'out.js']);
  t.is(readFileSync(join(folder, 'out.js'), 'utf8'), 'old');
});

test('--json gives a fault as data', async (t) => {
  const { status, stdout } = await picogame(tempFolder(t, { 'game.json': '{"id": 1}' }), 'art --json');
  t.is(status, 1);
  t.like(JSON.parse(stdout), { ok: false, faults: [{ file: 'game.json', line: 1, col: 8, path: 'id' }] });
});

test('art writes the files that differ, and only those', async (t) => {
  const asset = (src: string) => ({ type: 'sprite', src, frame: [1, 1] });
  const [red, green] = [pngOf('r'), pngOf('g')];
  const folder = tempFolder(t, {
    'game.json': { ...game, assets: { a: asset('a.png'), b: asset('b.png'), c: asset('c.png') } },
    ...{ 'a.png': red, 'b.png': red, 'c.png': red, 'a.pal8': artToPal8(red), 'b.pal8': artToPal8(green) },
  });
  const freshFile = statSync(join(folder, 'a.pal8')).ino;
  t.is((await picogame(folder, 'art')).stdout, 'Wrote b.pal8\nWrote c.pal8\n2 written, 1 up to date\n');
  t.is(statSync(join(folder, 'a.pal8')).ino, freshFile);
  t.deepEqual(readFileSync(join(folder, 'b.pal8')), Buffer.from(artToPal8(red)));
});

test('build -o OUT.js needs no image, reports flash and RAM, and passes warnings on', async (t) => {
  const folder = tempFolder(t, { 'main.ts': 'console.log(Date.now());' });
  const env = { PICOGAME_CACHE: tempFolder(t) };
  const { status, stdout, stderr } = await picogame(folder, 'build -o out/game.js', env);
  t.is(status, 0);
  t.regex(stdout, /Flash: .*pack [\d.]+ kB of 480 kB/);
  t.regex(stderr, /^main\.ts:1:13: warning: `Date`/);
  t.regex(readFileSync(join(folder, 'out/game.js'), 'utf8'), /"use strict";global\.picogame=/);

  const withoutImage = await picogame(folder, 'build -o out/game.uf2', env);
  t.is(withoutImage.status, 1);
  t.regex(withoutImage.stderr, /npx picogame firmware fetch/);
  t.deepEqual(readdirSync(join(folder, 'out')), ['game.js']);
});

test("build replaces its own output and a file outside any project, but no file of the maker's", async (t) => {
  const folder = tempFolder(t, { 'a/game.json': game, 'a/tools/tool.js': 'mine', 'out.js': 'old' });
  t.like(await picogame(folder, 'build a -o a/tools/tool.js'), {
    status: 1,
    stderr: `${join('a/tools/tool.js')}: this is a file of the project, and no earlier output; choose another name, or delete it first\n`,
  });
  t.is(readFileSync(join(folder, 'a/tools/tool.js'), 'utf8'), 'mine');
  t.like(await picogame(folder, 'build a -o out.js'), { status: 0 });
  writeFileSync(join(folder, 'a/out.js'), readFileSync(join(folder, 'out.js')));
  t.like(await picogame(folder, 'build a -o a/out.js'), { status: 0 });
});

test('a reader that has left causes no stack trace, and changes no exit status', async (t) => {
  for (const [args, closed, status] of [
    ['check --help', 'stdout', 0],
    ['dance', 'stderr', 2],
  ] as const) {
    const child = spawn(process.execPath, [PICOGAME, ...args.split(' ')]);
    child[closed].destroy();
    t.is((await once(child, 'exit'))[0], status, args);
  }
});

(hasSocat() ? test : test.skip)('emulate has its flash on the disk when it is killed', async (t) => {
  const folder = tempFolder(t);
  const child = spawn(process.execPath, [PICOGAME, 'emulate', folder]);
  t.teardown(() => child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  const flash = erasedFlash().fill(7, 0x100000, 0x100100);
  const image = join(folder, 'drive/a.uf2');
  writeFileSync(image, flashToUf2(flash, [{ start: 0x100000, end: 0x100100 }]));
  await until(() => !existsSync(image));
  child.kill('SIGKILL');
  await once(child, 'exit');
  t.true(readFileSync(join(folder, 'flash.bin')).equals(flash));
});

test("emulate does not draw its screen over a project's picture", async (t) => {
  const folder = tempFolder(t, { 'game.json': game, 'screen.png': pngOf('r') });
  t.regex((await picogame(folder, 'emulate .')).stderr, /^screen\.png: this is a file of the project/);
});

test('an output that cannot be written is a fault, and leaves nothing behind', async (t) => {
  const folder = tempFolder(t, { 'game.json': game, 'out.js/file': '' });
  const { status, stderr } = await picogame(folder, 'build -o out.js');
  t.deepEqual([status, stderr], [1, 'out.js: cannot write it: it is a folder; name a file\n']);
  t.deepEqual(readdirSync(folder).sort(), ['game.json', 'out.js']);
});

testWithImage('build -o OUT.uf2 writes the whole image', async (t) => {
  const folder = tempFolder(t, { 'game.json': game });
  t.like(JSON.parse((await picogame(folder, 'build -o game.uf2 --json')).stdout), { ok: true, id: 'game' });
  const expected = flashImage(await forBoard(await buildProject(folder), cachedFirmware()), cachedFirmware());
  t.is(Buffer.compare(uf2ToFlash(readFileSync(join(folder, 'game.uf2'))), expected), 0);
  const notices = readFileSync(join(folder, 'game.notices.md'), 'utf8');
  t.deepEqual(
    [readFileSync(join(folder, 'game.uf2')), cachedFirmware(), Buffer.from('mine')].map(isGameUf2),
    [true, false, false],
  );
  t.deepEqual(
    [notices, '# Notices\n\nMine'].map((text) => isNotices(Buffer.from(text))),
    [true, false],
  );
  const parts =
    'picogame-ts Terminus tslib Kaluma JerryScript Raspberry TinyUSB littlefs FatFs newlib Adafruit';
  for (const part of parts.split(' ')) t.true(notices.includes(part), part);
  t.deepEqual([...(await buildProject(folder)).project.files.keys()], ['game.json']);
});

test("every command's help has an example", async (t) => {
  const folder = tempFolder(t);
  const names = (await picogame(folder, '--help')).stdout
    .split('Commands:')[1]
    .match(/(?<=^ {2})(?!help)\w+/gm)!;
  t.true(names.includes('migrate'));
  for (const name of names)
    t.regex((await picogame(folder, `${name} --help`)).stdout, RegExp(`Example:\n  picogame ${name}`));
});

test('migrate, fmt and check work from the command line, in colour only if asked or on a terminal', async (t) => {
  const folder = tempFolder(t, { 'a.json': { layers: [] }, 'bad/game.json': { levels: [{}] } });
  t.is((await picogame(folder, 'fmt --check')).status, 1);
  t.is(
    (await picogame(folder, 'migrate a.json')).stdout,
    'Wrote game.json\nThe original is now legacy/a.json\n',
  );
  t.is((await picogame(folder, 'fmt --check')).status, 0);
  t.regex((await picogame(folder, 'check')).stdout, /\ngame\.json: ok \(1 level, 0 assets\)\n$/);
  const plain = await picogame(folder, 'check bad', { FORCE_COLOR: '0' });
  t.is(plain.status, 1);
  t.regex(
    plain.stderr,
    /^bad\/game\.json:3:3: levels\[0\]\.layers: "layers" is missing; .*\nbad\/game\.json: warning: /,
  );
  t.true((await picogame(folder, 'check bad', { FORCE_COLOR: '1' })).stderr.includes('\x1b[31m"layers"'));
  t.like(JSON.parse((await picogame(folder, 'check bad --json')).stdout), {
    ok: false,
    faults: [{ path: 'levels[0].layers' }],
    warnings: [{ file: 'bad/game.json' }],
  });
});

test('commands work when the cache cannot be written, or has been damaged', async (t) => {
  const folder = tempFolder(t, { 'game.json': game, file: '' });
  t.is((await picogame(folder, 'check', { PICOGAME_CACHE: join(folder, 'file/cache') })).status, 0);
  const env = { PICOGAME_CACHE: tempFolder(t) };
  await picogame(folder, 'fmt', env);
  const chunks = readdirSync(env.PICOGAME_CACHE, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /fmt-.*\.mjs$/.test(name),
  );
  writeFileSync(join(env.PICOGAME_CACHE, chunks[0]), 'throw 1');
  t.is((await picogame(folder, 'fmt --check', env)).status, 0);
});
