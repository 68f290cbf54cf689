import { type Dungeon, keyOf, type Point } from './dungeon.ts';

const RADIUS = 6;

/** The cells that can be seen from `eye`, found by a ray to each cell on the edge of a square round it. */
export function fieldOfView(dungeon: Dungeon, eye: Point): Set<number> {
  const seen = new Set([keyOf(eye)]);
  const cast = (dx: number, dy: number): void => {
    for (let step = 1; step <= RADIUS; step++) {
      const cell = {
        x: eye.x + Math.round((dx * step) / RADIUS),
        y: eye.y + Math.round((dy * step) / RADIUS),
      };
      if ((cell.x - eye.x) ** 2 + (cell.y - eye.y) ** 2 > RADIUS * RADIUS) return;
      seen.add(keyOf(cell));
      if (!dungeon.isFloor(cell)) return;
    }
  };
  for (let along = -RADIUS; along < RADIUS; along++) {
    cast(along, -RADIUS);
    cast(RADIUS, along);
    cast(-along, RADIUS);
    cast(-RADIUS, -along);
  }
  return seen;
}
