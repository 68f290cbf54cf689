// Inputs for the commands, of any size. A `scale` of 1 is a usual one. No two have the same pictures, sounds or levels,
// so that a command finds none of those in the cache.
import { randomInt } from 'node:crypto';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import type { GameJson, Level } from '../../tools/project/format/game-json.ts';

/** Files by their names. */
export type Files = Record<string, string | Uint8Array>;

/** Writes files to a new folder, which the caller removes. */
export function folderWith(files: Files): string {
  const folder = mkdtempSync(join(tmpdir(), 'picogame-bench-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

const listOf = <Thing>(length: number, make: (index: number) => Thing): Thing[] =>
  Array.from({ length }, (_, index) => make(index));

const tableOf = <Value>(length: number, make: (index: number) => [string, Value]) =>
  Object.fromEntries(listOf(length, make));

/** Noise in 64 colours. */
function picture(width: number, height: number): Uint8Array {
  const png = new PNG({ width, height });
  for (let at = 0; at < png.data.length; at++) png.data[at] = at % 4 === 3 ? 255 : randomInt(4) * 80;
  return PNG.sync.write(png);
}

/** A second of noise, as 16-bit samples at 44.1 kHz. */
function sound(): Uint8Array {
  const rateHz = 44100;
  const word = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
  const chunk = (name: string, ...parts: Buffer[]) => {
    const body = Buffer.concat(parts);
    return Buffer.concat([Buffer.from(name), word(body.length), body]);
  };
  const [pcm, channels, frameBytes, bits] = [1, 1, 2, 16];
  const format = [pcm | (channels << 16), rateHz, rateHz * frameBytes, frameBytes | (bits << 16)].map(word);
  const samples = Int16Array.from({ length: rateHz }, () => randomInt(-8000, 8000));
  return chunk(
    'RIFF',
    Buffer.from('WAVE'),
    chunk('fmt ', ...format),
    chunk('data', Buffer.from(samples.buffer)),
  );
}

function level(index: number, count: number): Level {
  const row = (y: number) => listOf(80, () => (y > 11 && randomInt(4) ? '#' : '.')).join('');
  return {
    name: `l${index}`,
    layers: [
      { kind: 'tilemap', asset: 'tiles', rows: listOf(15, row) },
      { kind: 'sprite', asset: 'a0', name: 'player', pos: [16, 16] },
      ...listOf(10, (n) => ({
        kind: 'sprite' as const,
        asset: `a${index}`,
        pos: [100 * n, 90] as [number, number],
      })),
    ],
    zones: [
      { x: 1200, y: 16, w: 16, h: 64, data: { goto: [`l${(index + 1) % count}`, 'in'], if: `met${index}` } },
      { x: 600, y: 16, w: 16, h: 64, data: { say: [{ lines: ['Go on.'], set: `met${index}` }] } },
    ],
    points: [{ name: 'in', x: 16, y: 16 }],
  };
}

/** A game for the stock player, with 5 levels of 80x15 cells, 5 sheets of sprites and a sound for each step of `scale`. */
export function sampleGame(scale: number, version = 2): Files {
  const count = 5 * scale;
  const game = {
    format: 'picogame-project',
    version,
    assets: {
      tiles: { type: 'tileset', src: 'tiles.png', tile: [16, 16], frames: 2, legend: { '.': 0, '#': 1 } },
      ...tableOf(count, (n) => [`a${n}`, { type: 'sprite', src: `a${n}.png`, frame: [16, 24], frames: 8 }]),
    },
    sounds: tableOf(scale, (n) => [`s${n}`, `s${n}.wav`]),
    levels: listOf(count, (index) => level(index, count)),
  } as GameJson;
  return {
    'game.json': JSON.stringify(game),
    'tiles.png': picture(32, 16),
    ...tableOf(count, (n) => [`a${n}.png`, picture(128, 24)]),
    ...tableOf(scale, (n) => [`s${n}.wav`, sound()]),
  };
}

/** A game of code alone, with 20 small classes for each step of `scale`. */
export function sampleCode(scale: number): Files {
  const count = 20 * scale;
  const actor = (n: number) => `import { buttons, type Sprite } from 'picogame-ts';
export class Actor${n} {
  private trail: { x: number; y: number }[] = [];
  constructor(private readonly sprite: Sprite) {}
  update(): void {
    const { x, y } = this.sprite;
    this.trail = [...this.trail.slice(-3), { x, y }];
    if (buttons.pressed('a')) this.sprite.moveTo(${randomInt(1e6)} % 300, ${n});
    else for (const place of this.trail) this.sprite.x += Math.sign(place.x - x);
  }
}`;
  const main = `import { rectBitmap, run, Scene, Sprite } from 'picogame-ts';
${listOf(count, (n) => `import { Actor${n} } from './actor${n}.ts';`).join('\n')}
const sprite = new Sprite(new Scene(), rectBitmap(8, 8, 0xffffff));
const actors = [${listOf(count, (n) => `new Actor${n}(sprite)`).join(', ')}];
run(() => actors.forEach((actor) => actor.update()));`;
  return { 'main.ts': main, ...tableOf(count, (n) => [`actor${n}.ts`, actor(n)]) };
}

/** A Tiled map with two layers of 1,200 cells, and 20 objects, for each step of `scale`. */
export function sampleMap(scale: number): Files {
  const [width, height] = [Math.round(40 * Math.sqrt(scale)), Math.round(30 * Math.sqrt(scale))];
  const tile = { tilewidth: 16, tileheight: 16 };
  const cells = (name: string) => ({
    type: 'tilelayer',
    name,
    width,
    height,
    data: listOf(width * height, () => randomInt(65)),
  });
  const objects = listOf(20 * scale, (n) => ({
    id: n + 1,
    name: `thing${n}`,
    x: randomInt(width) * 16,
    y: randomInt(1, height) * 16,
    width: 16,
    height: 16,
    gid: n % 2 ? 1 + (n % 8) : undefined,
  }));
  const sheet = { image: 'tiles.png', imagewidth: 128, imageheight: 128, columns: 8, tilecount: 64 };
  const map = {
    type: 'map',
    orientation: 'orthogonal',
    width,
    height,
    ...tile,
    tilesets: [{ firstgid: 1, name: 'tiles', ...tile, ...sheet }],
    layers: [cells('ground'), cells('plants'), { type: 'objectgroup', name: 'things', objects }],
  };
  return { 'map.tmj': JSON.stringify(map), 'tiles.png': picture(128, 128) };
}

/** A Rea story of 30 scenes in a row, each with a choice, for each step of `scale`. */
export function sampleStory(scale: number): Files {
  const scene = (n: number) => `## Day ${n}

The road goes on for ${randomInt(1000)} paces. You have {story.water} skins of water.

* [Drink]
  {set story.water = story.water - 1}
* [Look for a well]
  {set story.water = story.water + 1}
-
`;
  return { 'story.rea': `{set story.water = 3}\n\n${listOf(30 * scale, scene).join('\n')}\nThe end.\n` };
}
