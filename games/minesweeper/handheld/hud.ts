import { Label, Rectangle, type Scene, screen, Sprite, Tilemap, Z } from 'picogame-ts';
import { Colors, game, Layout, makeFooter } from './theme.ts';

/** The frames of the diver's face. */
export const enum Face {
  Calm,
  Tense,
  Proud,
  Dazed,
}

/** The frames of the banner. */
export const enum Banner {
  Cleared,
  Boom,
}

const enum Gauge {
  Flags,
  Clock,
}

const MINUS_FRAME = 10;
const GAUGE_WIDTH = 60;
const RIBBON_HEIGHT = 48;
const ON_TOP = { fixed: true, z: Z.Hud };

/** Three digits on a plate. */
class Counter {
  private readonly digits: Tilemap;

  constructor(scene: Scene, gauge: Gauge, x: number) {
    new Sprite(scene, game.asset('gauge'), { ...ON_TOP, x, y: 2, frame: gauge });
    this.digits = new Tilemap(scene, game.asset('digits'), 3, 1, { ...ON_TOP, x: x + 23, y: 6 });
  }

  /** Shows a number, as far as -99 to 999 can. */
  show(value: number): void {
    const size = value < 0 ? Math.min(-value, 99) : Math.min(value, 999);
    this.digits.set(0, 0, value < 0 ? MINUS_FRAME : Math.floor(size / 100));
    this.digits.set(1, 0, Math.floor(size / 10) % 10);
    this.digits.set(2, 0, size % 10);
  }
}

/** All that is fixed to the screen in a round: the counters, the diver, the hints and the result. */
export class Hud {
  readonly mines: Counter;
  readonly seconds: Counter;
  readonly face: Sprite;
  readonly footer: Label;
  private readonly ribbon: Rectangle;
  private readonly banner: Sprite;
  private readonly result: Label;

  constructor(scene: Scene) {
    const middle = screen.width / 2;
    const gap = Math.min(34, middle - GAUGE_WIDTH - 2);
    new Rectangle(scene, screen.width, Layout.HudHeight, Colors.Ink, ON_TOP);
    this.mines = new Counter(scene, Gauge.Flags, middle - gap - GAUGE_WIDTH);
    this.seconds = new Counter(scene, Gauge.Clock, middle + gap);
    this.face = new Sprite(scene, game.asset('diver'), { ...ON_TOP, x: middle, y: 1, anchor: [0.5, 0] });
    this.footer = makeFooter(scene);
    const hidden = { ...ON_TOP, visible: false };
    const y = (screen.height - RIBBON_HEIGHT) / 2;
    this.ribbon = new Rectangle(scene, screen.width, RIBBON_HEIGHT, Colors.Ink, { ...hidden, y });
    this.banner = new Sprite(scene, game.asset('banner'), {
      ...hidden,
      x: middle,
      y: y + 4,
      anchor: [0.5, 0],
    });
    this.result = new Label(scene, '', {
      x: middle,
      y: y + RIBBON_HEIGHT - 3,
      align: 0.5,
      color: Colors.Gold,
    });
  }

  /** Writes in the footer: the long hint, or on a narrow screen the short one. */
  hint(long: string, short: string): void {
    this.footer.text = long.length * 6 <= screen.width ? long : short;
  }

  showBanner(banner: Banner): void {
    this.banner.frame = banner;
    this.ribbon.visible = this.banner.visible = true;
  }

  hideBanner(): void {
    this.ribbon.visible = this.banner.visible = false;
  }

  /** Writes a line beneath the banner. */
  showResult(text: string): void {
    this.ribbon.height = RIBBON_HEIGHT + 14;
    this.result.text = text;
  }
}
