import type { ExecutionContext } from 'ava';
import type { JSONPath } from 'jsonc-parser';
import { type CheckOptions, checkProject } from '../../../tools/check/check.ts';
import { formatGameJson } from '../../../tools/project/write/fmt.ts';
import type { GameJson } from '../../../tools/project/format/game-json.ts';
import { artToPal8 } from '../../../tools/import/art/read-art.ts';
import { pngOf, tempFolder } from '../../support/setup.ts';

const HERO = pngOf('rgb.', 'kkrr');

/** The files that `sampleGame` names. */
export const SAMPLE_FILES = {
  'hero.png': HERO,
  'hero.pal8': artToPal8(HERO, { frameWidth: 2, frameHeight: 2, frames: 2 }),
};

/** A sound game that uses nearly all of the format. */
export function sampleGame(): GameJson {
  return {
    format: 'picogame-project',
    version: 2,
    name: 'Sample',
    size: [320, 240],
    start: 'yard',
    player: { mode: 'platformer', speed: 2 },
    assets: {
      hero: {
        type: 'sprite',
        src: 'hero.png',
        frame: [2, 2],
        frames: 2,
        transparent: 0,
        animations: { walk: { frames: [0, 1], fps: 4, loop: true } },
      },
      box: { type: 'rect', size: [4, 4], color: [200, 0, 0] },
      dot: { type: 'pal8_inline', tile: [1, 1], frames: 3, data: 'AAEB', palette: [0, 255] },
      tiles: {
        type: 'tileset_color',
        tile: [8, 8],
        colors: { 1: [9, 9, 9], 2: [0, 90, 0] },
        legend: { '.': 0, '#': 1, o: 258 },
        props: { 1: { solid: true } },
      },
    },
    levels: [
      {
        name: 'yard',
        title: 'Dvůr',
        background: [0, 0, 40],
        worldSize: [400, 240],
        layers: [
          { kind: 'tilemap', asset: 'tiles', pos: [0, 8], rows: ['#.o.', '#  #', '####'] },
          {
            kind: 'sprite',
            asset: 'hero',
            name: 'player',
            tag: 'all',
            pos: [8, 8],
            anchor: [0.5, 1],
            frame: 1,
            anim: 'walk',
            angle: 90,
            data: { lives: 3 },
          },
          {
            kind: 'group',
            asset: 'box',
            tag: 'all',
            instances: [
              [1, 2],
              [3, 4],
            ],
          },
          { kind: 'particles', name: 'fx', capacity: 8, size: 2, gravity: 0.5, fade: true },
          { kind: 'tilemap', asset: 'dot', fg: true, legend: { x: 2 }, rows: ['x.'] },
          { kind: 'hudlabel', name: 'score', pos: [4, 4], fg: [255, 255, 255], bg: [0, 0, 0] },
        ],
        camera: { mode: 'follow', target: 'player', axis: 'xy', bounds: [0, 0, 400, 240] },
        zones: [
          {
            tag: 'a',
            x: 0,
            y: 0,
            w: 8,
            h: 8,
            data: { say: [{ if: '!rang', lines: ['Hi'], set: 'met' }, 'Bye'] },
          },
          {
            x: 8,
            y: 0,
            w: 8,
            h: 8,
            data: {
              ask: {
                lines: ['Ring?'],
                set: 'rang',
                done: ['Done'],
                yes: 'Y',
                no: 'N',
                buttons: ['Do', 'No'],
              },
            },
          },
          {
            x: 16,
            y: 0,
            w: 8,
            h: 8,
            data: { goto: ['cellar', 'entry'], if: ['rang', 'met'], denied: ['No'] },
          },
        ],
        effects: [{ if: 'rang', swap: [1, 0], unsolid: [1], solid: [2], hide: ['fx'], show: ['score'] }],
      },
      {
        name: 'cellar',
        layers: [{ kind: 'sprite', asset: 'box', name: 'player', pos: [0, 0] }],
        points: [{ name: 'entry', x: 1, y: 2, data: { n: 1 } }],
      },
    ],
  };
}

/** Puts `value` at a path such as `levels.0.name`, or with undefined deletes what is there. */
export function change(game: object, path: string | JSONPath, value: unknown): void {
  const steps = typeof path === 'string' ? path.split('.') : path;
  const owner = steps.slice(0, -1).reduce((at, step) => at?.[step], game);
  if (typeof owner === 'object' && owner !== null) owner[steps.at(-1)!] = structuredClone(value);
}

/** Checks the sample game with some changes, and gives each problem as `path: message`. */
export async function checkSample(
  t: ExecutionContext,
  changes: Record<string, unknown> = {},
  files = {},
  options?: CheckOptions,
) {
  const game = sampleGame();
  for (const [path, value] of Object.entries(changes)) change(game, path, value);
  const plain = JSON.stringify(game);
  const text = Object.keys(changes).length ? plain : formatGameJson(plain);
  const result = await checkProject(tempFolder(t, { ...SAMPLE_FILES, 'game.json': text, ...files }), options);
  const lines = (problems: typeof result.errors) =>
    problems
      .map(({ path, file, line, message }) => `${path ?? `${file?.split('/').at(-1)}:${line}`}: ${message}`)
      .filter((line) => text !== plain || !line.includes('canonical'));
  return { ...result, errors: lines(result.errors), warnings: lines(result.warnings) };
}
