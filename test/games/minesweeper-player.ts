// Plays the handheld's Minesweeper from outside: it reads the screen and presses buttons.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import {
  DIFFICULTIES,
  type Difficulty,
  GameState,
  Mine,
  TileState,
} from '../../games/minesweeper/core/index.ts';
import { boot, type Picture, type RunningGame } from '../../tools/testing/index.ts';
import { decodePng } from '../../tools/import/art/png.ts';
import type { Build } from '../../tools/bundle/assemble.ts';
import { fieldOf, type Place, placesIn } from './minesweeper-fields.ts';

export const FOLDER = fileURLToPath(new URL('../../games/minesweeper', import.meta.url));

/** From the last move until the result is shown. */
export const ENDING = '-*46';

/** From the title to a custom field of 30x16 with one mine, which a single move opens whole. */
export const TO_EMPTIEST_FIELD = '-*3 up a -*2 right*45 a -*2 right*25 a -*2 left*110 a -*2';

/** A symbol for each frame of a tileset. */
const SYMBOLS = '012345678#F*@X';

type Size = Pick<Difficulty, 'rows' | 'columns'>;

/** From the title, as it is after a reset, to a standard field. */
export function start(difficulty: Difficulty): string {
  return `-*3 ${'down - '.repeat(DIFFICULTIES.indexOf(difficulty))}a -*2`;
}

/** Where a field lies on a screen of 320x240. */
function layoutOf({ rows, columns }: Size) {
  const side = [20, 12, 10].find((side) => columns * side <= 320 && rows * side <= 198) ?? 10;
  return { side, left: (320 - columns * side) / 2, top: 28 + (198 - rows * side) / 2 };
}

/** The middle of a tile, on the screen. */
export function pixelOf(size: Size, { row, column }: Place): [number, number] {
  const { side, left, top } = layoutOf(size);
  return [left + (column + 0.5) * side, top + (row + 0.5) * side];
}

/** The frame of a sheet that is most like the screen at a place. The cursor may cover some of it. */
function frameAt(screen: Picture, left: number, top: number, sheet: Picture, width: number): number {
  const scores = Array<number>(sheet.width / width).fill(0);
  sheet.pixels.forEach((pixel, index) => {
    const [x, y] = [index % sheet.width, Math.floor(index / sheet.width)];
    if (pixel === screen.pixels[(top + y) * screen.width + left + (x % width)])
      scores[Math.floor(x / width)]++;
    else if (pixel) scores[Math.floor(x / width)]--;
  });
  return scores.indexOf(Math.max(...scores));
}

const sheetOf = (name: string): Picture => decodePng(readFileSync(`${FOLDER}/${name}.png`));

/** The field on the screen, as `visibleRows` writes one. After a loss `*` is a mine and `X` a wrong flag. */
export async function readField(game: RunningGame, size: Size): Promise<string[]> {
  const { side, left, top } = layoutOf(size);
  const [screen, sheet] = [await game.screen(), sheetOf(`tiles${side}`)];
  return Array.from({ length: size.rows }, (_, row) =>
    Array.from(
      { length: size.columns },
      (_, column) => SYMBOLS[frameAt(screen, left + column * side, top + row * side, sheet, side)],
    ).join(''),
  );
}

/** The two counters on the screen. */
export async function readCounters(game: RunningGame): Promise<{ mines: number; seconds: number }> {
  const [screen, sheet] = [await game.screen(), sheetOf('digits')];
  const read = (left: number): number =>
    Number([0, 11, 22].map((x) => '0123456789-'[frameAt(screen, left + x, 6, sheet, 11)]).join(''));
  return { mines: read(89), seconds: read(217) };
}

/** Where the mines of a seed's first field lie if the middle tile is opened first. It finds out by losing. */
export async function findMines(build: Build, difficulty: Difficulty, seed = 1): Promise<string[]> {
  const game = await boot(build, { seed });
  await game.play(`${start(difficulty)} a -`);
  for (let tile = 0; !game.console.length; tile++) {
    const place = { row: Math.floor(tile / difficulty.columns), column: tile % difficulty.columns };
    game.click(...pixelOf(difficulty, place));
    await game.step(2);
  }
  await game.play(ENDING);
  return (await readField(game, difficulty)).map((row) => row.replace(/[@F]/g, '*').replace(/[^*]/g, '.'));
}

/** Writes key scripts for a field whose mines are known, and makes the same moves on a `Field` of its own. */
export class Player {
  readonly field;
  private at: Place;

  constructor(mines: string[]) {
    this.field = fieldOf(mines);
    this.at = { row: this.field.rowCount >> 1, column: this.field.columnCount >> 1 };
  }

  /** The closed mine, or the closed clue, that is nearest to the cursor. */
  nearest(kind: 'mine' | 'clue'): Place {
    const distance = ({ row, column }: Place) => Math.hypot(row - this.at.row, column - this.at.column);
    return placesIn(this.field)
      .filter(({ row, column }) => {
        const tile = this.field.getTile(row, column);
        return tile.state === TileState.CLOSED && tile instanceof Mine === (kind === 'mine');
      })
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  /** Presses A on a tile, and waits for what that opens. */
  open(place = this.at): string {
    const { field } = this;
    const before = field.openCount;
    if (!field.openTile(place.row, place.column)) field.chord(place.row, place.column);
    return `${this.walk(place)}a -*${1 + Math.ceil((field.openCount - before - 1) / 8)} `;
  }

  /** Presses B on a tile. */
  mark(place: Place): string {
    this.field.markTile(place.row, place.column);
    return `${this.walk(place)}b - `;
  }

  /** Plays on, with a flag after every third tile, until the field is solved or that many tiles are open. */
  solve(openCount = Infinity): string {
    let keys = '';
    for (let move = 1; this.field.state === GameState.PLAYING && this.field.openCount < openCount; move++) {
      if (move % 3 === 0 && this.field.minesLeft > 1) keys += this.mark(this.nearest('mine'));
      keys += this.open(this.nearest('clue'));
    }
    return keys;
  }

  private walk(to: Place): string {
    const taps = (count: number, less: string, more: string) =>
      `${count < 0 ? less : more} - `.repeat(Math.abs(count));
    const keys = taps(to.row - this.at.row, 'up', 'down') + taps(to.column - this.at.column, 'left', 'right');
    this.at = to;
    return keys;
  }
}
