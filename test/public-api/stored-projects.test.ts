// Projects as makers have stored them. Their files never change: a new format gets a new folder.
import { join } from 'node:path';
import test from 'ava';
import { boot, comparePicture } from '../../tools/testing/index.ts';
import { checkProject } from '../../tools/check/check.ts';

const FIXTURES = join(import.meta.dirname, '../fixtures/stored/projects');

for (const [project, levels] of [
  ['scene-v1', ['pond']],
  ['project-v2', ['village', 'cellar']],
] as const) {
  test(`${project} passes check, and each of its levels looks as it did`, async (t) => {
    const folder = join(FIXTURES, project);
    t.like(await checkProject(folder), { errors: [], levels: levels.length });
    for (const level of levels) {
      const picture = await (await boot(folder, { on: 'sim', level })).world();
      t.is(comparePicture(picture, join(FIXTURES, `${level}.png`)), undefined);
    }
  });
}
