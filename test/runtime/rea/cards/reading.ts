import type { ExecutionContext } from 'ava';
import { boot, type BootOptions, type RunningGame } from '../../../../tools/testing/index.ts';
import { tempFolder } from '../../../support/setup.ts';

export type Files = Parameters<typeof tempFolder>[1];

/** Taps each of some buttons, and lets whatever it starts finish. */
export function tap(game: RunningGame, buttons: string): Promise<void> {
  return game.play(buttons.replace(/\S+/g, (button) => `${button} -*${button === 'x' ? 10 : 2}`));
}

/** Clicks, and lets go. */
export async function click(game: RunningGame, x: number, y: number): Promise<void> {
  game.click(x, y);
  await game.step(2);
}

/** Boots a story on the stock reader, and begins it. */
export async function read(
  t: ExecutionContext,
  source: string,
  files: Files = {},
  options?: BootOptions,
): Promise<RunningGame> {
  const game = await boot(tempFolder(t, { 'tale.rea': source, ...files }), options);
  await tap(game, 'a');
  return game;
}
