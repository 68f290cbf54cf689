// Plays a game on the emulator and samples where its time goes. Sampling costs the emulated board nothing.
import { CYCLES_PER_MS } from '../../host-sim/emulator/clock.ts';
import type { Emulator } from '../../host-sim/emulator/emulator.ts';
import { LR, PC } from '../../host-sim/emulator/core.ts';
import type { KeyRun } from '../../host-sim/hardware/key-runs.ts';
import type { RunningGame } from '../device/driver/running-game.ts';
import { BUTTON_NAMES } from '../../runtime/core/board/board.ts';
import type { SourcePlace } from '../../runtime/core/board/line-table.ts';
import { collectorTest, runningLines } from './jerryscript.ts';
import { kernelStateAt } from './kernel-cycles.ts';
import { placesOfLines } from './places.ts';

/** Where a tick's time can go. */
export const PARTS = ['game', 'runtime', 'collector', 'kernel', 'wire'] as const;

/** One of `PARTS`. */
export type Part = (typeof PARTS)[number];

/** Milliseconds for each part. */
export type Times = Record<Part, number>;

/** What was sampled. */
export interface Recording {
  ticks: Times[];
  /** Milliseconds in each line of the game's code, and in the runtime and the collector on its behalf. */
  lines: Map<SourcePlace, number>;
}

/** A prime, so that sampling does not fall into step with a loop. */
const INTERVAL_CYCLES = 997;

/** Plays `keys` uncapped. They are pressed at the pins, so that no talk with the host is measured. */
export async function record(game: RunningGame, keys: KeyRun[]): Promise<Recording> {
  const machine = game.machine as Emulator;
  const { chip } = machine;
  const places = placesOfLines(game.build);
  const pads = keys.flatMap(({ pad, ticks }) => Array<number>(ticks).fill(pad));
  const ticks: Times[] = [];
  const lines = new Map<SourcePlace, number>();
  const sampleMs = INTERVAL_CYCLES / CYCLES_PER_MS;
  const { registers } = chip.core;
  const isCollector = collectorTest();

  function sample(times: Times): void {
    const pc = registers[PC] >>> 0;
    const state = kernelStateAt(chip, pc);
    if (state) return void (times[state === 'busy' ? 'kernel' : 'wire'] += sampleMs);
    const running = runningLines(chip).map((line) => places[line]);
    const collecting = isCollector(pc) || isCollector(registers[LR] >>> 0);
    times[collecting ? 'collector' : running[0] ? 'game' : 'runtime'] += sampleMs;
    const place = running.find(Boolean);
    if (place) lines.set(place, (lines.get(place) ?? 0) + sampleMs);
  }

  // A tick starts where the kernel reads the pad. One more is run, so that the last has an end.
  const { onGpioRead } = chip.sio;
  chip.sio.onGpioRead = () => {
    onGpioRead();
    if (!kernelStateAt(chip, registers[PC] >>> 0)) return;
    const pad = pads[ticks.length] ?? 0;
    BUTTON_NAMES.forEach((name, bit) => {
      if (name in game.build.board.buttons) machine.setButton(name, Boolean(pad & (1 << bit)));
    });
    ticks.push({ game: 0, runtime: 0, collector: 0, kernel: 0, wire: 0 });
  };
  const alarm = chip.clock.createAlarm(() => {
    if (ticks.length > 0 && ticks.length <= pads.length) sample(ticks.at(-1)!);
    alarm.setAt(chip.cycles + INTERVAL_CYCLES);
  });
  alarm.setAt(chip.cycles + INTERVAL_CYCLES);
  try {
    await game.step(pads.length + 1);
  } finally {
    alarm.cancel();
    chip.sio.onGpioRead = onGpioRead;
  }
  return { ticks: ticks.slice(0, pads.length), lines };
}
