import { buttons } from '../core/input/buttons.ts';
import { pointer } from '../core/input/pointer.ts';
import type { Label } from '../scene/label.ts';
import type { Rectangle } from '../scene/rectangle.ts';
import type { Scene } from '../scene/scene.ts';
import { cellsIn, shorten } from './cells.ts';
import { Panel } from './layout.ts';
import { Menu, type MenuOptions } from './menu.ts';

const enum Columns {
  /** Beside the longest entry, on each side. The arrows of a list that scrolls are in the right one. */
  Gutter = 2,
}

/** A line of a list. A plain string will do for one that is enabled and answers with its index. */
export interface MenuEntry<Answer = number> {
  text: string;
  /** It is dimmed, and cannot be selected. */
  disabled?: boolean;
  /** What choosing it answers: its index by default. */
  value?: Answer;
}

/** What a list can be given. */
export interface ListMenuOptions<Answer = number> extends MenuOptions<Answer> {
  /** The index to start on. By default, or if that is disabled, the first that is enabled. */
  selected?: number;
  /** The most entries to show at once: by default, as many as fit. A longer list scrolls. */
  rows?: number;
}

/** A choice among entries. Up and down or the pointer select, and A or a click chooses. */
export class ListMenu<Answer = number> extends Menu<Answer> {
  private readonly entries: MenuEntry<Answer>[];
  private readonly labels: Label[];
  private readonly bar: Rectangle;
  /** Only a list that scrolls has them. */
  private readonly arrows?: { up: Label; down: Label };
  private index: number;
  /** The entry in the top row. */
  private first = 0;

  constructor(
    scene: Scene,
    entries: readonly (string | MenuEntry<Answer>)[],
    options: ListMenuOptions<Answer> = {},
  ) {
    const list = entries.map((entry) => (typeof entry === 'string' ? { text: entry } : entry));
    const longest = list.reduce((most, entry) => Math.max(most, cellsIn(entry.text)), 0);
    super(scene, options, longest + 2 * Columns.Gutter, Math.min(options.rows || list.length, list.length));
    const { selected = 0 } = options;
    const start = list[selected];
    this.entries = list;
    this.index = start && !start.disabled ? selected : list.findIndex((entry) => !entry.disabled);

    const { left, top, width, rows, rowHeight, glyphWidth } = this.layout;
    const { accent } = this.look;
    const rowLabel = (text: string, x: number, row: number): Label =>
      this.label(text, left + x, top + row * rowHeight + Panel.Leading / 2, accent);
    this.bar = this.box(left, top, width, rowHeight, accent);
    this.labels = list.slice(0, Math.ceil(rows)).map((_, row) => rowLabel('', width / 2, row));
    if (rows < list.length) {
      const gutter = width - glyphWidth;
      this.arrows = { up: rowLabel('▲', gutter, 0), down: rowLabel('▼', gutter, rows - 1) };
    }
    this.reveal();
  }

  /** The index of the selected entry, or -1 if none is enabled. */
  get selected(): number {
    return this.index;
  }

  /** Scrolls as little as will show the selection. */
  private reveal(): void {
    const { first, index } = this;
    if (index >= 0) this.first = Math.max(Math.min(first, index), index - this.layout.rows + 1);
    this.draw();
  }

  private draw(): void {
    const { entries, index, first, look, bar, arrows } = this;
    const { top, width, rows, rowHeight, glyphWidth } = this.layout;
    const columns = width / glyphWidth - 2 * Columns.Gutter;
    this.labels.forEach((label, row) => {
      const { text, disabled } = entries[first + row];
      label.text = text.length > columns ? shorten(text, columns) : text;
      label.color = first + row === index ? look.selected : disabled ? look.dim : look.color;
    });
    bar.y = top + (index - first) * rowHeight;
    bar.visible = index >= first && index < first + rows;
    if (!arrows) return;
    arrows.up.visible = first > 0;
    arrows.up.color = index === first ? look.selected : look.accent;
    arrows.down.visible = first + rows < entries.length;
    arrows.down.color = index === first + rows - 1 ? look.selected : look.accent;
  }

  private select(index: number): void {
    const changed = index !== this.index;
    this.index = index;
    this.reveal();
    if (changed) this.options.onChange?.(index);
  }

  /** Goes to the next enabled entry. A held button stops at the end, and a fresh press goes round. */
  private move(direction: number, fresh: boolean): void {
    const { entries } = this;
    const { length } = entries;
    for (let count = 0, index = this.index + direction; count < length; count++, index += direction) {
      if (index < 0 || index >= length) {
        // Disabled entries at the end can still be read.
        if (this.scroll(direction) || !fresh) return;
        index = (index + length) % length;
      }
      if (!entries[index].disabled) return this.select(index);
    }
  }

  /** Moves the rows by one, if there are more that way. */
  private scroll(direction: number): boolean {
    const first = this.first + direction;
    if (first < 0 || first + this.layout.rows > this.entries.length) return false;
    this.first = first;
    this.draw();
    return true;
  }

  /** Follows the pointer on the rows, and says whether it has clicked an entry. */
  private followPointer(x: number, y: number, moved: boolean): boolean {
    const { width, rows, rowHeight, glyphWidth } = this.layout;
    const height = rows * rowHeight;
    if (y < 0 || y >= height) return false;
    if (this.arrows && x >= width - Columns.Gutter * glyphWidth) {
      // With one row, its upper half scrolls up.
      if (pointer.pressed) this.scroll(y < height / 2 ? -1 : 1);
      return false;
    }
    const index = this.first + Math.floor(y / rowHeight);
    const entry = this.entries[index];
    if (!entry || entry.disabled) return false;
    if (moved || pointer.pressed) this.select(index);
    return pointer.pressed;
  }

  protected respond(x: number, y: number, onPanel: boolean, moved: boolean): Answer | undefined {
    if (buttons.repeat('up')) this.move(-1, buttons.pressed('up'));
    else if (buttons.repeat('down')) this.move(1, buttons.pressed('down'));
    const clicked = onPanel && this.followPointer(x, y, moved);
    if (!(clicked || buttons.pressed('a')) || this.index < 0) return;
    if (!this.bar.visible) {
      // A selection that was scrolled away is brought back, and not chosen unseen.
      this.reveal();
      return;
    }
    const { value = this.index } = this.entries[this.index];
    return value as Answer;
  }
}
