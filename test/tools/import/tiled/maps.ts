import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import type { Picture } from '../../../../host-sim/hardware/picture.ts';
import { boot } from '../../../../tools/testing/index.ts';
import { buildProject } from '../../../../tools/build/build.ts';
import type { Build } from '../../../../tools/bundle/assemble.ts';
import { checkProject } from '../../../../tools/check/check.ts';
import { readProject } from '../../../../tools/project/read/project.ts';
import { importMap, type ImportOptions } from '../../../../tools/project/write/import-map.ts';
import { pngOf, tempFolder } from '../../../support/setup.ts';

/** Four tiles of 2x2: red, green, blue, and one that shows how it is turned. */
export const TILES_PNG = pngOf('rrggbbrg', 'rrggbbb.');

/** A tileset of `TILES_PNG`, which starts at gid 1. */
export const tileset = (inside = '', attributes = '') =>
  `<tileset firstgid="1" name="tiles" tilewidth="2" tileheight="2" ${attributes}><image source="tiles.png"/>${inside}</tileset>`;

/** A tile layer of 3x2 cells. */
export const layer = (csv: string, attributes = 'name="ground"', inside = '') =>
  `<layer width="3" height="2" ${attributes}>${inside}<data encoding="csv">${csv}</data></layer>`;

/** A map of 3x2 cells of 2x2 pixels. */
export const tmx = (inside: string, attributes = '') =>
  `<map orientation="orthogonal" width="3" height="2" tilewidth="2" tileheight="2" ${attributes}>${inside}</map>`;

/** Bool properties that are on. */
export const flags = (...names: string[]) =>
  `<properties>${names.map((name) => `<property name="${name}" type="bool" value="true"/>`).join('')}</properties>`;

/** Imports a map into a new project, unless `options` names another place. */
export function importFile(t: ExecutionContext, mapPath: string, options: Partial<ImportOptions> = {}) {
  const folder = options.path ?? join(tempFolder(t), 'out');
  const result = importMap(mapPath, { ...options, path: folder });
  const text = readFileSync(result.jsonPath, 'utf8');
  const game = JSON.parse(text.replace(/\s\/\/.*/g, ''));
  const level = game.levels.find(({ name }: { name: string }) => name === result.level);
  return {
    ...result,
    folder,
    text,
    game,
    level,
    said: result.warnings.map(({ message }) => message).join('\n'),
  };
}

/** The folder of each project's `cave.tmx`. */
const mapFolders = new Map<string | undefined, string>();

/** Saves a map as `cave.tmx`, beside `tiles.png` and `files`, and imports it. A project's map is saved over its last. */
export function importText(
  t: ExecutionContext,
  map: string | Uint8Array | object,
  files = {},
  options: Partial<ImportOptions> = {},
) {
  const fresh = tempFolder(t, { 'cave.tmx': map, 'tiles.png': TILES_PNG, ...files });
  const source = mapFolders.get(options.path) ?? fresh;
  if (source !== fresh) cpSync(fresh, source, { recursive: true });
  const imported = importFile(t, join(source, 'cave.tmx'), options);
  mapFolders.set(imported.folder, source);
  return imported;
}

let stockBuild: Promise<Build> | undefined;

/** Boots a project that passes `check` under the stock player, which is built once and given the project's files. */
export async function bootImported(t: ExecutionContext, folder: string) {
  t.deepEqual((await checkProject(folder)).errors, []);
  stockBuild ??= buildProject(folder);
  return boot(await stockBuild, { files: Object.fromEntries(readProject(folder).files) });
}

const LETTERS = new Map([
  [0, '.'],
  [0xf800, 'r'],
  [0x07e0, 'g'],
  [0x001f, 'b'],
]);

/** A picture's top left corner as rows of the letters of `pngOf`, with `.` for black and `?` for any other colour. */
export function corner({ width, pixels }: Picture, columns = 6, rows = 4): string {
  const line = (y: number) =>
    [...pixels.subarray(y * width, y * width + columns)].map((colour) => LETTERS.get(colour) ?? '?');
  return Array.from({ length: rows }, (_, y) => line(y).join('')).join(' ');
}

/** The rows of a level's first tilemap, each cell as its tile's flags. */
export function flagRows({ game, level }: ReturnType<typeof importFile>): string[][] {
  const { asset, rows } = level.layers.find(({ kind }: { kind: string }) => kind === 'tilemap');
  const { legend, props = {} } = game.assets[asset];
  return rows.map((row: string) =>
    [...row].map((letter) => Object.keys(props[legend[letter] & 0xff] ?? {}).join()),
  );
}
