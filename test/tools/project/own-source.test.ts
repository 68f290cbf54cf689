import { join } from 'node:path';
import test from 'ava';
import { ownSource } from '../../../tools/project/new/own-source.ts';
import { tempFolder } from '../../support/setup.ts';

const GIT = 'git+https://example.invalid/picogame-ts.git#v1';
const FOLDER = 'file:HOST/node_modules/picogame-ts';

for (const [asked, expected] of [
  [GIT, GIT],
  ['file:packs/there.tgz', 'file:HOST/packs/there.tgz'],
  ['file:packs/gone.tgz', FOLDER],
  ['^0.1.0', FOLDER],
  [undefined, FOLDER],
]) {
  test(`an installation that was asked for as ${asked} gives a new project ${expected}`, (t) => {
    const host = tempFolder(t, {
      'package.json': { dependencies: { 'picogame-ts': asked } },
      'packs/there.tgz': '',
    });
    t.is(ownSource(join(host, 'node_modules/picogame-ts')).replace(host, 'HOST'), expected);
  });
}
