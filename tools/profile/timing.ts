// Times an emulated board by its pins, as a logic analyser would a real one.
import type { Machine } from '../../host-sim/hardware/machine.ts';
import { createMachine } from '../testing/back-ends.ts';
import type { Build } from '../bundle/assemble.ts';

/** An emulated board with the build flashed. Its first boot, which formats littlefs, is behind it. */
export async function flashedBoard(build: Build): Promise<Machine> {
  const machine = await createMachine(build, { on: 'emu' });
  const edges = watchPins(machine);
  waitFor(machine, () => edges(build.board.panel.reset).length > 0);
  machine.reset();
  return machine;
}

/** From now on, records when each pin changes. The first change of a pin is its rise. */
export function watchPins(machine: Machine): (pin: number) => number[] {
  const times: number[][] = [];
  const edges = (pin: number): number[] => (times[pin] ??= []);
  machine.onPin = (pin) => edges(pin).push(machine.timeMs);
  return edges;
}

/** Runs the machine until `done`, and fails if a minute of its time is not enough. */
export function waitFor(machine: Machine, done: () => boolean): void {
  if (!machine.runUntil(done, 60_000)) throw new Error('the game stopped short; run it with picogame shot');
}

/** From a reset until a build's first frame is on the panel, and the panel lit if it has a backlight pin. */
export async function bootMs(build: Build): Promise<number> {
  const machine = await flashedBoard(build);
  const { backlight, width, height } = build.board.panel;
  const lit = watchPins(machine)(backlight ?? -1);
  waitFor(machine, () =>
    backlight === undefined ? machine.pixelBytes >= width * height * 2 : lit.length > 0,
  );
  return lit[0] ?? machine.timeMs;
}
