import type { BootOptions, RunningGame } from '../../../tools/testing/index.ts';
import { playground, project } from '../../support/playground.ts';

/** A zone ten pixels wide that starts at `x`. */
export const zone = (x: number, data: unknown, tag = `z${x}`) => ({ tag, x, y: 0, w: 10, h: 10, data });

/** A level with a `player` at 0, 0. */
export const level = (name: string, more: { layers?: object[]; [key: string]: unknown } = {}) => ({
  name,
  background: [0, 255, 0],
  ...more,
  layers: [...(more.layers ?? []), { kind: 'sprite', asset: 'b', name: 'player', pos: [0, 0] }],
});

/** Runs levels through a Story, with the globals `game`, `d`, `tale`, and `busy` for what the last tick gave. */
export async function stage(
  levels: object[],
  scripts = '{}',
  options: BootOptions = {},
): Promise<RunningGame> {
  const game = await playground({ 'game.json': project(...levels) }, options);
  await game.evaluate(`var game = new Game(), d = new Director(), tale = new Story(d, game, ${scripts}), busy;
    tale.load(); run(() => { busy = tale.tick(); }); 0`);
  return game;
}

/** Puts the player somewhere, then ticks once to enter and once for a script's first step. */
export async function walkTo(game: RunningGame, x: number): Promise<void> {
  await game.evaluate(`tale.player.x = ${x}`);
  await game.step(2);
}

/** The open dialog's text, then its tabs. */
export async function shown(game: RunningGame): Promise<string[]> {
  return (await game.evaluate(
    'd.scene.handles.filter((item) => item instanceof Label).map((label) => label.text.trim())',
  )) as string[];
}

/** The flags that are set. */
export const flagsOf = (game: RunningGame) => game.evaluate('Array.from(game.flags)');
