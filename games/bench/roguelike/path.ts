import { distance, keyOf, type Point } from './dungeon.ts';

interface Visit {
  cell: Point;
  cost: number;
  estimate: number;
  previous?: Visit;
}

// prettier-ignore
const STEPS = [[1, 0], [-1, 0], [0, 1], [0, -1]];

/** The shortest way to `goal` by A*, without `start`. It is empty if there is none. */
export function findPath(start: Point, goal: Point, isOpen: (cell: Point) => boolean): Point[] {
  const frontier: Visit[] = [{ cell: start, cost: 0, estimate: 0 }];
  const costs = new Map([[keyOf(start), 0]]);
  while (frontier.length > 0) {
    const visit = frontier.sort((a, b) => a.estimate - b.estimate).shift()!;
    if (distance(visit.cell, goal) === 0) {
      const path: Point[] = [];
      for (let at = visit; at.previous; at = at.previous) path.unshift(at.cell);
      return path;
    }
    for (const [dx, dy] of STEPS) {
      const cell = { x: visit.cell.x + dx, y: visit.cell.y + dy };
      const cost = visit.cost + 1;
      if (!isOpen(cell) || cost >= (costs.get(keyOf(cell)) ?? Infinity)) continue;
      costs.set(keyOf(cell), cost);
      frontier.push({ cell, cost, estimate: cost + distance(cell, goal), previous: visit });
    }
  }
  return [];
}
