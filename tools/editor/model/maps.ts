// A tile map's cells. An edit rewrites only the characters that it changes, so the rest of the text stays.
import { gridsToRows } from '../../project/format/legends.ts';
import type { Stamp } from './stamp.ts';
import { arrange, getAt, notesOf, pathsLike, renameAt, setAt, updateAt } from './tree.ts';
import {
  type Box,
  isObject,
  type JsonObject,
  listOf,
  numberOf,
  objectOf,
  overlap,
  type Pair,
  type Path,
  stringsOf,
  textOf,
} from './values.ts';

/** A map's cells, row by row. A row that an edit leaves alone is the same object afterwards. */
export interface Cells {
  columns: number;
  rows: Uint16Array[];
}

const rowsKey = (layer: JsonObject) => (layer.grid ? 'grid' : 'rows');
const itemsOf = (row: unknown): unknown[] => (typeof row === 'string' ? [...row] : [...listOf(row)]);

/** Where the legend that a map is read by is. */
export function legendPath(root: JsonObject, path: Path): Path {
  const layer = objectOf(getAt(root, path));
  return layer.legend ? [...path, 'legend'] : ['assets', textOf(layer.asset), 'legend'];
}

/** Decoded rows, for each legend. */
const decoded = new WeakMap<object, Map<unknown, Uint16Array>>();
const MAX_DECODED_ROWS = 8192;

/** The cells of the map at `path`. As on the board, the first row sets the width and what is unknown is tile 0. */
export function cellsOf(root: JsonObject, path: Path): Cells {
  const layer = objectOf(getAt(root, path));
  const legend = objectOf(getAt(root, legendPath(root, path)));
  const rows = listOf(layer[rowsKey(layer)]);
  const columns = itemsOf(rows[0]).length;
  let known = decoded.get(legend);
  if (!known || known.size > MAX_DECODED_ROWS) decoded.set(legend, (known = new Map()));
  const decodeRow = (row: unknown): Uint16Array => {
    if (known.get(row)?.length === columns) return known.get(row)!;
    const cells = new Uint16Array(columns);
    itemsOf(row).forEach((item, x) => (cells[x] = numberOf(typeof item === 'string' ? legend[item] : item)));
    known.set(row, cells);
    return cells;
  };
  return { columns, rows: rows.map(decodeRow) };
}

/** The part of a box of cells that is in the map, if any is. */
export function inMap(root: JsonObject, path: Path, cells: Box): Box | undefined {
  const { columns, rows } = cellsOf(root, path);
  return overlap(cells, { x: 0, y: 0, width: columns, height: rows.length });
}

/** The tiles in a box of cells that is in the map. */
export function blockOf(root: JsonObject, path: Path, { x, y, width, height }: Box): Stamp {
  return cellsOf(root, path)
    .rows.slice(y, y + height)
    .map((row) => [...row.subarray(x, x + width)]);
}

/** The first character for each cell. */
function charactersOf(legend: JsonObject): Map<unknown, string> {
  const characters = new Map<unknown, string>('.' in legend ? [] : [[0, '.']]);
  for (const key of Object.keys(legend).reverse())
    if ([...key].length === 1) characters.set(legend[key], key);
  return characters;
}

/** Gives each of `cells` a character, as `fmt` would. If there are too few, the map becomes a grid. */
function admit(root: JsonObject, path: Path, cells: Set<number>): JsonObject {
  const layer = objectOf(getAt(root, path));
  const place = legendPath(root, path);
  const legend = objectOf(getAt(root, place));
  const characters = charactersOf(legend);
  if (layer.grid || [...cells].every((cell) => characters.has(cell))) return root;

  // Its fellow maps go along, since a character that one of them uses by mistake must not gain a meaning.
  const fellows = pathsLike(root, ['levels', '*', 'layers', '*']).filter(
    (other) => `${legendPath(root, other)}` === `${place}`,
  );
  const grown = Object.assign(Object.create(null), legend);
  const trial: JsonObject = { grid: [[...cells]] };
  const layers = [trial, ...fellows.map((other) => ({ rows: getAt(root, [...other, 'rows']) }))];
  for (const map of layers) Object.assign(map, { kind: 'tilemap', asset: 'tiles' });
  gridsToRows({ assets: { tiles: { legend: grown } }, levels: [{ layers }] }, new Map());
  if (trial.rows && isObject(getAt(root, place.slice(0, -1)))) {
    return Object.keys(grown).reduce((tree, key) => setAt(tree, [...place, key], grown[key]), root);
  }
  const grid = cellsOf(root, path).rows.map((row) => [...row]);
  return setAt(renameAt(root, [...path, 'rows'], 'grid'), [...path, 'grid'], grid);
}

/** Sets each of `places` that is in the map to the cell that `cellAt` gives. */
export function paint(
  root: JsonObject,
  path: Path,
  places: Pair[],
  cellAt: (x: number, y: number) => number,
): JsonObject {
  const { columns, rows } = cellsOf(root, path);
  const changes = places.filter(([x, y]) => x >= 0 && x < columns && rows[y] && rows[y][x] !== cellAt(x, y));
  if (changes.length === 0) return root;
  const wanted = new Set(changes.map(([x, y]) => cellAt(x, y)));
  const listPath = (tree: JsonObject) => [...path, rowsKey(objectOf(getAt(tree, path)))];
  const isUneven = changes.some(([x, y]) => x >= (listOf(getAt(root, listPath(root)))[y] as string)?.length);
  root = admit(root, path, isUneven ? wanted.add(0) : wanted);
  const characters = charactersOf(objectOf(getAt(root, legendPath(root, path))));
  const texts = [...listOf(getAt(root, listPath(root)))];
  // A grid's row may be a string too, and then stays one only while it has the characters.
  const isText = (y: number) =>
    typeof texts[y] === 'string' && [...wanted].every((cell) => characters.has(cell));
  const open = new Map<number, { items: unknown[]; write: (cell: number) => unknown }>();
  for (const [x, y] of changes) {
    if (!open.has(y)) {
      open.set(
        y,
        isText(y)
          ? { items: itemsOf(texts[y]), write: (cell) => characters.get(cell) }
          : { items: [...rows[y]], write: Number },
      );
    }
    const { items, write } = open.get(y)!;
    while (items.length < x) items.push(write(0));
    items[x] = write(cellAt(x, y));
  }
  for (const [y, { items }] of open) texts[y] = isText(y) ? items.join('') : items;
  return setAt(root, listPath(root), texts);
}

/** Gives a map another size, with its old top left cell at `offset`. What is new is tile 0. */
export function resizeMap(
  root: JsonObject,
  path: Path,
  [columns, height]: Pair,
  [left, top]: Pair = [0, 0],
): JsonObject {
  root = admit(root, path, new Set([0]));
  const layer = objectOf(getAt(root, path));
  const place = [...path, rowsKey(layer)];
  const blank = charactersOf(objectOf(getAt(root, legendPath(root, path)))).get(0);
  const fit = (row: unknown): unknown => {
    const old = itemsOf(row);
    const isText = typeof row === 'string';
    const items = Array.from({ length: columns }, (_, x) => old[x - left] ?? (isText ? blank : 0));
    return isText ? items.join('') : items;
  };
  root = arrange(root, place, (old) =>
    Array.from({ length: height }, (_, y) => old[y - top] ?? [layer.grid ? [] : '']),
  );
  return pathsLike(root, [...place, '*']).reduce((tree, row) => updateAt(tree, row, fit), root);
}

/**
 * Makes a map's characters mean what they do in `legend`. If its asset reads them otherwise the map gets a legend of
 * its own, which it loses again once the two agree. So neither the rows nor the asset change.
 */
export function keepMeaning(root: JsonObject, path: Path, legend: JsonObject): JsonObject {
  const layer = objectOf(getAt(root, path));
  const shared = objectOf(getAt(root, ['assets', textOf(layer.asset), 'legend']));
  const used = new Set(stringsOf(layer[rowsKey(layer)]).join(''));
  const meaning = (source: JsonObject, key: string) => source[key] ?? ('. '.includes(key) ? 0 : undefined);
  if ([...used].every((key) => meaning(shared, key) === meaning(legend, key)))
    return notesOf.has(objectOf(layer.legend)) ? root : setAt(root, [...path, 'legend'], undefined);
  if (layer.legend) return root;
  const entries = Object.entries(legend).filter(([key]) => used.has(key));
  return setAt(root, [...path, 'legend'], Object.setPrototypeOf(Object.fromEntries(entries), null));
}

/** Draws a map with another asset. Each cell keeps its number. */
export const changeTileset = (root: JsonObject, path: Path, asset: string): JsonObject =>
  keepMeaning(setAt(root, [...path, 'asset'], asset), path, objectOf(getAt(root, legendPath(root, path))));
