import { buttons } from '../core/input/buttons.ts';
import { pointer } from '../core/input/pointer.ts';
import type { Label } from '../scene/label.ts';
import type { Rectangle } from '../scene/rectangle.ts';
import type { Scene } from '../scene/scene.ts';
import { cellsIn, Menu, type MenuOptions, Panel } from './menu.ts';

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
  declare private min: number;
  declare private max: number;
  declare private step: number;
  declare private current: number;
  declare private readout: Label;
  declare private arrows: Label[];
  declare private fill: Rectangle;
  declare private knob: Rectangle;
  /** Where the track starts, from the rows' left edge, and its length, in pixels. */
  declare private trackX: number;
  declare private trackWidth: number;
  declare private dragging?: boolean;

  constructor(scene: Scene, options: SliderMenuOptions = {}) {
    super(scene, options, columnsFor(options), Row.Count);
    this.build();
  }

  private build(): void {
    const { left, top, width, rowHeight, glyphWidth, look } = this;
    const { min = 0, max = 10, step = 1, value = min, button = 'OK' } = this.options;
    if (!([min, max, step, value].every(Number.isFinite) && min <= max && step > 0)) {
      this.close();
      throw Error('a slider needs numbers, with min at most max and step above 0');
    }
    this.min = min;
    this.max = max;
    this.step = step;
    const trackX = (this.trackX = (Columns.Arrow + 0.5) * glyphWidth);
    const trackWidth = (this.trackWidth = width - 2 * trackX);
    const middle = top + (Row.Track + 0.5) * rowHeight - Panel.Leading / 2;
    const thickness = 2 * look.scale;
    const text = (content: string, x: number, y: number, color = look.color): Label =>
      this.label(content, left + x, top + y, color);
    this.readout = text('', width / 2, 0);
    this.arrows = [text('◀', glyphWidth, rowHeight), text('▶', width - glyphWidth, rowHeight)];
    this.box(left + trackX, middle - thickness / 2, trackWidth, thickness, look.dim);
    this.fill = this.box(left + trackX, middle - thickness / 2, 0, thickness, look.accent);
    this.knob = this.box(0, middle - 2 * thickness, 2 * thickness, 4 * thickness, look.color);
    this.box(left, top + Row.Button * rowHeight, width, rowHeight, look.accent);
    text(button, width / 2, Row.Button * rowHeight + Panel.Leading / 2, look.selected);
    this.slide(value, true);
  }

  /** Where it stands. */
  get value(): number {
    return this.current;
  }

  /** Goes to the step that is nearest a value. `max` is a step too. */
  private slide(wanted: number, quietly?: boolean): void {
    const { min, max, step, look, knob, arrows } = this;
    const { format = String, onChange } = this.options;
    const stepped = min + Math.max(0, Math.round((wanted - min) / step)) * step;
    // Rounded, so that three steps of 0.1 make 0.3.
    const value = wanted >= max ? max : Math.min(max, Math.round(stepped * 1e6) / 1e6);
    if (value === this.current) return;
    this.current = value;
    const filled = max > min ? Math.round(((value - min) * this.trackWidth) / (max - min)) : 0;
    this.readout.text = format(value);
    this.fill.width = filled;
    knob.x = this.left + this.trackX + filled - knob.width / 2;
    arrows[0].color = value > min ? look.accent : look.dim;
    arrows[1].color = value < max ? look.accent : look.dim;
    if (onChange && !quietly) onChange(value);
  }

  protected respond(x: number, y: number, onPanel: boolean): number | undefined {
    const { min, step, rowHeight } = this;
    const arrowWidth = Columns.Arrow * this.glyphWidth;
    const row = onPanel && pointer.pressed ? Math.floor(y / rowHeight) : -1;
    let direction = buttons.repeat('left', 10, 2) ? -1 : buttons.repeat('right', 10, 2) ? 1 : 0;
    if (row === Row.Track) {
      direction = x < arrowWidth ? -1 : x >= this.width - arrowWidth ? 1 : 0;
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
