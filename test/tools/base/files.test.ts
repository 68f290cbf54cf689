import { chmodSync, mkdirSync, readdirSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { readBytes } from '../../../tools/base/files.ts';
import { readProject } from '../../../tools/project/read/project.ts';
import { writeTogether } from '../../../tools/base/write-together.ts';
import { faultOf, tempFolder } from '../../support/setup.ts';

const write = (folder: string, ...names: string[]) =>
  writeTogether(new Map(names.map((name) => [join(folder, name), 'new'])));

test('a failed write takes back the folders that it made, even if making them is what failed', (t) => {
  const folder = tempFolder(t, { file: '' });
  faultOf(t, () => write(folder, 'new/deep/a', 'file/b'));
  faultOf(t, () => write(folder, `new/deep/${'x'.repeat(300)}/a`));
  t.deepEqual(readdirSync(folder), ['file']);
});

test('a failure among the renames puts back a link that was replaced', (t) => {
  const folder = tempFolder(t, { target: 'old' });
  symlinkSync('target', join(folder, 'link'));
  // `b` is still free when its draft is written, and a folder by the time of the rename.
  faultOf(t, () => write(folder, 'link', 'b', 'b/c'));
  t.is(readlinkSync(join(folder, 'link')), 'target');
  t.deepEqual(readdirSync(folder), ['link', 'target']);
});

test('a file that is replaced keeps its permissions', (t) => {
  const folder = tempFolder(t, { a: 'old' });
  chmodSync(join(folder, 'a'), 0o600);
  const { mode } = statSync(join(folder, 'a'));
  write(folder, 'a');
  t.is(statSync(join(folder, 'a')).mode, mode);
});

test('a limit admits a file of just that size, and refuses a larger one and a folder', (t) => {
  const folder = tempFolder(t, { fits: new Uint8Array(2 ** 20), over: new Uint8Array(2 ** 20 + 1) });
  mkdirSync(join(folder, 'folder'));
  t.is(readBytes(join(folder, 'fits'), 1).length, 2 ** 20);
  t.regex(faultOf(t, () => readBytes(join(folder, 'over'), 1)).message, /2 MB, and the limit is 1 MB/);
  t.regex(faultOf(t, () => readBytes(join(folder, 'folder'), 1)).message, /a folder or a device/);
});

test('a stray link that leads back to itself does not stop a project', (t) => {
  const folder = tempFolder(t, { 'game.json': { levels: [] } });
  symlinkSync('loop', join(folder, 'loop'));
  t.deepEqual([...readProject(folder).files.keys()], ['game.json']);
});
