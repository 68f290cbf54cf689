import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import test from 'ava';
import { hasEmulator } from '../../tools/testing/index.ts';
import { decodePng } from '../../tools/import/art/png.ts';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { Computer } from './computer.ts';
import { checkEdit, checkPlay } from './servers.ts';

test('from a git URL, with no compiler and no binary for serialport, all but the board commands work', async (t) => {
  const computer = new Computer(t);
  const repository = join(computer.home, 'picogame.git');
  const url = `git+${pathToFileURL(repository)}`;
  Object.assign(computer.env, { REPOSITORY: repository, CHECKOUT: PACKAGE_ROOT, URL: url });
  // A repository of the files as they are now, committed or not.
  await computer.run(`git init -q --bare "$REPOSITORY"
    commit() { git --git-dir "$REPOSITORY" --work-tree "$CHECKOUT" -c user.name=test -c user.email=test@example.invalid "$@"; }
    (cd "$CHECKOUT" && commit add -A && commit commit -q --no-gpg-sign -m test)`);

  t.is(await computer.run('command -v cc gcc g++ clang arm-none-eabi-gcc make python3 || true'), '');
  await computer.run('npm install "$URL"');
  await computer.run('npx --no picogame new quest && cd quest && npm install');
  const inProject = (path: string) => join(computer.folder, path);
  t.is(JSON.parse(readFileSync(inProject('package.json'), 'utf8')).devDependencies['picogame-ts'], url);
  // What follows must not lean on the first installation.
  rmSync(inProject('../node_modules'), { recursive: true });
  rmSync(inProject('node_modules/@serialport/bindings-cpp/prebuilds'), { recursive: true });

  await checkPlay(t, computer.start('npx picogame play --port 0'));
  await checkEdit(t, computer.start('npx picogame edit --port 0'));
  await computer.run('npx picogame shot --keys "right*9" -o shot.png');
  t.true(new Set(decodePng(readFileSync(inProject('shot.png'))).pixels).size > 8);
  t.regex(await computer.run(`npx picogame build -o game.${hasEmulator ? 'uf2' : 'js'}`), /^Wrote game\./);
  if (hasEmulator) t.regex(await computer.run('npx picogame profile --frames 5'), /boot/i);
  t.regex(await computer.run('npm test'), /2 tests passed/);
  t.regex(await computer.run('npm run check'), /game\.json: ok/);

  const boardCommand = 'npx picogame logs --port ./no-port || echo "status $?"';
  const refusal = /^the serialport package does not load here .*\nstatus 1\n$/;
  t.regex(await computer.run(boardCommand), refusal);
  // npm leaves the whole package out where it can neither find a binary nor compile one.
  for (const name of ['serialport', '@serialport'])
    rmSync(inProject(`node_modules/${name}`), { recursive: true });
  t.regex(await computer.run(boardCommand), refusal);
  t.regex(await computer.run('npx picogame --help && npx picogame build -o game.js'), /Wrote game\.js/);
});
