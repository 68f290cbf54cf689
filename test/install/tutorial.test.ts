import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { GifReader } from 'omggif';
import { hasEmulator, toRgb565 } from '../../tools/testing/index.ts';
import { decodePng } from '../../tools/import/art/png.ts';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { codeBlocks } from '../support/code-blocks.ts';
import { until } from '../support/until.ts';
import { Computer } from './computer.ts';
import { checkEdit, checkPlay } from './servers.ts';

const SKY = toRgb565(0x10, 0x10, 0x28);
const SCORE_INK = toRgb565(0xf8, 0xe0, 0x70);
const ENDING = hasEmulator ? 'ends with the game on the emulator' : 'works until it needs the Kaluma image';

test(`from a tarball, with no compiler, the tutorial followed word for word ${ENDING}`, async (t) => {
  const computer = new Computer(t);
  Object.assign(computer.env, { CHECKOUT: PACKAGE_ROOT, DESTINATION: computer.home });
  await computer.run('(cd "$CHECKOUT" && npm pack --silent --pack-destination "$DESTINATION")');
  computer.env.PICOGAME = join(
    computer.home,
    readdirSync(computer.home).find((name) => name.endsWith('.tgz'))!,
  );

  let output = '';
  for (const { language, label, code } of codeBlocks('docs/tutorial.md')) {
    if (code.includes('firmware fetch') && !hasEmulator) break;
    if (language === 'ts') writeFileSync(join(computer.folder, label), code);
    else if (label === 'until-interrupted') await checkPlay(t, computer.start(code));
    else if (label === 'second-terminal') await computer.start(code).printed(/Ctrl\+C/);
    else output += await computer.run(code);
  }

  const read = (path: string) => readFileSync(join(computer.folder, path));
  t.regex(output, /2 tests passed/);
  t.true(new GifReader(read('catch.gif')).numFrames() > 80);
  t.regex(read('web/index.html').toString(), /Terminus Font/);
  await checkEdit(t, computer.start('npx picogame edit --port 0'));
  if (!hasEmulator) return;
  t.regex(read('game.notices.md').toString(), /JerryScript/);
  t.regex(output, /Flashed catch onto the /);
  const screen = '../board/screen.png';
  const showsGame = () =>
    existsSync(join(computer.folder, screen)) &&
    [SKY, SCORE_INK].every((colour) => decodePng(read(screen)).pixels.includes(colour));
  await until(showsGame);
});
