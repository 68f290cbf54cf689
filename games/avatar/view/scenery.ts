import { readText, type Scene, Sprite, Tilemap, tilemapFromRows } from 'picogame-ts';
import { Cell } from '../core/map.ts';
import { Arena } from '../core/rules.ts';
import { art, Colors } from './art.ts';

/** The character of `ground.txt` for each frame of `ground.png`. */
const GROUND = ".,*'oO#%1^2<>3v4";

/** The frames of `walls.png`. A wall's frame is 1 more if its start is open, and 2 more if its end is. */
const enum WallFrame {
  Shadow = 1,
  Vertical = 2,
  Horizontal = 6,
}

/** Paints the ground, which is only a picture, and the walls of a map over it. */
export function paintScenery(scene: Scene, rows: string[]): void {
  // Plain grass is a clear tile, through which the background shows.
  scene.background = Colors.Grass;
  const legend: Record<string, number> = {};
  GROUND.split('').forEach((character, frame) => (legend[character] = frame));
  tilemapFromRows(scene, art.ground, readText('ground.txt').trim().split('\n'), legend);
  new Sprite(scene, art.emblem, { x: Arena.Width / 2, y: Arena.Height / 2, anchor: [0.5, 0.5] });

  const walls = new Tilemap(scene, art.walls, Arena.Columns, Arena.Rows);
  rows.forEach((cells, row) => {
    const above = rows[row - 1] || '';
    const below = rows[row + 1] || '';
    for (let column = 0; column < Arena.Columns; column++) {
      const cell = cells[column];
      if (cell === Cell.Floor) continue;
      const vertical = cell === Cell.VerticalWall;
      const start = vertical ? above[column] : cells[column - 1];
      const end = vertical ? below[column] : cells[column + 1];
      const first = vertical ? WallFrame.Vertical : WallFrame.Horizontal;
      walls.set(column, row, first + (isOpen(start) ? 1 : 0) + (isOpen(end) ? 2 : 0));
      if (isOpen(below[column])) walls.set(column, row + 1, WallFrame.Shadow);
    }
  });
}

function isOpen(cell: string | undefined): boolean {
  return !cell || cell === Cell.Floor;
}
