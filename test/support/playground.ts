import { fileURLToPath } from 'node:url';
import test, { type ExecutionContext } from 'ava';
import {
  BACK_ENDS,
  boot,
  type BootOptions,
  type RunningGame,
  testOn,
  toRgb565,
} from '../../tools/testing/index.ts';
import { buildProject } from '../../tools/build/build.ts';
import type { Build } from '../../tools/bundle/assemble.ts';
import { makePack } from '../../tools/uf2/pack.ts';

export type Files = Record<string, string | Uint8Array | object>;

const FOLDER = fileURLToPath(new URL('playground', import.meta.url));

const INKS = new Map([
  [0, '.'],
  [toRgb565(255, 0, 0), 'r'],
  [toRgb565(0, 255, 0), 'g'],
  [toRgb565(0, 0, 255), 'b'],
  [toRgb565(255, 255, 255), 'w'],
  [toRgb565(255, 0, 255), 'm'],
]);

/** Files as bytes. A plain object is written as JSON. */
export function bytesOf(files: Files): Record<string, Uint8Array> {
  const encode = (content: Files[string]) =>
    content instanceof Uint8Array
      ? content
      : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [name, encode(content)]));
}

/** The playground, or the stock player, with exactly these files in its pack: the tools check none of them. */
export async function buildWith(files: Files, stock = false): Promise<Build> {
  const pack = makePack(new Map(Object.entries(bytesOf(files))));
  return { ...(await buildProject(FOLDER, { stock })), pack: pack.bytes, packHash: pack.hash };
}

/** Boots the playground. */
export async function playground(files: Files = {}, options: BootOptions = {}): Promise<RunningGame> {
  return boot(await buildWith(files), options);
}

/** Boots a playground that has only maps, rectangles and saves, and so a large arena. */
export const roomyPlayground = (options: BootOptions = {}): Promise<RunningGame> =>
  boot(new URL('roomy-playground', import.meta.url), options);

/** Declares a test for each back end. */
export function testOnBoth(
  title: string,
  body: (t: ExecutionContext, on: 'sim' | 'emu') => Promise<void>,
): void {
  for (const on of BACK_ENDS) testOn(on, test)(title, (t) => body(t, on));
}

/** Ticks once, and gives a corner of the screen as letters for black, red, green, blue, white and magenta. */
export async function look(
  game: RunningGame,
  width: number,
  height: number,
  left = 0,
  top = 0,
): Promise<string[]> {
  await game.step();
  const screen = await game.screen();
  return Array.from({ length: height }, (_, y) => {
    const start = (top + y) * screen.width + left;
    return Array.from(screen.pixels.subarray(start, start + width), (pixel) => INKS.get(pixel) ?? '?').join(
      '',
    );
  });
}

/** A `.pal8` whose palette is black, red, green and blue, drawn with the digits of their indexes. */
export function pal8(rows: string[], { frames = 1, flags = 1 } = {}): Buffer {
  const header = Buffer.alloc(16);
  header.write('PAL8');
  header.set([1, flags], 4);
  [rows[0].length / frames, rows.length, frames, 4].forEach((value, i) =>
    header.writeUInt16LE(value, 6 + i * 2),
  );
  const palette = [0, 0, 0xf8, 0, 0x07, 0xe0, 0, 0x1f];
  return Buffer.concat([header, Buffer.from(palette), Buffer.from([...rows.join('')].map(Number))]);
}

/** Assets of one pixel: `r`, `g` and `b` are sprites, and `tiles` has the same as tiles 1 to 3. */
export const DOTS = {
  r: { type: 'rect', size: [1, 1], color: [255, 0, 0] },
  g: { type: 'rect', size: [1, 1], color: [0, 255, 0] },
  b: { type: 'rect', size: [1, 1], color: [0, 0, 255] },
  tiles: {
    type: 'tileset_color',
    tile: [1, 1],
    colors: { 1: [255, 0, 0], 2: [0, 255, 0], 3: [0, 0, 255] },
    legend: { r: 1, g: 2, b: 3 },
    props: { 1: { solid: true }, 2: { coin: true, solid: false } },
  },
};

/** A `game.json` with `DOTS` and these levels. */
export function project(...levels: object[]): object {
  return { format: 'picogame-project', version: 2, assets: DOTS, levels };
}
