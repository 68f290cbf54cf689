import { buttons } from '../core/input/buttons.ts';
import { pointer } from '../core/input/pointer.ts';
import type { Color } from '../scene/color.ts';
import type { Label } from '../scene/label.ts';
import type { Rectangle } from '../scene/rectangle.ts';
import type { Scene } from '../scene/scene.ts';
import { cellsIn } from './cells.ts';
import { Panel } from './layout.ts';
import { Menu, type MenuOptions } from './menu.ts';

const enum Row {
  Value,
  Track,
  Button,
  Count,
}

const enum Columns {
  Least = 16,
  /** At each end of the track. */
  Arrow = 2,
}

/** What a slider can be given. */
export interface SliderMenuOptions extends MenuOptions<number> {
  /** The ends: 0 and 10 by default. */
  min?: number;
  max?: number;
  /** 1 by default. */
  step?: number;
  /** Where it starts: `min` by default. */
  value?: number;
  /** The text of the button that answers: `OK` by default. */
  button?: string;
  /** The text that shows a value. */
  format?: (value: number) => string;
}

/** Room for the button, and for the texts of both ends. */
function columnsFor({ min = 0, max = 10, button = '', format = String }: SliderMenuOptions): number {
  const texts = [format(min), format(max), button];
  return Math.max(Columns.Least, ...texts.map((text) => cellsIn(`${text}`) + 2));
}

/** A choice of a number. Left and right or the pointer move it, and A or a click on its button answers. */
export class SliderMenu extends Menu<number> {
  declare protected readonly options: SliderMenuOptions;
  private readonly min: number;
  private readonly max: number;
  private readonly step: number;
  private current: number;
  private readonly readout: Label;
  private readonly arrows: { less: Label; more: Label };
  private readonly fill: Rectangle;
  private readonly knob: Rectangle;
  /** Where the track starts, from the rows' left edge, and its length, in pixels. */
  private readonly trackX: number;
  private readonly trackWidth: number;
  private dragging = false;

  constructor(scene: Scene, options: SliderMenuOptions = {}) {
    const { min = 0, max = 10, step = 1, value = min, button = 'OK' } = options;
    if (!([min, max, step, value].every(Number.isFinite) && min <= max && step > 0)) {
      throw Error('a slider needs numbers, with min at most max and step above 0');
    }
    super(scene, options, columnsFor(options), Row.Count);
    this.min = min;
    this.max = max;
    this.step = step;
    this.current = this.nearestStep(value);

    const { look } = this;
    const { left, top, width, rowHeight, glyphWidth, scale } = this.layout;
    this.trackX = (Columns.Arrow + 0.5) * glyphWidth;
    this.trackWidth = width - 2 * this.trackX;
    const middle = top + (Row.Track + 0.5) * rowHeight - Panel.Leading / 2;
    const thickness = 2 * scale;
    const text = (content: string, x: number, y: number, color = look.color): Label =>
      this.label(content, left + x, top + y, color);
    const track = (length: number, color: Color): Rectangle =>
      this.box(left + this.trackX, middle - thickness / 2, length, thickness, color);
    this.readout = text('', width / 2, 0);
    this.arrows = { less: text('◀', glyphWidth, rowHeight), more: text('▶', width - glyphWidth, rowHeight) };
    track(this.trackWidth, look.dim);
    this.fill = track(0, look.accent);
    this.knob = this.box(0, middle - 2 * thickness, 2 * thickness, 4 * thickness, look.color);
    this.box(left, top + Row.Button * rowHeight, width, rowHeight, look.accent);
    text(button, width / 2, Row.Button * rowHeight + Panel.Leading / 2, look.selected);
    this.draw();
  }

  /** Where it stands. */
  get value(): number {
    return this.current;
  }

  /** `max` is a step too. */
  private nearestStep(wanted: number): number {
    const { min, max, step } = this;
    const stepped = min + Math.max(0, Math.round((wanted - min) / step)) * step;
    // Rounded, so that three steps of 0.1 make 0.3.
    return wanted >= max ? max : Math.min(max, Math.round(stepped * 1e6) / 1e6);
  }

  private draw(): void {
    const { min, max, current, look, knob, arrows } = this;
    const { format = String } = this.options;
    const filled = max > min ? Math.round(((current - min) * this.trackWidth) / (max - min)) : 0;
    this.readout.text = format(current);
    this.fill.width = filled;
    knob.x = this.layout.left + this.trackX + filled - knob.width / 2;
    arrows.less.color = current > min ? look.accent : look.dim;
    arrows.more.color = current < max ? look.accent : look.dim;
  }

  private slide(wanted: number): void {
    const value = this.nearestStep(wanted);
    if (value === this.current) return;
    this.current = value;
    this.draw();
    this.options.onChange?.(value);
  }

  protected respond(x: number, y: number, onPanel: boolean): number | undefined {
    const { min, step } = this;
    const { width, rowHeight, glyphWidth } = this.layout;
    const arrowWidth = Columns.Arrow * glyphWidth;
    const row = onPanel && pointer.pressed ? Math.floor(y / rowHeight) : -1;
    let direction = buttons.repeat('left', 10, 2) ? -1 : buttons.repeat('right', 10, 2) ? 1 : 0;
    if (row === Row.Track) {
      direction = x < arrowWidth ? -1 : x >= width - arrowWidth ? 1 : 0;
      this.dragging = !direction;
    }
    if (!pointer.held) this.dragging = false;
    if (this.dragging) {
      // A pointer that has left the screen has no place.
      if (pointer.x >= 0) this.slide(min + ((x - this.trackX) * (this.max - min)) / this.trackWidth);
    } else if (direction) {
      // `max` may lie between two steps, and counts as the later one.
      this.slide(min + (Math.ceil((this.current - min) / step - 1e-3) + direction) * step);
    }
    if (row === Row.Button || buttons.pressed('a')) return this.current;
  }
}
