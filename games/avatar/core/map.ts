import { Arena } from './rules.ts';

/** The numbers of `map.txt`, as the characters of a map's rows. */
export const enum Cell {
  Floor = '0',
  VerticalWall = '1',
  HorizontalWall = '2',
}

const CELLS: string[] = [Cell.Floor, Cell.VerticalWall, Cell.HorizontalWall];

/** An arena, as read from `map.txt`. */
export interface ArenaMap {
  /** A character for each tile. */
  rows: string[];
  /** The tiles of the largest open area, each as `row * 30 + column`. Nothing starts where it could not be reached. */
  floor: number[];
}

/** The hero's tile and its neighbours, where no enemy starts. */
const HERO_TILES = 9;

/** Reads the text of `map.txt`. If it will not do for so many enemies, the error names the line. */
export function parseMap(text: string, enemies: number): ArenaMap {
  const rows: string[] = [];
  const lineOfRow: number[] = [];
  const fail = (line: number, problem: string): never => {
    throw Error(`map.txt, line ${line}: ${problem}`);
  };

  text.split('\n').forEach((content, index) => {
    const numbers = content.split('\t').join(' ').trim().split(' ').filter(Boolean);
    if (!numbers.length) return;
    const line = index + 1;
    if (rows.length === Arena.Rows) fail(line, `there must be only ${Arena.Rows} rows.`);
    const stranger = numbers.find((number) => !CELLS.includes(number));
    if (stranger) fail(line, `"${stranger.slice(0, 12)}" is not a tile. Use 0, 1 or 2, with spaces between.`);
    if (numbers.length !== Arena.Columns) {
      fail(line, `a row must have ${Arena.Columns} numbers, not ${numbers.length}.`);
    }
    rows.push(numbers.join(''));
    lineOfRow.push(line);
  });
  if (rows.length < Arena.Rows) {
    fail(lineOfRow[rows.length - 1] || 1, `there must be ${Arena.Rows} rows, not ${rows.length}.`);
  }

  const map = mapOf(rows);
  const needed = enemies + HERO_TILES;
  if (map.floor.length < needed) {
    fail(
      lineOfRow[Math.floor((map.floor[0] || 0) / Arena.Columns)],
      `no room for the enemies. The largest open area has ${map.floor.length} tiles, and needs ${needed}.`,
    );
  }
  return map;
}

/** The map with these rows. */
export function mapOf(rows: string[]): ArenaMap {
  const cells = rows.join('').split('');
  let floor: number[] = [];
  for (let tile = 0; tile < cells.length; tile++) {
    if (cells[tile] !== Cell.Floor) continue;
    const area = takeArea(cells, tile);
    if (area.length > floor.length) floor = area;
  }
  return { rows, floor };
}

/** Lists the floor that can be walked to from `start`, and blanks it. */
function takeArea(cells: string[], start: number): number[] {
  const area: number[] = [];
  const take = (tile: number): void => {
    if (cells[tile] !== Cell.Floor) return;
    cells[tile] = '';
    area.push(tile);
  };
  take(start);
  // The loop also reaches the tiles that it adds.
  for (const tile of area) {
    const column = tile % Arena.Columns;
    if (column > 0) take(tile - 1);
    if (column < Arena.Columns - 1) take(tile + 1);
    take(tile - Arena.Columns);
    take(tile + Arena.Columns);
  }
  return area;
}

/** Where the middle of a tile of `floor` is, across. */
export function tileX(tile: number): number {
  return ((tile % Arena.Columns) + 0.5) * Arena.Tile;
}

/** The same, downward. */
export function tileY(tile: number): number {
  return (Math.floor(tile / Arena.Columns) + 0.5) * Arena.Tile;
}
