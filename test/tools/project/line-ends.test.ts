import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { templateFiles } from '../../../tools/project/new/templates.ts';
import { tempFolder } from '../../support/setup.ts';

const testWithGit = spawnSync('git', ['--version']).status === 0 ? test : test.skip;

/** What git, set up as on Windows, checks out after `files` are added to a new repository with these attributes. */
function checkedOut(t: ExecutionContext, attributes: Buffer, files: Record<string, string>) {
  const folder = tempFolder(t, { ...files, '.gitattributes': attributes });
  // A hook that runs the tests sets variables that would point git at the real repository.
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  for (const args of [['init'], ['add', '.'], ['checkout-index', '--all', '--prefix=out/']])
    execFileSync('git', ['-c', 'core.autocrlf=true', ...args], { cwd: folder, env, stdio: 'pipe' });
  return Object.fromEntries(
    Object.keys(files).map((name) => [name, readFileSync(join(folder, 'out', name), 'utf8')]),
  );
}

const MIXED = 'a\r\nb\n';
const GAME = { 'game.json': '{\n}\n', 'a.bin': MIXED, 'a.pal8': MIXED, 'a.pgsnd': MIXED };

testWithGit('git with autocrlf changes no text, binary or fixture of this repository', (t) => {
  const files = { ...GAME, 'test/fixtures/a/crlf.tmx': 'a\r\n', 'test/fixtures/a/lf.txt': 'a\n' };
  t.deepEqual(checkedOut(t, readFileSync(join(PACKAGE_ROOT, '.gitattributes')), files), files);
});

testWithGit('git with autocrlf changes no text or binary of a new project', (t) => {
  t.deepEqual(checkedOut(t, templateFiles('topdown').get('.gitattributes')!, GAME), GAME);
});
