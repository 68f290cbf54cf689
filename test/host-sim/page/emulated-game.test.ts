import { EmulatedGame } from '../../../host-sim/page/emulated-game.ts';
import type { KeptFiles } from '../../../host-sim/page/kept-files.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { forBoard } from '../../../tools/bytecode/program.ts';
import { newsOf } from '../../../tools/play/live-build.ts';
import { requireFirmware } from '../../../tools/uf2/firmware.ts';
import { flashImage } from '../../../tools/uf2/flash-image.ts';
import { tempFolder, testWithImage } from '../../support/setup.ts';

const MAIN = `import { buttons, readSave, run, writeSave } from 'picogame-ts';
console.log(readSave('slot').ok ? 'found' : 'none');
const kept: ArrayBuffer[] = [];
function tick(): void {
  if (buttons.pressed('a')) for (const end = micros() + 40_000; micros() < end; );
  if (buttons.pressed('b')) run(tick, { rate: 50 });
  if (buttons.pressed('x')) writeSave('slot', 1);
  while (buttons.pressed('y')) kept.push(new ArrayBuffer(4000));
  if (buttons.pressed('up')) console.log(kept);
}
run(tick);`;

testWithImage('the emulated game times each tick against its rate, and keeps its saves', async (t) => {
  const build = await buildProject(tempFolder(t, { 'main.ts': MAIN }));
  const image = flashImage(await forBoard(build, requireFirmware()), requireFirmware());
  const lines: string[] = [];
  const start = (files: KeptFiles): EmulatedGame => {
    const game = new EmulatedGame(newsOf(build, image).game!, files);
    game.onLine = (line) => lines.push(line);
    game.reset({ seed: 1 });
    game.run(1000);
    return game;
  };
  const game = start(new Map());
  for (const button of ['a', 'b', 'x'] as const) {
    game.buttons.set(button, true);
    game.buttons.set(button, false);
    game.run(1000);
  }
  // The third tick changes the rate, so the fourth is the first to run at it.
  const [idle, slow, , quicker] = game.takeTickTimes();
  t.true(idle.ms > 0.05 && idle.ms < 2, `${idle.ms} ms`);
  t.true(slow.ms > 40 && slow.ms < 43, `${slow.ms} ms`);
  t.deepEqual([slow.budgetMs, quicker.budgetMs], [1000 / 30, 20]);
  t.is(game.recording.length, 4);

  const next = start(game.takeFileChanges());
  t.is(game.takeFileChanges().size, 0);
  t.deepEqual(lines, ['none', 'found']);

  // Running out of heap restarts the chip.
  next.buttons.set('y', true);
  next.buttons.set('y', false);
  while (!/error/.test(lines.join()) && next.machine.timeMs < 3000) next.run(50);
  t.regex(lines.join(), /picogame: error: .*heap/);
  t.is(next.tickAgeMs, 0);
});
