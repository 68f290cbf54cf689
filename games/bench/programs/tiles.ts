// Plays the sliding game 2048 greedily: nested arrays that are turned and copied with map, filter and splice.
import { Dice } from '../dice.ts';

type Grid = number[][];

const SIZE = 4;

const turned = (grid: Grid): Grid => grid.map((_, x) => grid.map((row) => row[x]).reverse());

function slideLeft(grid: Grid): { grid: Grid; points: number } {
  let points = 0;
  const slid = grid.map((row) => {
    const tiles = row.filter((tile) => tile !== 0);
    for (let i = 0; i < tiles.length - 1; i++) {
      if (tiles[i] !== tiles[i + 1]) continue;
      tiles.splice(i, 2, tiles[i] * 2);
      points += tiles[i];
    }
    return tiles.concat(new Array<number>(SIZE - tiles.length).fill(0));
  });
  return { grid: slid, points };
}

function addTile(grid: Grid, dice: Dice): void {
  const gaps: { x: number; y: number }[] = [];
  for (const [y, row] of grid.entries()) {
    row.forEach((tile, x) => {
      if (tile === 0) gaps.push({ x, y });
    });
  }
  const { x, y } = gaps[dice.below(gaps.length)];
  grid[y][x] = dice.next() < 0.9 ? 2 : 4;
}

export function work(): number {
  const dice = new Dice(2048);
  let grid: Grid = Array.from({ length: SIZE }, () => [2, 0, 4, 0]);
  let score = 0;
  for (let move = 0; move < 10; move++) {
    addTile(grid, dice);
    let best = slideLeft(grid);
    for (let turn = 1; turn < 4; turn++) {
      grid = turned(grid);
      const tried = slideLeft(grid);
      if (tried.points > best.points) best = tried;
    }
    grid = best.grid;
    score += best.points;
  }
  return score * 1000 + Math.max(...grid.map((row) => Math.max(...row)));
}
