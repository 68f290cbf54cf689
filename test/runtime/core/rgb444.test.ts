import test, { type ExecutionContext } from 'ava';
import { BACK_ENDS, boot, pictureDifference, testOn, toRgb565 } from '../../../tools/testing/index.ts';
import { boardNames } from '../../../tools/bundle/board/board-file.ts';
import { buildLauncher } from '../../../tools/launcher/build-launcher.ts';
import { bareBoard } from '../../support/bare-board.ts';
import { tempFolder } from '../../support/setup.ts';

const MAIN = `import { buttons, circleBitmap, run, Scene, Sprite } from 'picogame-ts';
const scene = new Scene(0x1f2f3f);
new Sprite(scene, circleBitmap(15, 0xffcc00), { x: 21, y: 13, vx: 3, vy: 1 });
console.log('started');
run(() => {
  scene.tick();
  if (buttons.pressed('up')) throw Error('ouch');
}, { rate: 60 });`;

const BACKGROUND = { 16: toRgb565(0x1f, 0x2f, 0x3f), 12: toRgb565(0x11, 0x22, 0x33) };
const ERROR_BACKGROUND = toRgb565(0x55, 0, 0);

function project(t: ExecutionContext, rgb444: boolean): string {
  return tempFolder(t, { 'main.ts': MAIN, 'package.json': { picogame: { rgb444 } } }, `game-${rgb444}`);
}

for (const on of BACK_ENDS) {
  testOn(on, test)('a game in 12-bit colour is shown and read back alike, and so is its error', async (t) => {
    const game = await boot(project(t, true), { on });
    t.is(game.machine.pixelBytes, 320 * 240 * 1.5);
    await game.step(5);
    const screen = await game.screen();
    t.deepEqual(new Set(screen.pixels), new Set([BACKGROUND[12], toRgb565(0xff, 0xcc, 0)]));
    if (on === 'sim') t.is(pictureDifference(await game.world(), screen), undefined);
    game.press('up');
    await t.throwsAsync(game.step(), { message: /ouch/ });
    t.deepEqual(new Set((await game.screen()).pixels), new Set([ERROR_BACKGROUND, 0xffff]));
  });

  testOn(on, test)('each game beside a launcher has its own colour mode', async (t) => {
    const board = await bareBoard(await buildLauncher([project(t, true), project(t, false)]), on);
    for (const bits of [12, 16] as const) {
      board.waitForPicture();
      if (bits === 16) board.tap('down');
      board.tap('a');
      board.expect(/started/);
      board.waitForPicture();
      t.is(board.machine.screen().pixels[0], BACKGROUND[bits]);
      if (bits === 12) board.hold(['a', 'b', 'x'], 1200);
    }
  });
}

test('a board with an ILI9341 keeps to 16 bits, with a warning, and every other has 12', async (t) => {
  const path = project(t, true);
  for (const board of boardNames()) {
    const game = await boot(path, { board });
    const lacksIt = game.build.board.panel.controller === 'ili9341';
    t.is((await game.screen()).pixels[0], BACKGROUND[lacksIt ? 16 : 12], board);
    const warnings = game.build.warnings.map(({ path, message }) => `${path}: ${message}`).join();
    t.regex(warnings, lacksIt ? /^picogame.rgb444: the ILI9341 of the .* has no 12-bit colour/ : /^$/, board);
  }
});
