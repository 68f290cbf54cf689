import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { stampOf } from '../../../tools/bytecode/stamp.ts';
import { createProgram } from '../../../tools/cli/main.ts';
import { buildProjects } from '../../../tools/launcher/build-launcher.ts';
import { boot } from '../../../tools/testing/index.ts';
import { uf2ToFlash } from '../../../tools/uf2/uf2.ts';
import { tempFolder, testWithImage } from '../../support/setup.ts';

const FILES = { 'game.json': { levels: [{ layers: [] }] } };

test('each command that builds for a board or the emulator takes --no-compile', async (t) => {
  const { commands } = await createProgram([]);
  const takers = commands.filter(({ options }) => options.some(({ long }) => long === '--no-compile'));
  t.deepEqual(takers.map((command) => command.name()).sort(), [
    'build',
    'flash',
    'play',
    'profile',
    'push',
    'shot',
  ]);
});

test('a test gets a compiled build unless it gives compile: false', async (t) => {
  const folder = tempFolder(t, FILES);
  t.true((await boot(folder)).build.isCompiled);
  t.false((await boot(folder, { compile: false })).build.isCompiled);
});

testWithImage("--no-compile reaches a launcher's list and each of its shipped games", async (t) => {
  const paths = ['one', 'two'].map((name) => tempFolder(t, FILES, name));
  const output = join(tempFolder(t), 'all.uf2');
  const args = ['build', ...paths, '--ship', '--no-compile', '--no-trial', '-o', output];
  await (await createProgram(args)).parseAsync(args, { from: 'user' });
  const flash = Buffer.from(uf2ToFlash(readFileSync(output)));
  const list = await buildProjects(paths, { ship: true, compile: false });
  for (const build of [list, ...list.launcher!.games]) {
    t.false(build.isCompiled);
    t.true(flash.includes(stampOf(build).blob));
  }
});
