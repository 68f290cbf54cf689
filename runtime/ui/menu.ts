import { hook } from '../core/board/wrapper.ts';
import { buttons } from '../core/input/buttons.ts';
import { pointer } from '../core/input/pointer.ts';
import type { Color } from '../scene/color.ts';
import { configure } from '../scene/configure.ts';
import type { Item } from '../scene/item.ts';
import { Label } from '../scene/label.ts';
import { Rectangle } from '../scene/rectangle.ts';
import type { Scene } from '../scene/scene.ts';
import { layOut, type Layout, Panel } from './layout.ts';
import { type MenuStyle, menuStyle } from './style.ts';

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

/** A panel with a title, which waits for an answer. */
export abstract class Menu<Answer> {
  protected readonly look: MenuStyle;
  protected readonly layout: Layout;
  private readonly items: Item[] = [];
  private readonly openedFrame = hook.frame;
  /** Where the pointer was, so that one lying still does not fight the pad. */
  private lastX = pointer.x;
  private lastY = pointer.y;

  protected constructor(
    private readonly scene: Scene,
    protected readonly options: MenuOptions<Answer>,
    columns: number,
    rows: number,
  ) {
    this.look = configure({ ...menuStyle }, options.style);
    this.layout = layOut(options, this.look, columns, rows);
    const { background, border, accent } = this.look;
    const { x, y, width, height } = this.layout.panel;
    if (background !== undefined) {
      this.box(x + Panel.Shadow, y + Panel.Shadow, width, height, 0).setEffect('shadow');
      this.box(x, y, width, height, border);
      const inset = 2 * Panel.Border;
      this.box(x + Panel.Border, y + Panel.Border, width - inset, height - inset, background);
    }
    if (options.title)
      this.label(this.layout.titleLines.join('\n'), x + width / 2, y + Panel.Padding, accent);
  }

  /** Adds a rectangle. */
  protected box(x: number, y: number, width: number, height: number, color: Color): Rectangle {
    return this.keep(new Rectangle(this.scene, width, height, color, { x, y, fixed: true }));
  }

  /** Adds text that is centred on `x`. */
  protected label(text: string, x: number, y: number, color: Color): Label {
    const { font } = this.look;
    const { scale } = this.layout;
    return this.keep(new Label(this.scene, text, { x, y, color, scale, font, align: 0.5 }));
  }

  private keep<Kind extends Item>(item: Kind): Kind {
    item.z = this.options.z ?? Defaults.Z;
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
    for (const item of this.items) item.remove();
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
    const { x, y } = pointer;
    const moved = x !== this.lastX || y !== this.lastY;
    this.lastX = x;
    this.lastY = y;
    // The press that opened it is not an answer.
    if (hook.frame === this.openedFrame || !this.open) return;
    const { panel, left, top } = this.layout;
    const onPanel = x >= panel.x && y >= panel.y && x < panel.x + panel.width && y < panel.y + panel.height;
    let answer = this.respond(x - left, y - top, onPanel, moved);
    if (answer === undefined && (buttons.pressed('b') || (!onPanel && pointer.pressed)))
      answer = this.options.cancel;
    if (answer !== undefined && !this.options.keepOpen) this.close();
    return answer;
  }
}
