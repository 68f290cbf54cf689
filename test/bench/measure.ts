import { join } from 'node:path';
import type { Machine } from '../../host-sim/hardware/machine.ts';
import { BUTTON_NAMES } from '../../runtime/core/board/board.ts';
import { buildProject } from '../../tools/build/build.ts';
import type { Build, BuildOptions } from '../../tools/bundle/assemble.ts';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { waitFor } from '../../tools/profile/timing.ts';
import type { RunningGame } from '../../tools/testing/index.ts';

/** One line of the report. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** A figure with no budget is shown for information. */
  budget?: number;
  /** Whether the budget is a floor. */
  atLeast?: boolean;
  upstream?: string;
}

/** A benchmark whose parts can be run alone, as `NAME/PART`. */
export interface Suite {
  parts: string[];
  /** Gives each figure as soon as it is measured. */
  measure(parts: string[]): AsyncIterable<Figure>;
}

/** Builds a project in `games/`. */
export function buildGame(path: string, options?: BuildOptions): Promise<Build> {
  return buildProject(join(PACKAGE_ROOT, 'games', path), options);
}

/** Holds the buttons of a pad mask by their pins, and lets go of the rest. */
export function holdPad(machine: Machine, pad: number): void {
  BUTTON_NAMES.forEach((button, bit) => machine.setButton(button, (pad & (1 << bit)) !== 0));
}

/** Lets a game's machine run until `done`. If the game stops first, that is an error. */
export function runGameUntil(game: RunningGame, done: () => boolean): void {
  waitFor(game.machine, () => done() || game.error !== undefined);
  if (game.error !== undefined) throw new Error(`${game.build.project.id} failed: ${game.error}`);
}

/** The average of some numbers. */
export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The average that suits ratios. */
export function geometricMean(values: number[]): number {
  return Math.exp(mean(values.map(Math.log)));
}
