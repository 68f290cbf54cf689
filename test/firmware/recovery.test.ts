import type { ExecutionContext } from 'ava';
import type { Emulator } from '../../host-sim/emulator/emulator.ts';
import { Block } from '../../host-sim/emulator/memory-map.ts';
import { buildProject } from '../../tools/build/build.ts';
import { bareBoard } from '../support/bare-board.ts';
import { tempFolder, testWithImage } from '../support/setup.ts';

const OUT_OF_HEAP =
  /picogame: error: the game ran out of heap at main.ts:\d+ in tick \d+, and the board restarted; it needed \d+ bytes in one piece; scenes and bitmaps take \d kB, objects 1\d\d kB, strings \d kB, .* kB is free/;
const NOT_STARTED = /picogame: error: the program ran out of memory before it could start/;
const ERROR_RED = 0x5000;
const HOARD =
  'const kept: ArrayBuffer[] = []; const hoard = () => { while (kept.length < 999) kept.push(new ArrayBuffer(500)); console.log(kept.length); };';

const build = (t: ExecutionContext, main: string, board?: string) =>
  buildProject(
    tempFolder(t, {
      'main.ts': `import { buttons, playEffect, run, Scene } from 'picogame-ts'; ${HOARD} ${main}`,
    }),
    { board },
  );

testWithImage(
  'running out of heap in play restarts once, says why, and leaves the board answering',
  async (t) => {
    // A frame and a sound are under way, and Left is on the pin with which Kaluma skips its program.
    const main = `const scene = new Scene(0x00ff00); console.log('playing');
    run(() => { scene.invalidate(); if (buttons.held('left')) { playEffect('select'); hoard(); } });`;
    const board = await bareBoard(await build(t, main, 'picosystem'), 'emu');
    board.waitForPicture();
    board.expect(/playing/);
    board.hold(['left', 'x'], 600);
    board.expect(OUT_OF_HEAP);
    const { pixels } = board.machine.screen();
    t.is(pixels[0], ERROR_RED);
    t.true(pixels.filter((pixel) => pixel === 0xffff).length > 500);
    board.wait(500);
    t.notRegex(board.unread(), /playing|Welcome/);
    t.regex(board.ask('picogame.fault'), /ran out of heap at main.ts:1 in tick [1-9]/);

    board.machine.typeLine('.load');
    board.expect(/playing/);
    board.waitForPicture();
    t.is(board.machine.screen().pixels[0], 0x07e0);
    t.is(board.ask('picogame.fault'), '');
  },
);

testWithImage('a game that runs out of heap as it loads is not run again', async (t) => {
  const board = await bareBoard(await build(t, `console.log('loading'); hoard();`), 'emu');
  board.expect(/loading/);
  t.notRegex(board.expect(RegExp(`[^]*${OUT_OF_HEAP.source}`))[0], /loading/);
  board.wait(1000);
  t.notRegex(board.unread(), /loading|Welcome/);
  t.is(board.machine.screen().pixels[0], ERROR_RED);
});

testWithImage('a button that stays down does not keep the board from restarting', async (t) => {
  const board = await bareBoard(await build(t, 'hoard();'), 'emu');
  board.machine.setButton('a', true);
  t.truthy(board.expect(OUT_OF_HEAP, 8000));
});

testWithImage('a program too big to start ends at a working prompt, which says why', async (t) => {
  const sound = await build(t, 'new Scene(1);');
  const board = await bareBoard(
    { ...sound, blob: `global.kept=new ArrayBuffer(180000);${sound.blob}` },
    'emu',
  );
  board.expect(NOT_STARTED);
  t.notRegex(board.unread(), /Welcome/);
  t.true(board.ask(`(require('fs').writeFile('/x', new Uint8Array(9)), require('fs').exists('/x'))`));
  board.machine.typeLine('.load');
  board.expect(NOT_STARTED);
  t.regex(board.ask('picogame.fault'), /out of memory/);
});

testWithImage('running out again while the first fault is being shown does not loop', async (t) => {
  const board = await bareBoard(await build(t, 'hoard();'), 'emu');
  board.expect(OUT_OF_HEAP);
  board.machine.typeLine('for (var kept = []; ; ) kept.push(new ArrayBuffer(500))');
  t.notRegex(board.expect(RegExp(`[^]*${NOT_STARTED.source}`))[0], /Welcome/);
  t.is(board.ask('6 * 7'), 42);
});

testWithImage('any other HardFault is not blamed on the heap', async (t) => {
  const board = await bareBoard(await build(t, 'new Scene(0x00ff00);'), 'emu');
  board.waitForPicture();
  const { chip } = board.machine as Emulator;
  // A breakpoint in place of the USB interrupt's handler.
  const unused = 0x1f0000;
  chip.flash.set([0x00, 0xbe], unused);
  chip.write(chip.read(Block.PPB + 0xd08) + 4 * (16 + 5), 0x10000001 + unused);
  board.machine.typeLine('0');
  t.truthy(board.expect(/picogame: error: the processor faulted in tick \d+, and the board restarted/));
});
