// Conway's Life on a field with no edge: a Set of live cells, a Map of counts, and tuples.
type Cell = [x: number, y: number];

// prettier-ignore
const AROUND: Cell[] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
const ACORN = ['.#.....', '...#...', '##..###'];

const keyOf = (x: number, y: number): number => (y + 128) * 256 + x + 128;
const cellOf = (key: number): Cell => [(key % 256) - 128, Math.floor(key / 256) - 128];

function nextGeneration(alive: Set<number>): Set<number> {
  const neighbours = new Map<number, number>();
  for (const key of alive) {
    const [x, y] = cellOf(key);
    for (const [dx, dy] of AROUND) {
      const near = keyOf(x + dx, y + dy);
      neighbours.set(near, (neighbours.get(near) ?? 0) + 1);
    }
  }
  const next = new Set<number>();
  neighbours.forEach((count, key) => {
    if (count === 3 || (count === 2 && alive.has(key))) next.add(key);
  });
  return next;
}

export function work(): number {
  let alive = new Set<number>();
  ACORN.forEach((row, y) => [...row].forEach((char, x) => char === '#' && alive.add(keyOf(x, y))));
  for (let generation = 0; generation < 5; generation++) alive = nextGeneration(alive);
  return Array.from(alive).reduce((sum, key) => sum + key, alive.size);
}
