import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Emulator } from '../../host-sim/emulator/emulator.ts';
import { watchTicks } from '../../host-sim/emulator/watch-ticks.ts';
import type { ButtonName } from '../../runtime/core/board/board.ts';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { buildLauncher } from '../../tools/launcher/build-launcher.ts';
import { flashedBoard, waitFor, watchPins } from '../../tools/profile/timing.ts';
import type { Figure } from './measure.ts';

/** Twenty fill the flash, so that they and the list stay bytecode. */
const GAME_COUNTS = [2, 20];
const TAP_MS = 40;
const SETTLE_MS = 100;

/** The smallest of games, so that the times are the launcher's own. */
function writeGame(index: number): string {
  const folder = join(PACKAGE_ROOT, `dist/bench/listed-${index}`);
  const listing = { author: 'A. Maker', category: 'puzzle', desc: 'Light the three beacons before dawn.' };
  const game = {
    format: 'picogame-project',
    version: 2,
    launcher: listing,
    levels: [{ name: 'a', layers: [] }],
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'game.json'), JSON.stringify(game));
  writeFileSync(join(folder, 'main.ts'), "import { Scene } from 'picogame-ts';\nnew Scene(0x203050);\n");
  return folder;
}

/** From a reset to the list, from the tick that reads a press to the list's first new pixel, and from that of A to the game. */
export async function* launcherTimes(): AsyncIterable<Figure> {
  for (const count of GAME_COUNTS) {
    const build = await buildLauncher(Array.from({ length: count }, (_, index) => writeGame(index)));
    const machine = await flashedBoard(build);
    const backlight = watchPins(machine)(build.board.panel.backlight!);
    const figure = (what: string, value: number) => ({
      name: `launcher: ${what}, ${count} games`,
      value,
      unit: 'ms',
    });
    const wait = (ms: number) => machine.runUntil(() => false, ms);
    const pressUntil = (button: ButtonName, done: () => boolean): number => {
      let startMs: number | undefined;
      const stopWatching = watchTicks((machine as Emulator).chip, {
        onStart: () => (startMs ??= machine.timeMs),
      });
      machine.setButton(button, true);
      machine.runUntil(done, TAP_MS);
      machine.setButton(button, false);
      waitFor(machine, done);
      stopWatching();
      return machine.timeMs - startMs!;
    };

    waitFor(machine, () => backlight.length > 0);
    yield figure('boot to the list', backlight[0]);
    wait(SETTLE_MS);
    const { pixelBytes } = machine;
    yield figure(
      'Down to its first pixel',
      pressUntil('down', () => machine.pixelBytes > pixelBytes),
    );
    wait(SETTLE_MS);
    yield figure(
      'A to the game',
      pressUntil('a', () => backlight.length > 2),
    );
  }
}
