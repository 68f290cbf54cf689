import { type ButtonName, buttons, pointer } from 'picogame-ts';
import type { Board } from './board.ts';
import { Layout } from './theme.ts';

/** What the player asks for on a tick. */
export const enum Action {
  None,
  Open,
  Mark,
  Menu,
}

const enum Ticks {
  RepeatDelay = 7,
  RepeatEvery = 2,
  /** A press of the pointer that lasts this long marks its tile. */
  LongPress = 10,
}

function repeats(button: ButtonName): number {
  return buttons.repeat(button, Ticks.RepeatDelay, Ticks.RepeatEvery) ? 1 : 0;
}

/** Whether the player asks for the menu: with X, or a click on the strip along the top. */
export function wantsMenu(): boolean {
  return buttons.pressed('x') || (pointer.pressed && pointer.y >= 0 && pointer.y < Layout.HudHeight);
}

/** Turns the pad and the pointer into moves of the cursor, and actions. */
export class Controls {
  /** How long the pointer has been down on the board, or 0 if letting go would open nothing. */
  pressTicks = 0;
  /** Whether the pointer was used more lately than the pad. */
  pointing = false;
  private lastX = pointer.x;
  private lastY = pointer.y;

  constructor(private readonly board: Board) {}

  /** Call it once a tick. */
  read(): Action {
    if (wantsMenu()) {
      this.pressTicks = 0;
      return Action.Menu;
    }
    const { board } = this;
    if (buttons.dx || buttons.dy) {
      this.pointing = false;
      board.moveCursor(
        board.row + repeats('down') - repeats('up'),
        board.column + repeats('right') - repeats('left'),
      );
    }
    const action = this.readPointer();
    if (action !== Action.None) return action;
    if (buttons.pressed('a')) return Action.Open;
    return buttons.pressed('b') ? Action.Mark : Action.None;
  }

  /** A tile opens when the pointer is let go, so that a press can still become a mark, or slide off the board. */
  private readPointer(): Action {
    const { x, y, pressed } = pointer;
    const moved = x !== this.lastX || y !== this.lastY;
    // One that lies still must not pull the cursor back from the pad. A finger that lifts is nowhere.
    if (pressed || (moved && (x >= 0 || pointer.held))) {
      const { board } = this;
      const { row, column } = board;
      this.pointing = true;
      if (!board.pointAt(x, y)) this.pressTicks = 0;
      else if (pressed || (this.pressTicks && (row !== board.row || column !== board.column)))
        this.pressTicks = 1;
    }
    this.lastX = x;
    this.lastY = y;
    if (!this.pressTicks || (pointer.held && this.pressTicks++ < Ticks.LongPress)) return Action.None;
    this.pressTicks = 0;
    return pointer.held ? Action.Mark : Action.Open;
  }
}
