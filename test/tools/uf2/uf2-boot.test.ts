import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Emulator } from '../../../host-sim/emulator/emulator.ts';
import type { Machine } from '../../../host-sim/hardware/machine.ts';
import { MachineDevice } from '../../../tools/device/driver/device.ts';
import { RunningGame } from '../../../tools/device/driver/running-game.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { cachedBootRom } from '../../../tools/uf2/firmware.ts';
import { uf2ToFlash } from '../../../tools/uf2/uf2.ts';
import { pngOf, tempFolder, testWithImage } from '../../support/setup.ts';

const gameJson = (x: number) => ({
  format: 'picogame-project',
  version: 2,
  assets: { dot: { type: 'sprite', src: 'dot.png', frame: [1, 1] } },
  levels: [{ name: 'only', layers: [{ kind: 'sprite', asset: 'dot', pos: [x, 0] }] }],
});

/** Resets the board, lets it boot by itself until it lights the panel, and gives the column of the green dot. */
function dotAfterReset(machine: Machine, backlight: number): number {
  let lit = false;
  machine.onPin = (pin, high) => (lit ||= pin === backlight && high);
  machine.reset();
  machine.runUntil(() => lit, 3000);
  return machine.screen().pixels.indexOf(0x07e0);
}

for (const rom of ['stand-in', 'real']) {
  const bootRom = rom === 'real' ? cachedBootRom() : undefined;
  const title = `a built UF2 boots to its game on the ${rom} boot ROM, and shows an edited game.json after a reset`;
  if (rom === 'real' && !bootRom) {
    test.skip(`${title} (needs bootrom.bin in the cache)`, () => {});
    continue;
  }
  testWithImage(title, async (t) => {
    const folder = tempFolder(t, { 'game.json': gameJson(5), 'dot.png': pngOf('g') });
    const uf2 = join(folder, 'game.uf2');
    execFileSync(process.execPath, [join(PACKAGE_ROOT, 'tools/picogame.js'), 'build', folder, '-o', uf2], {
      stdio: 'pipe',
    });
    const build = await buildProject(folder);
    const { board } = build;
    const machine = new Emulator({ flash: uf2ToFlash(readFileSync(uf2)), board, bootRom });
    t.is(dotAfterReset(machine, board.panel.backlight!), 5);

    await new RunningGame(new MachineDevice(machine, build, 10_000), build, {}).reset({
      files: { 'game.json': JSON.stringify(gameJson(9)) },
    });
    t.is(dotAfterReset(machine, board.panel.backlight!), 9);
  });
}
