import type { BootOptions, RunningGame } from '../../../tools/testing/index.ts';
import { playground } from '../../support/playground.ts';

/** 16-pixel tiles: `#` wall, `o` coin, `^` hazard, `X` solid hazard, `G` goal and `D` a gate that effects open. */
const ASSETS = {
  hero: { type: 'rect', size: [16, 16], color: [0, 0, 255] },
  tiles: {
    type: 'tileset_color',
    tile: [16, 16],
    colors: {
      1: [90, 90, 90],
      2: [255, 220, 0],
      3: [255, 0, 0],
      4: [160, 0, 0],
      5: [0, 255, 0],
      6: [120, 60, 0],
    },
    legend: { '#': 1, o: 2, '^': 3, X: 4, G: 5, D: 6, P: 0 },
    props: {
      1: { solid: true },
      2: { coin: true },
      3: { hazard: true },
      4: { hazard: true, solid: true },
      5: { goal: true },
      6: { solid: true },
    },
  },
};

/** A level of `ASSETS`' tiles, with the player's top left at `P` and a label named `score`. */
export function room(name: string, rows: string[], more: object = {}, hero: object = {}) {
  const row = rows.findIndex((cells) => cells.includes('P'));
  const layers = [
    { kind: 'tilemap', asset: 'tiles', rows },
    { kind: 'sprite', asset: 'hero', name: 'player', pos: [rows[row].indexOf('P') * 16, row * 16], ...hero },
    { kind: 'particles', name: 'sparks' },
    { kind: 'hudlabel', name: 'score', pos: [300, 4] },
  ];
  return { name, layers, ...more };
}

/** A `game.json`. */
export function gameJson(player: unknown, levels: object[], assets: object = {}): object {
  return { format: 'picogame-project', version: 2, player, assets: { ...ASSETS, ...assets }, levels };
}

/** Plays a `game.json` as the stock player does, with the globals `tale` and `stock`. */
export async function played(json: object, options: BootOptions = {}): Promise<RunningGame> {
  const game = await playground({ 'game.json': json }, options);
  await game.evaluate(`var game = new Game(), tale = new Story(new Director(), game);
    var stock = new StockPlayer(tale, stockHero(game.player)); run(() => stock.tick())`);
  return game;
}

/** The player's `[x, y]`. */
export async function where(game: RunningGame): Promise<number[]> {
  return (await game.evaluate('[tale.player.x, tale.player.y]')) as number[];
}
