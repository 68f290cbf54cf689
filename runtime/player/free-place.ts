import type { Tilemap } from '../scene/tilemap.ts';

/** The finest step of a position. A box ends this far short of its width and height. */
const STEP = 1 / 256;

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

type Area = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** Whether a box covers any part of a solid tile. */
export function isInWall(map: Tilemap, { x, y, width, height }: Box): boolean {
  const left = map.columnAt(x);
  const right = map.columnAt(x + width - STEP);
  for (let row = map.rowAt(y), bottom = map.rowAt(y + height - STEP); row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const isOnMap = column >= 0 && column < map.columns && row >= 0 && row < map.rows;
      if (isOnMap && map.has(column, row, 'solid')) return true;
    }
  }
  return false;
}

/**
 * The nearest place at which a box covers no solid tile and lies wholly within `area`. Of two that are as near,
 * it is the higher, and then the one on the left.
 */
export function nearestFreePlace(map: Tilemap, box: Box, area: Area): Box | undefined {
  const { x: fromX, y: fromY, width, height } = box;
  const { width: cellWidth, height: cellHeight } = map.tileset;
  const middleColumn = map.columnAt(fromX);
  const middleRow = map.rowAt(fromY);
  let best: Box | undefined;
  let bestDistance = Infinity;

  // On each axis the nearest place is level with the box, or has one of its edges on that of a free cell.
  const tryCell = (column: number, row: number): void => {
    if (column < -1 || column > map.columns || row < -1 || row > map.rows) return;
    const left = Math.floor(map.x) + column * cellWidth;
    const top = Math.floor(map.y) + row * cellHeight;
    if (isInWall(map, { x: left, y: top, width: 1, height: 1 })) return;
    for (const y of [fromY, top, top + cellHeight - height]) {
      for (const x of [fromX, left, left + cellWidth - width]) {
        const distance = Math.sqrt((x - fromX) * (x - fromX) + (y - fromY) * (y - fromY));
        const isBetter =
          distance < bestDistance || (distance === bestDistance && (y - best!.y || x - best!.x) < 0);
        const isInArea =
          x >= area.left && y >= area.top && x + width <= area.right && y + height <= area.bottom;
        if (!isBetter || !isInArea || isInWall(map, { x, y, width, height })) continue;
        best = { x, y, width, height };
        bestDistance = distance;
      }
    }
  };

  const lastRing = Math.max(
    middleColumn + 1,
    map.columns - middleColumn,
    middleRow + 1,
    map.rows - middleRow,
  );
  for (let ring = 0; ring <= lastRing; ring++) {
    // The least that the box must move to cover a cell of this ring.
    if (Math.min((ring - 1) * cellWidth - width, (ring - 1) * cellHeight - height) > bestDistance) break;
    for (let down = -ring; down <= ring; down++) {
      const step = Math.abs(down) === ring ? 1 : 2 * ring;
      for (let across = -ring; across <= ring; across += step)
        tryCell(middleColumn + across, middleRow + down);
    }
  }
  return best;
}
