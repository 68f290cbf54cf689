/** What the player has done to a tile. */
export const enum TileState {
  CLOSED,
  OPEN,
  MARKED,
}

/** One square of a field. Only the field changes it. */
export abstract class Tile {
  constructor(
    readonly row: number,
    readonly column: number,
    public state = TileState.CLOSED,
  ) {}
}

/** A tile that ends the game if it is opened. */
export class Mine extends Tile {}

/** A safe tile. */
export class Clue extends Tile {
  /** The number of mines among its neighbours, from 0 to 8. */
  value = 0;
}
