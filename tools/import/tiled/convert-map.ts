import { Fault } from '../../base/fault.ts';
import type { JsonObject } from '../../base/json-file.ts';
import { ArtBank, capacityFor, type ImportedAsset } from './art-bank.ts';
import { Drawings } from './drawings.ts';
import { gatherFlags } from './flag-map.ts';
import { framesOf, include, noEdges } from './grid.ts';
import type { Importing } from './importing.ts';
import { MAX_COORDINATE, MAX_SIDE_CELLS } from './limits.ts';
import type { TiledMap } from './read-map.ts';
import { spriteOf } from './sprites.ts';
import { forEachGid } from './tile-layer.ts';

/** A level as `game.json` has it, with tilemaps as grids, and the assets that it draws. */
export interface ImportedLevel {
  level: JsonObject & { layers: JsonObject[] };
  assets: ImportedAsset[];
}

/** Converts a map to the level `name`. Its assets get ids that start with `assetPrefix` and are not among `takenIds`. */
export function convertMap(
  map: TiledMap,
  name: string,
  assetPrefix: string,
  takenIds: string[],
  importing: Importing,
): ImportedLevel {
  const [columns, rows] = map.size ?? cropToContent(map);
  const worldSize = [columns * map.tileWidth, rows * map.tileHeight];
  if (Math.max(columns, rows) > MAX_SIDE_CELLS || Math.max(...worldSize) > MAX_COORDINATE) {
    throw new Fault(
      `the map is ${columns}x${rows} cells, and a level has at most ${MAX_SIDE_CELLS} cells and ` +
        `${MAX_COORDINATE} pixels each way; split it into smaller maps`,
    );
  }
  const drawings = new Drawings(map, worldSize, importing);
  const bank = new ArtBank(assetPrefix, takenIds, importing);
  const layers = layersOf(drawings, bank, importing);
  const { zones, points } = drawings.places;
  const { title, ...otherProperties } = map.properties;
  for (const key of Object.keys(typeof title === 'string' ? otherProperties : map.properties)) {
    importing.warn(`map property "${key}"`, "of the map's properties only title is kept; put it on a point");
  }
  const level = {
    name,
    ...(typeof title === 'string' && { title }),
    ...(map.background && { background: map.background.slice(0, 3) }),
    worldSize,
    layers,
    ...(zones.length > 0 && { zones }),
    ...(points.length > 0 && { points }),
  };
  return { level, assets: bank.finish() };
}

/** Moves an infinite map so that its tiles and objects start at 0, 0, and gives their size in cells. */
function cropToContent({ layers, tileWidth, tileHeight }: TiledMap): number[] {
  const edges = noEdges();
  for (const layer of layers) {
    const cover = (x: number, y: number, width: number, height: number) =>
      include(edges, layer.offsetX + x, layer.offsetY + y, width, height);
    forEachGid(layer, (_gid, column, row) =>
      cover(column * tileWidth, row * tileHeight, tileWidth, tileHeight),
    );
    for (const { x, y, width, height, tile } of layer.objects ?? []) {
      const [across, down] = tile?.tileset.anchor ?? [0, 0];
      cover(x - across * width, y - down * height, width, height);
    }
    const { image } = layer;
    if (image && !image.repeatsX && !image.repeatsY) cover(0, 0, image.picture.width, image.picture.height);
  }
  if (edges[0] === Infinity) return [1, 1];
  const [column, row] = [Math.floor(edges[0] / tileWidth), Math.floor(edges[1] / tileHeight)];
  for (const layer of layers) {
    layer.offsetX -= column * tileWidth;
    layer.offsetY -= row * tileHeight;
  }
  return [Math.ceil(edges[2] / tileWidth) - column || 1, Math.ceil(edges[3] / tileHeight) - row || 1];
}

function layersOf(
  { items, flagSources, names, world }: Drawings,
  bank: ArtBank,
  importing: Importing,
): JsonObject[] {
  const grids = items.flatMap((item) => ('grid' in item ? item.grid : []));
  const isFirstTilemap = ({ grid }: (typeof flagSources)[number]) =>
    grid === grids[0] && framesOf(grid).length < capacityFor(grid.cellWidth, grid.cellHeight);
  const flagMap = flagSources.every(isFirstTilemap)
    ? undefined
    : gatherFlags(flagSources, grids, world, importing);
  const named = (layers: JsonObject[], name?: string) =>
    layers.map((layer) => ({ ...layer, ...(name && { name: names.claim(name) }) }));

  const layers = items.flatMap<JsonObject>((item) =>
    'grid' in item ? named(bank.tilemapsOf(item.grid, item.artName), item.name) : spriteOf(item, bank),
  );
  if (flagMap) {
    const flagLayers = named(bank.tilemapsOf(flagMap.grid, 'flags', flagMap.tileZero), 'flags');
    if (flagLayers.length > 1) {
      throw new Fault('its flags and coins make more than 255 different tiles; use fewer kinds of them');
    }
    const firstTilemap = layers.findIndex(({ kind }) => kind === 'tilemap');
    layers.splice(Math.max(0, firstTilemap), 0, ...flagLayers);
  }
  return layers;
}
