import { sha256 } from '../../base/sha256.ts';
import { digestOf } from './pictures.ts';
import type { TiledMap } from './read-map.ts';
import { forEachGid } from './tile-layer.ts';

const DIGEST_LENGTH = 12;
/** This many tiles are enough to tell one tileset from another. */
const MOST_TILES = 256;

/** Short text that stands for what a map holds, whatever its folder, its file form and its encoding. */
export function digestOfMap(map: TiledMap): string {
  const gids = new Set<number>();
  for (const layer of map.layers) forEachGid(layer, (gid) => gids.size < MOST_TILES && gids.add(gid));
  const content = map.layers.map(({ name, offsetX, offsetY, chunks, objects, image }) => [
    [name, offsetX, offsetY, image && digestOf(image.picture)],
    chunks?.map((chunk) => [
      chunk.column,
      chunk.row,
      chunk.columns,
      sha256(new Uint8Array(chunk.gids.buffer)),
    ]),
    objects?.map(({ name, x, y, width, height, tile, properties }) => [
      [name, x, y, width, height, tile && digestOf(tile.picture)],
      Object.entries(properties).sort(([a], [b]) => (a < b ? -1 : 1)),
    ]),
  ]);
  const tiles = [...gids].map(map.tileOf).map((tile) => tile && digestOf(tile.picture));
  return sha256(JSON.stringify([map.size, content, tiles])).slice(0, DIGEST_LENGTH);
}
