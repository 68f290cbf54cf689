import { Particles, randomInt, Rectangle, type Scene, screen, Sprite, Tilemap } from 'picogame-ts';
import { Clue, type Field, GameState, Mine, type Tile, TileState } from '../core/index.ts';
import { Colors, game, Layout } from './theme.ts';

/** The tilesets' frames. An open clue's is its value. */
const enum Frame {
  Closed = 9,
  Flag,
  Mine,
  Exploded,
  WrongFlag,
}

/** The sides of the tiles that there is art for, in pixels. */
const TILE_SIZES = [20, 12, 10];
const RIM = 3;
const ROOM_HEIGHT = screen.height - Layout.HudHeight - Layout.FooterHeight;

function frameOf(tile: Tile): number {
  if (tile.state === TileState.OPEN) return tile instanceof Clue ? tile.value : Frame.Exploded;
  return tile.state === TileState.MARKED ? Frame.Flag : Frame.Closed;
}

/** Where a board starts on one axis: centred if it fits, and otherwise scrolled to keep `focus` in sight. */
function scroll(room: number, length: number, focus: number): number {
  if (length <= room) return Math.floor((room - length) / 2);
  return Math.min(RIM, Math.max(room - length - RIM, room / 2 - focus));
}

/** A field's picture: a tilemap that follows it, and the cursor. The map's corner is the world's origin. */
export class Board {
  /** The tile under the cursor. */
  row = 0;
  column = 0;
  readonly sparks: Particles;
  private readonly size: number;
  private readonly map: Tilemap;
  private readonly cursor: Sprite;
  private readonly blast: Sprite;

  constructor(
    private readonly scene: Scene,
    private readonly field: Field,
  ) {
    const { rowCount, columnCount } = field;
    const fits = (size: number): boolean =>
      columnCount * size <= screen.width && rowCount * size <= ROOM_HEIGHT;
    const size = TILE_SIZES.find(fits) ?? Math.min(...TILE_SIZES);
    this.size = size;
    const rim = (reach: number, color: number): Rectangle =>
      new Rectangle(scene, columnCount * size + 2 * reach, rowCount * size + 2 * reach, color, {
        x: -reach,
        y: -reach,
      });
    rim(RIM, Colors.Ink);
    rim(RIM - 1, Colors.Mist);
    rim(1, Colors.Ink);
    this.map = new Tilemap(scene, game.asset(`tiles${size}`), columnCount, rowCount);
    this.map.fill(Frame.Closed);
    field.onChange = (tile) => this.draw(tile);
    this.cursor = new Sprite(scene, game.asset(`cursor${size}`), { anchor: [0.5, 0.5], animation: 'pulse' });
    this.blast = new Sprite(scene, game.asset('blast'), { anchor: [0.5, 0.5], visible: false });
    this.sparks = new Particles(scene, { capacity: 160, size: 2, gravity: 0.15 });
    this.moveCursor(Math.floor(rowCount / 2), Math.floor(columnCount / 2));
  }

  /** Puts the cursor on a tile, going round at the edges. A board that is larger than the screen scrolls to it. */
  moveCursor(row: number, column: number): void {
    const { size } = this;
    const { rowCount, columnCount } = this.field;
    this.place((row + rowCount) % rowCount, (column + columnCount) % columnCount);
    this.scene.setView(
      scroll(screen.width, columnCount * size, this.column * size),
      Layout.HudHeight + scroll(ROOM_HEIGHT, rowCount * size, this.row * size),
    );
  }

  /** Puts the cursor on the tile at a place on the screen, and says whether there is one. */
  pointAt(x: number, y: number): boolean {
    if (y < Layout.HudHeight || y >= Layout.HudHeight + ROOM_HEIGHT) return false;
    const row = this.map.rowAt(y - this.scene.viewY);
    const column = this.map.columnAt(x - this.scene.viewX);
    if (!this.field.contains(row, column)) return false;
    this.place(row, column);
    return true;
  }

  /** Scatters particles from the cursor. */
  burst(count: number, speed: number, ticks: number, color: number): void {
    this.sparks.emit(this.cursor.x, this.cursor.y, count, speed, ticks, color);
  }

  /** Sets off the mine that was opened. */
  explode(): void {
    this.blast.visible = true;
    this.blast.animation = 'burst';
    this.sparks.emit(this.blast.x, this.blast.y, 60, 5, 26, Colors.Coral);
  }

  /** Sets off confetti over a random tile. */
  celebrate(color: number): void {
    const { size, field } = this;
    this.sparks.emit(
      randomInt(0, field.columnCount) * size,
      randomInt(0, field.rowCount) * size,
      16,
      3,
      24,
      color,
    );
  }

  /** Hides the tiles, so that a pause is no time to think, or shows them again. */
  cover(covered: boolean): void {
    this.map.visible = this.cursor.visible = !covered;
  }

  /** Shows what one row of a finished game hid: its mines, as flags after a win, and its wrong flags. */
  revealRow(row: number): void {
    const { field, map } = this;
    const hiddenMine = field.state === GameState.SOLVED ? Frame.Flag : Frame.Mine;
    this.cursor.visible = false;
    for (let column = 0; column < field.columnCount; column++) {
      const tile = field.getTile(row, column);
      if (tile instanceof Mine && tile.state === TileState.CLOSED) map.set(column, row, hiddenMine);
      if (tile instanceof Clue && tile.state === TileState.MARKED) map.set(column, row, Frame.WrongFlag);
    }
  }

  private draw(tile: Tile): void {
    const { row, column } = tile;
    const frame = frameOf(tile);
    this.map.set(column, row, frame);
    if (frame === Frame.Exploded) this.blast.moveTo((column + 0.5) * this.size, (row + 0.5) * this.size);
  }

  private place(row: number, column: number): void {
    this.row = row;
    this.column = column;
    this.cursor.moveTo((column + 0.5) * this.size, (row + 0.5) * this.size);
  }
}
