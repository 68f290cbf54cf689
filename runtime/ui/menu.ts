import { hook, screen } from '../core/board/wrapper.ts';
import { before, buttons, now } from '../core/input/buttons.ts';
import { pointer } from '../core/input/pointer.ts';
import type { Color } from '../scene/color.ts';
import { configure } from '../scene/configure.ts';
import type { Item } from '../scene/item.ts';
import { Label } from '../scene/label.ts';
import { Rectangle } from '../scene/rectangle.ts';
import type { Scene } from '../scene/scene.ts';
import { wrapText } from './wrap.ts';
import { type MenuStyle, menuStyle } from './style.ts';

/** In pixels. */
export const enum Panel {
  Border = 2,
  /** From the panel's edge to its rows. */
  Padding = 8,
  /** Added to the text's height to make a row's. */
  Leading = 4,
  Shadow = 4,
  /** Both paddings, and a margin on each side. */
  Chrome = 24,
}

const enum Defaults {
  /** Above labels, fades and dialogs. */
  Z = 500,
}

/** What any menu can be given. */
export interface MenuOptions<Answer> {
  /** Shown at the top, and wrapped if it is long. */
  title?: string;
  /** The middle of the panel: by default the screen's. The panel is kept on the screen. */
  x?: number;
  y?: number;
  z?: number;
  style?: Partial<MenuStyle>;
  /** The answer that B gives, and a click outside the panel. With none, they do nothing. */
  cancel?: Answer;
  /** Stay on the screen after an answer, until `close`. */
  keepOpen?: boolean;
  /** Called when the player moves a list's selection, with its index, or a slider, with its value. */
  onChange?: (value: number) => void;
}

/** How many cells a text takes. A combining accent takes none, nor does the second half of a surrogate pair. */
export function cellsIn(text: string): number {
  return text.replace(/[\u0300-\u036f\udc00-\udfff]/g, '').length;
}

function pointerPlace(): number {
  return pointer.y * 1024 + pointer.x;
}

/** A panel with a title, which waits for an answer. */
export abstract class Menu<Answer> {
  /** @internal */
  declare look: MenuStyle;
  /** @internal In pixels, as are the next four. */
  declare glyphWidth: number;
  /** @internal */
  declare rowHeight: number;
  /** @internal The rows' corner and width. */
  declare left: number;
  /** @internal */
  declare top: number;
  /** @internal */
  declare width: number;
  /** @internal How many rows fit. */
  declare rows: number;
  /** Its left, top, right and bottom edges. */
  declare private panel: number[];
  private readonly items: Item[] = [];
  private readonly openedFrame = hook.frame;
  /** Where the pointer was, so that one lying still does not fight the pad. */
  private lastPlace = pointerPlace();

  protected constructor(
    private readonly scene: Scene,
    protected readonly options: MenuOptions<Answer>,
    columns: number,
    rows: number,
  ) {
    this.layOut(columns, rows);
  }

  /** Makes room for that many columns and rows of text, or as many as fit. */
  private layOut(columns: number, rows: number): void {
    const { options } = this;
    const { min, max } = Math;
    const { width: screenWidth, height: screenHeight } = screen;
    const { title = '', x = screenWidth / 2, y = screenHeight / 2 } = options;
    const look = (this.look = configure({ ...menuStyle }, options.style));
    const font = look.font || { width: 6, height: 12 };
    let mostColumns;
    let lineHeight;
    let lines;
    for (; ; look.scale = 1) {
      mostColumns = ((screenWidth - Panel.Chrome) / font.width / look.scale) | 0;
      lineHeight = font.height * look.scale;
      lines = title.length > mostColumns ? wrapText(title, mostColumns) : title ? title.split('\n') : [];
      // The title may take half of the screen.
      const cut = lines.splice(screenHeight / 2 / lineHeight).length;
      if (look.scale === 1 || (columns <= mostColumns && !cut)) break;
    }
    const rowHeight = (this.rowHeight = lineHeight + Panel.Leading);
    const titleHeight = lines.length && lines.length * lineHeight + Panel.Padding;
    columns = min(max(columns, ...lines.map(cellsIn)), mostColumns);
    this.rows = max(1, min(rows, ((screenHeight - Panel.Chrome - titleHeight) / rowHeight) | 0));
    this.width = columns * (this.glyphWidth = font.width * look.scale);
    const width = this.width + 2 * Panel.Padding;
    const height = titleHeight + this.rows * rowHeight + 2 * Panel.Padding;
    const left = max(0, min(x - width / 2, screenWidth - width)) | 0;
    const top = max(0, min(y - height / 2, screenHeight - height)) | 0;
    this.panel = [left, top, left + width, top + height];
    this.left = left + Panel.Padding;
    this.top = top + Panel.Padding + titleHeight;
    if (look.background !== undefined) {
      this.box(left + Panel.Shadow, top + Panel.Shadow, width, height, 0).setEffect('shadow');
      this.box(left, top, width, height, look.border);
      const inset = 2 * Panel.Border;
      this.box(left + Panel.Border, top + Panel.Border, width - inset, height - inset, look.background);
    }
    if (title) this.label(lines.join('\n'), left + width / 2, top + Panel.Padding, look.accent);
  }

  /** Adds a rectangle. */
  protected box(x: number, y: number, width: number, height: number, color: Color): Rectangle {
    return this.keep(new Rectangle(this.scene, width, height, color, { x, y, fixed: true }));
  }

  /** Adds text that is centred on `x`. */
  protected label(text: string, x: number, y: number, color: Color): Label {
    const { scale, font } = this.look;
    return this.keep(new Label(this.scene, text, { x, y, color, scale, font, align: 0.5 }));
  }

  private keep<Kind extends Item>(item: Kind): Kind {
    const { z = Defaults.Z } = this.options;
    item.z = z;
    this.items.push(item);
    return item;
  }

  /** Takes this tick's input. The pointer is at (x, y) from the corner of the rows, if it is on the panel. */
  protected abstract respond(x: number, y: number, onPanel: boolean, moved: boolean): Answer | undefined;

  /** Whether it is still on the screen: not answered, not closed, and its scene not disposed. */
  get open(): boolean {
    return !this.items[0].removed;
  }

  /** Takes it off the screen, and frees all that it took. */
  close(): void {
    this.items.forEach((item) => item.remove());
  }

  /** For a script: `const answer = yield* menu.ask()`. If it is closed from outside, the answer is `cancel`. */
  *ask(): Generator<undefined, Answer | undefined> {
    let answer;
    try {
      while (this.open && (answer = this.tick()) === undefined) yield;
    } finally {
      // A script that is stopped leaves nothing behind either.
      if (answer === undefined) this.close();
    }
    // What the script does next must not see the press that answered.
    yield;
    return answer === undefined ? this.options.cancel : answer;
  }

  /** Call it once a tick. It gives `undefined` until the tick of the answer, and then closes. */
  tick(): Answer | undefined {
    const moved = this.lastPlace !== (this.lastPlace = pointerPlace());
    if (moved || now || before) return this.takeInput(moved);
  }

  private takeInput(moved: boolean): Answer | undefined {
    // The press that opened it is not an answer.
    if (hook.frame === this.openedFrame || !this.open) return;
    const { panel, options } = this;
    const { x, y } = pointer;
    const onPanel = x >= panel[0] && y >= panel[1] && x < panel[2] && y < panel[3];
    let answer = this.respond(x - this.left, y - this.top, onPanel, moved);
    if (answer === undefined && (buttons.pressed('b') || (!onPanel && pointer.pressed)))
      answer = options.cancel;
    if (answer !== undefined && !options.keepOpen) this.close();
    return answer;
  }
}
