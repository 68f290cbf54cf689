import { Dice } from '../dice.ts';

export const COLUMNS = 10;
export const ROWS = 20;

/** Rows of colours, where 0 is empty. */
export type Grid = number[][];

/** A shape, and the place of its top left corner in the well. */
export interface Piece {
  shape: Grid;
  x: number;
  y: number;
}

const SHAPES: Grid[] = [
  '.... #### .... ....',
  '## ##',
  '.#. ### ...',
  '.## ##. ...',
  '##. .## ...',
  '#.. ### ...',
  '..# ### ...',
].map((picture, index) =>
  picture.split(' ').map((row) => [...row].map((char) => (char === '#' ? index + 1 : 0))),
);
const KICKS = [0, -1, 1, -2, 2];
const POINTS = [0, 100, 300, 500, 800];

const emptyRow = (): number[] => new Array<number>(COLUMNS).fill(0);

/** The filled cells of a piece, in the well's coordinates. */
export function cellsOf({ shape, x, y }: Piece): { x: number; y: number; color: number }[] {
  const cells: { x: number; y: number; color: number }[] = [];
  shape.forEach((colors, row) =>
    colors.forEach((color, column) => {
      if (color) cells.push({ x: x + column, y: y + row, color });
    }),
  );
  return cells;
}

/** One game, from an empty well to a full one. */
export class Well {
  grid: Grid = Array.from({ length: ROWS }, emptyRow);
  score = 0;
  lines = 0;
  readonly queue: Grid[] = [];
  private readonly dice = new Dice(5);
  piece = this.nextPiece();

  get level(): number {
    return 1 + Math.floor(this.lines / 4);
  }

  get isOver(): boolean {
    return !this.fits(this.piece);
  }

  /** Where the piece would land. */
  get ghost(): Piece {
    let ghost = this.piece;
    while (this.fits({ ...ghost, y: ghost.y + 1 })) ghost = { ...ghost, y: ghost.y + 1 };
    return ghost;
  }

  shift(dx: number): void {
    this.tryPiece({ ...this.piece, x: this.piece.x + dx });
  }

  rotate(): void {
    const { shape, x, y } = this.piece;
    const turned = shape.map((_, column) => shape.map((row) => row[column]).reverse());
    KICKS.some((kick) => this.tryPiece({ shape: turned, x: x + kick, y }));
  }

  fall(): void {
    if (!this.tryPiece({ ...this.piece, y: this.piece.y + 1 })) this.lock();
  }

  drop(): void {
    const { ghost } = this;
    this.score += 2 * (ghost.y - this.piece.y);
    this.piece = ghost;
    this.lock();
  }

  private fits(piece: Piece): boolean {
    return cellsOf(piece).every(({ x, y }) => this.grid[y]?.[x] === 0);
  }

  private tryPiece(piece: Piece): boolean {
    if (!this.fits(piece)) return false;
    this.piece = piece;
    return true;
  }

  private lock(): void {
    for (const { x, y, color } of cellsOf(this.piece)) this.grid[y][x] = color;
    const kept = this.grid.filter((row) => row.includes(0));
    const cleared = ROWS - kept.length;
    this.grid = [...Array.from({ length: cleared }, emptyRow), ...kept];
    this.score += POINTS[cleared] * this.level;
    this.lines += cleared;
    this.piece = this.nextPiece();
  }

  /** Shapes come in shuffled bags of all seven. */
  private nextPiece(): Piece {
    if (this.queue.length < 2) {
      const bag = [...SHAPES];
      while (bag.length > 0) this.queue.push(...bag.splice(this.dice.below(bag.length), 1));
    }
    return { shape: this.queue.shift()!, x: 3, y: 0 };
  }
}
