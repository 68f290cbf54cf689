// The three small games of the benchmarks, which use much that the other games avoid.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { boot, parseKeys, pictureDifference, testOn } from '../../tools/testing/index.ts';

/** `npm run bench -- games` plays each script to its end, and compares the last frame. */
const TICKS = 45;

for (const name of ['falling-blocks', 'asteroids', 'roguelike']) {
  testOn('emu', test)(`the opening of ${name} has the simulator's frames`, async (t) => {
    const folder = join(PACKAGE_ROOT, 'games/bench', name);
    const keys = parseKeys(readFileSync(join(folder, 'playthrough.keys'), 'utf8'));
    const simulated = await boot(folder, { on: 'sim' });
    const emulated = await boot(simulated.build, { on: 'emu' });
    for (const pad of keys.flatMap(({ pad, ticks }) => Array<number>(ticks).fill(pad)).slice(0, TICKS)) {
      for (const game of [simulated, emulated]) await game.play([{ pad, ticks: 1 }]);
      t.is(
        pictureDifference(await emulated.screen(), await simulated.screen()),
        undefined,
        `frame ${emulated.frame}`,
      );
    }
    t.deepEqual(emulated.console, simulated.console);
  });
}
