import { buttons } from '../core/input/buttons.ts';
import { pointer } from '../core/input/pointer.ts';
import type { Label } from '../scene/label.ts';
import type { Rectangle } from '../scene/rectangle.ts';
import type { Scene } from '../scene/scene.ts';
import { cellsIn, Menu, type MenuOptions, Panel } from './menu.ts';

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

/** Cuts a text that takes more than so many cells, and keeps each letter's accents with it. */
function shorten(text: string, columns: number): string {
  const cells = text.match(/[^][\u0300-\u036f\udc00-\udfff]*/g) as string[];
  return cells.length > columns ? `${cells.slice(0, columns - 1).join('')}…` : text;
}

/** A choice among entries. Up and down or the pointer select, and A or a click chooses. */
export class ListMenu<Answer = number> extends Menu<Answer> {
  declare private entries: MenuEntry<Answer>[];
  private readonly labels: Label[] = [];
  declare private bar: Rectangle;
  declare private arrows?: Label[];
  declare private index: number;
  /** The entry in the top row. */
  private first = 0;

  constructor(
    scene: Scene,
    entries: readonly (string | MenuEntry<Answer>)[],
    options: ListMenuOptions<Answer> = {},
  ) {
    const list = entries.map((entry) => (typeof entry === 'string' ? { text: entry } : entry));
    const { length } = list;
    const longest = list.reduce((most, entry) => Math.max(most, cellsIn(entry.text)), 0);
    super(scene, options, longest + 2 * Columns.Gutter, Math.min(options.rows || length, length));
    this.build(list, options.selected);
  }

  private build(list: MenuEntry<Answer>[], selected = 0): void {
    const { left, top, width, rows, rowHeight, look } = this;
    const { length } = list;
    const start = list[selected];
    this.entries = list;
    this.index = start && !start.disabled ? selected : list.findIndex((entry) => !entry.disabled);
    this.bar = this.box(left, top, width, rowHeight, look.accent);
    const rowLabel = (text: string, x: number, row: number): Label =>
      this.label(text, left + x, top + row * rowHeight + Panel.Leading / 2, look.accent);
    for (let row = 0; row < rows && row < length; row++) this.labels.push(rowLabel('', width / 2, row));
    const gutter = width - this.glyphWidth;
    if (rows < length) this.arrows = [rowLabel('▲', gutter, 0), rowLabel('▼', gutter, rows - 1)];
    this.draw(true);
  }

  /** The index of the selected entry, or -1 if none is enabled. */
  get selected(): number {
    return this.index;
  }

  /** With `reveal`, it first scrolls as little as will show the selection. */
  private draw(reveal: boolean): void {
    const { entries, index, rows, look, bar, arrows } = this;
    if (reveal && index >= 0) this.first = Math.max(Math.min(this.first, index), index - rows + 1);
    const { first } = this;
    const columns = this.width / this.glyphWidth - 2 * Columns.Gutter;
    this.labels.forEach((label, row) => {
      const { text, disabled } = entries[first + row];
      label.text = text.length > columns ? shorten(text, columns) : text;
      label.color = first + row === index ? look.selected : disabled ? look.dim : look.color;
    });
    bar.y = this.top + (index - first) * this.rowHeight;
    bar.visible = index >= first && index < first + rows;
    if (arrows) this.drawArrows(arrows);
  }

  private drawArrows(arrows: Label[]): void {
    const { first, index, rows, look } = this;
    arrows[0].visible = first > 0;
    arrows[0].color = index === first ? look.selected : look.accent;
    arrows[1].visible = first + rows < this.entries.length;
    arrows[1].color = index === first + rows - 1 ? look.selected : look.accent;
  }

  private select(index: number): void {
    const { onChange } = this.options;
    const changed = index !== this.index;
    this.index = index;
    this.draw(true);
    if (changed && onChange) onChange(index);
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
    if (first < 0 || first + this.rows > this.entries.length) return false;
    this.first = first;
    this.draw(false);
    return true;
  }

  protected respond(x: number, y: number, onPanel: boolean, moved: boolean): Answer | undefined {
    const { entries, rows } = this;
    let chosen = buttons.pressed('a');
    if (buttons.repeat('up')) this.move(-1, buttons.pressed('up'));
    else if (buttons.repeat('down')) this.move(1, buttons.pressed('down'));
    if (onPanel && y >= 0 && y < rows * this.rowHeight) {
      const row = (y / this.rowHeight) | 0;
      const entry = entries[this.first + row];
      const { pressed } = pointer;
      if (this.arrows && x >= this.width - Columns.Gutter * this.glyphWidth) {
        // With one row, its upper half scrolls up.
        if (pressed) this.scroll(y * 2 < rows * this.rowHeight ? -1 : 1);
      } else if (entry && !entry.disabled && (moved || pressed)) {
        if (this.first + row !== this.index) this.select(this.first + row);
        chosen = chosen || pressed;
      }
    }
    const { index } = this;
    if (!chosen || index < 0) return;
    // A selection that was scrolled away is brought back, and not chosen unseen.
    if (!this.bar.visible) return void this.draw(true);
    const { value = index } = entries[index];
    return value as Answer;
  }
}
