// A `game.json`, through `new Game()` and `load`. A refusal must name its place, and no load may keep any of the arena.
import assert from 'node:assert/strict';
import { isUtf8 } from 'node:buffer';
import jsonc from 'jsonc-parser';
import type { LoadedGame } from '../../../tools/build/device-loader.ts';
import { Device } from '../rigs/device.ts';
import type { Target } from '../engine/target.ts';

const ASSETS = {
  hero: { type: 'rect', size: [2, 2], color: [255, 0, 0], animations: { walk: { frames: [0], fps: 8, loop: false } } },
  dot: { type: 'pal8_inline', frame: [1, 1], data: 'AQ==', palette: [0, 248] },
  tiles: {
    type: 'tileset_color',
    tile: [4, 3],
    colors: { 1: [0, 255, 0] },
    legend: { '#': 1, é: 257 },
    props: { 1: { solid: true } },
  },
}; // prettier-ignore

const LAYERS = [
  { kind: 'tilemap', asset: 'tiles', name: 'ground', rows: ['#.é', '#'] },
  { kind: 'tilemap', asset: 'tiles', fg: true, pos: [1, 2], legend: { x: 1 }, grid: [[1, 259], [0]] },
  { kind: 'sprite', asset: 'hero', name: 'player', pos: [1.5, -2], anchor: [0.5, 1], anim: 'walk', data: { hp: 3 } },
  { kind: 'group', asset: 'dot', tag: 'foes', frame: 1, angle: 90, instances: [[1, 2], [3, 4]] },
  { kind: 'particles', capacity: 4, size: 2, gravity: 0.1, fade: true },
  { kind: 'hudlabel', name: 'score', pos: [2, 2], fg: [1, 2, 3], bg: [4, 5, 6] },
]; // prettier-ignore

const SETTINGS = {
  title: 'Dvůr',
  background: [0, 0, 80],
  camera: { target: 'player', axis: 'xy', bounds: [0, 0, 400, 300] },
  zones: [{ tag: 'door', x: 0, y: 0, w: 9, h: 9, data: { say: ['Hi'] } }],
  points: [{ name: 'in', x: 3, y: 4 }],
  effects: [{ if: 'open', swap: [1, 0] }],
};

const GAMES = [
  { version: 2, start: 'b', assets: ASSETS, levels: [{ layers: LAYERS }, { name: 'b', layers: [], ...SETTINGS }] },
  { name: 'scene', worldSize: [400, 300], assets: ASSETS, layers: LAYERS.slice(2, 4), ...SETTINGS },
]; // prettier-ignore

/** How an engine words a TypeError or a RangeError. The loader puts its place before those too. */
const ENGINE_WORDS =
  /Cannot (read|set|convert|create|use)|is not (a function|iterable)|Invalid (\w+ )+length|out of bounds/;

/** What `work` gives, or the message with which the loader refuses. */
function outcomeOf<Result>(work: () => Result): Result | string {
  try {
    return work();
  } catch (error) {
    const { message } = error as Error;
    if (!message.startsWith('game.json') || ENGINE_WORDS.test(message)) throw error;
    return message;
  }
}

/** Plays a tick of each level. Gives its size and places, or why it was refused. */
function visitAll(game: LoadedGame): unknown[] {
  return game.levels.map((name) =>
    outcomeOf(() => {
      const view = game.load(name) as ReturnType<LoadedGame['load']> & { tick(): void };
      view.tick();
      view.follow();
      return [view.size, view.points, view.inZone(1, 1), view.zones];
    }),
  );
}

export default {
  maxBytes: 2048,
  corpus: () => GAMES.map((game) => Buffer.from(JSON.stringify(game))),
  run(input) {
    const { runtime } = Device.with({ 'game.json': input });
    const game = outcomeOf(() => new runtime.Game());
    if (typeof game === 'string') return false;
    if (isUtf8(input)) {
      const errors: jsonc.ParseError[] = [];
      jsonc.parseTree(new TextDecoder().decode(input), errors, { allowTrailingComma: true });
      assert.deepEqual(errors, [], 'the device took what jsonc-parser refuses');
    }
    // The first visit loads the assets, which stay.
    const isSound = visitAll(game).every((outcome) => typeof outcome !== 'string');
    const [second, third] = [0, 1].map(() => [visitAll(game), runtime.freeArena()]);
    assert.deepEqual(third, second, 'loading again gave another result, or kept some of the arena');
    return isSound;
  },
} satisfies Target;
