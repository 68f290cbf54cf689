import { Clue, Mine, type Tile, TileState } from './tile.ts';

/** How a game stands. Only one that is `PLAYING` takes moves. */
export const enum GameState {
  PLAYING,
  SOLVED,
  FAILED,
}

/** How a field behaves. */
export interface FieldOptions {
  /** Gives a whole number from `low` to `high`, both included. */
  randomInt: (low: number, high: number) => number;
  /** Moves mines away from the first tile opened and, if there is room, from its neighbours. */
  safeStart?: boolean;
  /** Leaves a zero's surroundings for `spread` to open, so that they can be shown as a wave. */
  gradual?: boolean;
}

/** The way to each neighbour: the four sides, and then the four corners. */
const AROUND = [
  { down: -1, right: 0 },
  { down: 0, right: 1 },
  { down: 1, right: 0 },
  { down: 0, right: -1 },
  { down: -1, right: -1 },
  { down: -1, right: 1 },
  { down: 1, right: 1 },
  { down: 1, right: -1 },
];

function requireCount(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw RangeError(`a field cannot have ${value} ${name}; use ${least} to ${most}`);
}

/** The minefield and all of its rules. Rows and columns count from 0. */
export class Field {
  state = GameState.PLAYING;
  openCount = 0;
  markCount = 0;
  /** Called for each tile that is opened, marked or unmarked. */
  onChange?: (tile: Tile) => void;

  /** By row, and then by column. */
  private readonly tiles: Tile[][];
  /** Open zeros whose surroundings are yet to open, the oldest first. */
  private readonly zeros: Tile[] = [];

  constructor(
    readonly rowCount: number,
    readonly columnCount: number,
    readonly mineCount: number,
    private readonly options: FieldOptions,
  ) {
    requireCount('rows', rowCount, 1, 100);
    requireCount('columns', columnCount, 1, 100);
    requireCount('mines', mineCount, 0, rowCount * columnCount - 1);
    this.tiles = Array.from({ length: rowCount }, (_, row) =>
      Array.from({ length: columnCount }, (_, column) => new Clue(row, column)),
    );
    this.layMines(mineCount, []);
  }

  /** The mine counter: mines less marks. Too many marks make it negative. */
  get minesLeft(): number {
    return this.state === GameState.SOLVED ? 0 : this.mineCount - this.markCount;
  }

  /** Whether there is a tile at a place. The other methods throw where there is none. */
  contains(row: number, column: number): boolean {
    return row >= 0 && row < this.rowCount && column >= 0 && column < this.columnCount;
  }

  /** The tile at a place, closed or not. A safe start may put another in its place. */
  getTile(row: number, column: number): Tile {
    const tile = this.tiles[row]?.[column];
    if (!tile) throw RangeError(`there is no tile at row ${row}, column ${column}`);
    return tile;
  }

  /** How many of a tile's neighbours are mines. */
  countAdjacentMines(row: number, column: number): number {
    return this.neighboursOf(this.getTile(row, column)).filter((near) => near instanceof Mine).length;
  }

  /** Opens a closed tile, and a zero's surroundings with it. It says whether it did. */
  openTile(row: number, column: number): boolean {
    const tile = this.getTile(row, column);
    if (this.state !== GameState.PLAYING || tile.state !== TileState.CLOSED) return false;
    if (this.options.safeStart && !this.openCount) this.clearStart(tile);
    this.open(this.getTile(row, column));
    if (!this.options.gradual) this.spread();
    return true;
  }

  /** Marks a closed tile, or unmarks a marked one. It says whether it did. */
  markTile(row: number, column: number): boolean {
    const tile = this.getTile(row, column);
    if (this.state !== GameState.PLAYING || tile.state === TileState.OPEN) return false;
    const wasMarked = tile.state === TileState.MARKED;
    tile.state = wasMarked ? TileState.CLOSED : TileState.MARKED;
    this.markCount += wasMarked ? -1 : 1;
    this.onChange?.(tile);
    return true;
  }

  /** Opens the closed neighbours of an open clue that has as many marks around it as its value. It says whether any opened. */
  chord(row: number, column: number): boolean {
    const tile = this.getTile(row, column);
    if (!(tile instanceof Clue) || tile.state !== TileState.OPEN) return false;
    const marks = this.neighboursOf(tile).filter(({ state }) => state === TileState.MARKED);
    if (marks.length !== tile.value) return false;
    const opened = this.openAround(tile);
    if (!this.options.gradual) this.spread();
    return opened > 0;
  }

  /** Opens the surroundings of waiting zeros, nearest first, until about `steps` tiles have been visited or opened. */
  spread(steps = Infinity): void {
    while (steps > 0 && this.zeros.length) steps -= 1 + this.openAround(this.zeros.shift()!);
  }

  private neighboursOf({ row, column }: Tile): Tile[] {
    return AROUND.map(({ down, right }) => this.tiles[row + down]?.[column + right]).filter(Boolean);
  }

  /** Puts mines on random tiles that have none and are not `spared`. */
  private layMines(count: number, spared: Tile[]): void {
    const { rowCount, columnCount } = this;
    while (count > 0) {
      const index = this.options.randomInt(0, rowCount * columnCount - 1);
      const tile = this.getTile(Math.floor(index / columnCount), index % columnCount);
      if (tile instanceof Mine || spared.includes(tile)) continue;
      this.addMine(tile);
      count--;
    }
  }

  private addMine(tile: Tile): void {
    const { row, column, state } = tile;
    this.tiles[row][column] = new Mine(row, column, state);
    for (const near of this.neighboursOf(tile)) if (near instanceof Clue) near.value++;
  }

  /** Gives the clue that takes its place. */
  private removeMine(mine: Mine): Clue {
    const { row, column, state } = mine;
    const clue = new Clue(row, column, state);
    clue.value = this.countAdjacentMines(row, column);
    this.tiles[row][column] = clue;
    for (const near of this.neighboursOf(mine)) if (near instanceof Clue) near.value--;
    return clue;
  }

  private clearStart(start: Tile): void {
    const block = [start, ...this.neighboursOf(start)];
    const area = this.rowCount * this.columnCount - block.length >= this.mineCount ? block : [start];
    const clues = area.filter((tile) => tile instanceof Clue);
    const cleared = area.filter((tile) => tile instanceof Mine).map((mine) => this.removeMine(mine));
    this.layMines(cleared.length, [...clues, ...cleared]);
  }

  /** Gives how many it opened. */
  private openAround(tile: Tile): number {
    const before = this.openCount;
    for (const near of this.neighboursOf(tile)) {
      if (near.state === TileState.CLOSED && this.state === GameState.PLAYING) this.open(near);
    }
    return this.openCount - before;
  }

  private open(tile: Tile): void {
    tile.state = TileState.OPEN;
    this.openCount++;
    if (tile instanceof Clue) {
      if (tile.value === 0) this.zeros.push(tile);
      if (this.rowCount * this.columnCount - this.openCount === this.mineCount) this.state = GameState.SOLVED;
    } else {
      this.state = GameState.FAILED;
    }
    this.onChange?.(tile);
  }
}
