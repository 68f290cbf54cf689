import { Blocked } from '../core/kernel/layout.ts';
import type { Tilemap } from '../scene/tilemap.ts';
import type { Hero } from './hero.ts';

/** Told of a cell that the hero touches. One cell may come more than once in a tick. */
export type CellVisitor = (map: Tilemap, column: number, row: number) => void;

/**
 * Visits the cells of the primary map that a hero passed through since he was at a place, and the solid ones that
 * stopped him. No speed skips any. An eighth of his box on each side does not count, so a near miss is a miss.
 */
export function touchCells(hero: Hero, fromX: number, fromY: number, visit: CellVisitor): void {
  const { box, sprite } = hero;
  const { map } = hero.view;
  const { x, y, blocked } = sprite;
  const { min, max } = Math;
  const insetX = box[2] / 8;
  const insetY = box[3] / 8;
  // The kernel moves him across and then down. Legs 0 and 1 are those, and 2 and 3 the walls that ended them.
  for (let leg = 0; map && leg < 4; leg++) {
    const wall = leg > 1;
    const sides = blocked >> (leg & 1 ? 2 : 0);
    const push = sides & Blocked.Left ? -1 : sides & Blocked.Right ? 1 : 0;
    if (wall ? !push : leg && y === fromY) continue;
    const endX = leg === 2 ? x + push * (insetX + 1) : x;
    const endY = leg === 3 ? y + push * (insetY + 1) : leg & 1 ? y : fromY;
    const startX = leg ? endX : fromX;
    const startY = leg === 1 ? fromY : endY;
    const left = map.columnAt(min(startX, endX) + box[0] + insetX);
    const right = map.columnAt(max(startX, endX) + box[0] + box[2] - insetX);
    const bottom = map.rowAt(max(startY, endY) + box[1] + box[3] - insetY);
    for (let row = map.rowAt(min(startY, endY) + box[1] + insetY); row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (!wall || map.has(column, row, 'solid')) visit(map, column, row);
      }
    }
  }
}
