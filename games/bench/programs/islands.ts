// Finds the islands on a chart and measures their coasts: a flood fill with "x,y" keys in a Set, and a generator.
interface Point {
  x: number;
  y: number;
}

const CHART = [
  '..##......#...',
  '.####....###..',
  '..###.....#...',
  '...#...##.....',
  '......####..#.',
  '.##....##..###',
  '.###........#.',
  '..#...###.....',
];

const keyOf = ({ x, y }: Point): string => `${x},${y}`;
const isLand = ({ x, y }: Point): boolean => CHART[y]?.[x] === '#';

function pointOf(key: string): Point {
  const [x, y] = key.split(',').map(Number);
  return { x, y };
}

function* neighbours({ x, y }: Point): Generator<Point> {
  yield { x: x + 1, y };
  yield { x: x - 1, y };
  yield { x, y: y + 1 };
  yield { x, y: y - 1 };
}

function flood(start: Point): Set<string> {
  const island = new Set([keyOf(start)]);
  const stack = [start];
  while (stack.length) {
    for (const next of neighbours(stack.pop()!)) {
      if (!isLand(next) || island.has(keyOf(next))) continue;
      island.add(keyOf(next));
      stack.push(next);
    }
  }
  return island;
}

function coastOf(island: Set<string>): number {
  let length = 0;
  island.forEach((key) => {
    length += [...neighbours(pointOf(key))].filter((point) => !island.has(keyOf(point))).length;
  });
  return length;
}

export function work(): number {
  const islands: Set<string>[] = [];
  for (const [y, row] of CHART.entries()) {
    for (let x = 0; x < row.length; x++) {
      const point = { x, y };
      if (isLand(point) && !islands.some((island) => island.has(keyOf(point)))) islands.push(flood(point));
    }
  }
  return islands.length * 1000 + Math.max(...islands.map(coastOf));
}
