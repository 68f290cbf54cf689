import type { Dice } from '../dice.ts';

export const COLUMNS = 32;
export const ROWS = 20;

/** A cell of the map, or a step. */
export interface Point {
  x: number;
  y: number;
}

interface Room extends Point {
  width: number;
  height: number;
}

/** The number of a cell, for sets and maps. */
export const keyOf = ({ x, y }: Point): number => y * COLUMNS + x;

/** In steps along the rows and columns. */
export const distance = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

const overlap = (a: Room, b: Room): boolean =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

/** Rooms, each joined to the one before it by a corridor. */
export class Dungeon {
  /** The middle of each room. */
  readonly centres: Point[] = [];
  private readonly floor = Array.from({ length: ROWS }, () => new Array<boolean>(COLUMNS).fill(false));

  constructor(dice: Dice) {
    const rooms: Room[] = [];
    for (let attempt = 0; attempt < 30; attempt++) {
      const width = 4 + dice.below(5);
      const height = 3 + dice.below(4);
      const room = {
        x: 1 + dice.below(COLUMNS - width - 1),
        y: 1 + dice.below(ROWS - height - 1),
        width,
        height,
      };
      if (!rooms.some((other) => overlap(room, other))) rooms.push(room);
    }
    for (const { x, y, width, height } of rooms.sort((a, b) => a.x - b.x)) {
      const centre = { x: x + Math.floor(width / 2), y: y + Math.floor(height / 2) };
      const previous = this.centres[this.centres.length - 1] ?? centre;
      const corner = { x: centre.x, y: previous.y };
      this.dig({ x, y }, { x: x + width - 1, y: y + height - 1 });
      this.dig(previous, corner);
      this.dig(corner, centre);
      this.centres.push(centre);
    }
  }

  get stairs(): Point {
    return this.centres[this.centres.length - 1];
  }

  isFloor({ x, y }: Point): boolean {
    return this.floor[y]?.[x] ?? false;
  }

  private dig(a: Point, b: Point): void {
    for (let y = Math.min(a.y, b.y); y <= Math.max(a.y, b.y); y++)
      for (let x = Math.min(a.x, b.x); x <= Math.max(a.x, b.x); x++) this.floor[y][x] = true;
  }
}
