import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { readBytes, writeAtomically } from '../../../tools/base/files.ts';
import { mendKilledWrites } from '../../../tools/base/journal.ts';
import { ProjectFolder } from '../../../tools/project/read/folder.ts';
import { readProject } from '../../../tools/project/read/project.ts';
import { sha256 } from '../../../tools/base/sha256.ts';
import { writeTogether } from '../../../tools/base/write-together.ts';
import { momentsOf } from '../../support/kill-moments.ts';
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

/** Every file and folder below `folder`, with each file's text. */
const treeOf = (folder: string): string =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) =>
      statSync(join(folder, name)).isFile() ? `${name}=${readFileSync(join(folder, name))}` : name,
    )
    .join(' ');

const OLD_TREE = 'art=old game=old stale=old';
const NEW_TREE = `art=new game=new sfx ${join('sfx', 'coin')}=new`;

function momentsOfASet(t: ExecutionContext): string[] {
  const folder = tempFolder(t, { art: 'old', game: 'old', stale: 'old' });
  const changes = { art: 'new', 'sfx/coin': 'new', game: 'new', stale: null };
  return momentsOf(t, folder, () =>
    writeTogether(new Map(Object.entries(changes).map(([name, content]) => [join(folder, name), content]))),
  );
}

const isHalfDone = (folder: string) => / art=new game=old /.test(treeOf(folder));

test('after a kill at any moment of a set, or of its mending, the next reader finds all old or all new', (t) => {
  const moments = momentsOfASet(t);
  const halfDone = moments.findLast(isHalfDone)!;
  moments.push(...momentsOf(t, halfDone, () => mendKilledWrites(halfDone)));
  for (const moment of moments) new ProjectFolder(moment);
  t.deepEqual([...new Set(moments.map(treeOf))], [OLD_TREE, NEW_TREE]);
});

test('mending a set replaces no edit that was made since the kill', (t) => {
  const [first, second] = momentsOfASet(t).filter(isHalfDone);
  writeFileSync(join(first, 'game'), 'mine');
  writeFileSync(join(second, 'art'), 'mine');
  [first, second].forEach(mendKilledWrites);
  t.is(treeOf(first), OLD_TREE.replace('game=old', 'game=mine'));
  t.is(treeOf(second), NEW_TREE.replace('art=new', 'art=mine'));
});

test("a killed write's draft is removed by the next, and a running command's is left", (t) => {
  const folder = tempFolder(t, { a: 'old' });
  const killed = momentsOf(t, folder, () => writeAtomically(join(folder, 'a'), 'new')).find((moment) =>
    treeOf(moment).includes('.tmp'),
  )!;
  const [running, ancient] = ['00000000', '11111111'].map((end) => `.picogame-${process.ppid}-${end}.tmp`);
  for (const name of [running, ancient, '.mine.tmp']) writeFileSync(join(killed, name), '');
  utimesSync(join(killed, ancient), 0, 0);
  writeAtomically(join(killed, 'b'), 'new');
  t.is(treeOf(killed), `.mine.tmp= ${running}= a=old b=new`);
});

test('a journal that came with a project touches nothing outside it', (t) => {
  const files = [
    { path: '../other', digest: sha256('mine') },
    { path: '../kept', digest: null },
  ];
  const journal = `project/.picogame-${process.pid}-00000000.busy`;
  const folder = tempFolder(t, { other: 'mine', kept: 'mine', [journal]: { files, folders: [] } });
  mendKilledWrites(join(folder, 'project'));
  t.is(treeOf(folder), 'kept=mine other=mine project');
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
