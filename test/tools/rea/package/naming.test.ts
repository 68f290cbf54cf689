import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import test from 'ava';
import { PACKAGE_ROOT } from '../../../../tools/base/files.ts';
import { readListing } from '../../../../tools/launcher/listing.ts';
import { newsOf } from '../../../../tools/play/live-build.ts';
import { readProject } from '../../../../tools/project/read/project.ts';
import { tempFolder } from '../../../support/setup.ts';

const FILES = {
  'a.rea': '{define manifest title="Low Tide", description="Mud."}\n{define item key}\n{give key}',
  'plain.rea': 'Words.',
};

test('the launcher and the page call a story by its title, or else by its file', (t) => {
  const folder = tempFolder(t, FILES);
  const names = (path) => [
    readListing(path, 48, []).listing.name,
    newsOf({ project: readProject(path), blob: '', pack: new Uint8Array(), warnings: [] } as never).game!
      .name,
  ];
  t.deepEqual(names(join(folder, 'a.rea')), ['Low Tide', 'Low Tide']);
  t.deepEqual(names(join(folder, 'plain.rea')), ['plain', 'plain']);
  t.is(readListing(join(folder, 'a.rea'), 48, []).listing.description, 'Mud.');
});

test('check counts the cards of a story, and no levels', async (t) => {
  const command = [join(PACKAGE_ROOT, 'tools/picogame.js'), 'check', 'a.rea'];
  const { stdout } = await promisify(execFile)(process.execPath, command, { cwd: tempFolder(t, FILES) });
  t.regex(stdout, /^a\.rea: ok \(1 card\)$/m);
});
