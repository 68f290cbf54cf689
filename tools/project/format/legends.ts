import type { JSONPath } from 'jsonc-parser';
import { isObject, type JsonObject, noteOf, type Notes } from '../../base/json-file.ts';

/** The characters that new cells get, in the order of picogame for CircuitPython. */
const ALPHABET = "#o=+*xXOABCDEFGHIJKLMNPQRSTUVWYZabcdefghijklmnpqrstuvwyz0123456789!$%&()<>?@[]^_{|}~;:,'`/";
const MAX_CELL = 2047;

/** A tilemap layer and the asset that it is painted with. */
interface Painted {
  layer: JsonObject;
  asset: JsonObject;
  path: JSONPath;
}

/** The objects in `value`, if it is a list. */
export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

function tilemapsOf({ levels, assets }: JsonObject): Painted[] {
  if (!Array.isArray(levels) || !isObject(assets)) return [];
  return levels.flatMap((level, levelIndex) =>
    (Array.isArray(level?.layers) ? (level.layers as unknown[]) : []).flatMap((layer, index) => {
      if (!isObject(layer) || layer.kind !== 'tilemap') return [];
      const asset =
        typeof layer.asset === 'string' && Object.hasOwn(assets, layer.asset) && assets[layer.asset];
      const isSound =
        isObject(asset) && [layer, asset].every(({ legend }) => legend == null || isObject(legend));
      return isSound ? [{ layer, asset, path: ['levels', levelIndex, 'layers', index] }] : [];
    }),
  );
}

/** The layer or the asset, whichever has the legend that the layer's rows are read by. */
const legendOwner = ({ layer, asset }: Painted): JsonObject => (layer.legend ? layer : asset);

const legendOf = (owner: JsonObject) => (owner.legend ??= Object.create(null)) as JsonObject;

/**
 * For each legend's owner, the characters that rows use and the legend lacks. They are tile 0, and would
 * silently become something else if the legend grew to include them.
 */
function straysOf(maps: Painted[]): (owner: JsonObject) => Set<string> {
  const strays = new Map<JsonObject, Set<string>>();
  const of = (owner: JsonObject) => strays.get(owner) ?? strays.set(owner, new Set()).get(owner)!;
  for (const map of maps) {
    const { rows } = map.layer;
    const owner = legendOwner(map);
    for (const character of new Set(
      Array.isArray(rows) ? rows.filter((row) => typeof row === 'string').join('') : '',
    )) {
      if (!Object.hasOwn(owner.legend ?? {}, character)) of(owner).add(character);
    }
  }
  return of;
}

/** Moves each layer's legend into its asset's. Gives the paths of those that stay, since a map would change. */
export function mergeLegends(root: JsonObject, notes: Notes): JSONPath[] {
  const maps = tilemapsOf(root);
  const strays = straysOf(maps);
  const kept: JSONPath[] = [];
  for (const { layer, asset, path } of maps.filter(({ layer }) => layer.legend)) {
    const own = layer.legend as JsonObject;
    const shared = legendOf(asset);
    const conflicts =
      Object.keys(own).some((key) =>
        key in shared ? shared[key] !== own[key] : own[key] && strays(asset).has(key),
      ) || [...strays(layer)].some((key) => shared[key]);
    if (conflicts) {
      kept.push([...path, 'legend']);
      continue;
    }
    for (const [key, note] of notes.get(own) ?? []) {
      if (typeof key !== 'string' || key in shared) continue;
      Object.assign(noteOf(notes, shared, key), note);
      notes.get(own)!.delete(key);
    }
    Object.assign(shared, own);
    for (const key of strays(layer)) strays(asset).add(key);
    delete layer.legend;
  }
  return kept;
}

function isGrid(value: unknown): value is number[][] {
  const isCell = (cell: number) => Number.isInteger(cell) && cell >= 0 && cell <= MAX_CELL;
  return Array.isArray(value) && value.every((row) => Array.isArray(row) && row.every(isCell));
}

/** Turns each `grid` into `rows`, and adds the characters that it needs. With too many kinds of cell it stays. */
export function gridsToRows(root: JsonObject, notes: Notes): void {
  const maps = tilemapsOf(root);
  if (!maps.some(({ layer }) => layer.grid)) return;
  const strays = straysOf(maps);
  for (const map of maps) {
    const { layer } = map;
    const { grid } = layer;
    if (!isGrid(grid)) continue;
    const owner = legendOwner(map);
    const legend = legendOf(owner);
    if (!('.' in legend)) legend['.'] = 0;
    const characters = new Map<unknown, string>();
    for (const key of Object.keys(legend).reverse())
      if ([...key].length === 1) characters.set(legend[key], key);

    const missing = [...new Set(grid.flat())].filter((cell) => !characters.has(cell)).sort((a, b) => a - b);
    const free = [...ALPHABET].filter((key) => !(key in legend) && !strays(owner).has(key));
    missing.slice(0, free.length).forEach((cell, index) => {
      legend[free[index]] = cell;
      characters.set(cell, free[index]);
    });
    if (missing.length > free.length) continue;

    const rows = grid.map((row) => row.map((cell) => characters.get(cell)).join(''));
    layer.rows = rows;
    delete layer.grid;
    if (notes.has(grid)) notes.set(rows, notes.get(grid)!);
    const note = notes.get(layer)?.get('grid');
    if (note && !notes.get(layer)!.has('rows')) notes.get(layer)!.set('rows', note);
  }
}
