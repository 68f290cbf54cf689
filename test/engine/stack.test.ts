import { join } from 'node:path';
import test from 'ava';
import { DATA } from '../../firmware/kaluma/addresses.ts';
import type { Chip } from '../../host-sim/emulator/chip.ts';
import { SP } from '../../host-sim/emulator/core.ts';
import type { Emulator } from '../../host-sim/emulator/emulator.ts';
import { BACK_ENDS, boot, GameError, testOn } from '../../tools/testing/index.ts';
import { FIXTURES } from '../support/setup.ts';

const program = (name: string) => join(FIXTURES, 'programs', name);

/** How near the game came to the C heap, and the most that interrupts took, whether or not both came together. */
function watchStack(chip: Chip): { leastGapBytes: number; interruptBytes: number } {
  const seen = { leastGapBytes: Infinity, interruptBytes: 0 };
  const heapEnd = new Uint32Array(chip.sram.buffer, DATA.sbrk_heap_end & 0xfffff, 1);
  let outsideInterrupts = 0;
  // A frame is always written to once the stack pointer has made room for it.
  chip.watchStores(() => {
    const pointer = chip.core.registers[SP];
    if (chip.nvic.active.length) {
      seen.interruptBytes = Math.max(seen.interruptBytes, outsideInterrupts - pointer);
    } else {
      outsideInterrupts = pointer;
      seen.leastGapBytes = Math.min(seen.leastGapBytes, pointer - heapEnd[0]);
    }
  });
  return seen;
}

const OVERFLOWS =
  'getter sameObject construct generator largeFrame join flat proxy parse revive stringify pattern match replace parser';

testOn('emu', test)('every recursion ends in a RangeError before the stack meets the C heap', async (t) => {
  const game = await boot(program('deep-stack'), { on: 'emu' });
  const seen = watchStack((game.machine as Emulator).chip);
  await game.step(32);
  const [plain, forEach, ...rest] = game.console.filter((line) => /^\w+: /.test(line));
  t.log(plain, forEach, seen);
  t.true(Number(/^plain: RangeError at (\d+)$/.exec(plain)?.[1]) >= 150);
  t.true(Number(/^forEach: RangeError at (\d+)$/.exec(forEach)?.[1]) >= 40);
  t.deepEqual(rest, [
    ...OVERFLOWS.split(' ').map((name) => `${name}: RangeError`),
    'longString: undefined',
    'encode: 4000',
    'bind: called',
    'bindNew: 1,2',
    'print: undefined',
    'reject: undefined',
    'collect: 2',
    'draw: undefined',
    'file: 600',
    'backtrace: 32',
    'manyReferences: once',
    'stillMatches: ab,1,2',
  ]);
  t.true(game.console.includes('x'.repeat(6000)));
  t.false(game.console.includes('a match that was not one'));
  t.true(seen.interruptBytes > 0);
  t.true(seen.leastGapBytes > seen.interruptBytes);
});

for (const [name, count, line] of [
  ['recursion', 256, 6],
  ['recursion-foreach', 81, 7],
] as const) {
  for (const on of BACK_ENDS) {
    testOn(on, test)(`${name} opens every cell`, async (t) => {
      const game = await boot(program(name), { on });
      await game.step(3);
      t.deepEqual(game.console, [`opened ${count}`]);
    });
  }

  testOn('emu', test)(`${name} as bytecode stops at the error screen, which names the line`, async (t) => {
    const game = await boot(program(name), { on: 'emu', compile: false });
    const message = 'RangeError: Maximum call stack size exceeded';
    await t.throwsAsync(game.step(3), { instanceOf: GameError, message });
    t.deepEqual(game.console, [`picogame: at main.ts:${line}`]);
    t.is(new Set((await game.screen()).pixels).size, 2);
  });
}
