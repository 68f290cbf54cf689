import { buttons, keyboard, pointer, type Scene, type Sprite } from 'picogame-ts';
import type { Orders } from '../core/hero.ts';

/** Turns the pad, the keys and the pointer into the hero's orders. In the browser, WSAD is the pad. */
export class Controls implements Orders {
  moveX = 0;
  moveY = 0;
  aimX = 0;
  aimY = 0;
  attack = false;
  changeElement = false;
  /** The press that closed a menu is no attack, so nothing counts until that is let go. */
  private armed = false;

  constructor(
    private readonly hero: Sprite,
    private readonly scene: Scene,
  ) {}

  /** Whether X or ESC was pressed on this tick. */
  static wantsPause(): boolean {
    return buttons.pressed('x') || keyboard.pressed('escape');
  }

  /** Reads this tick's input. */
  read(): void {
    const onPad = buttons.held('a');
    const onPointer = pointer.x >= 0 && pointer.held;
    this.moveX = buttons.dx;
    this.moveY = buttons.dy;
    if (onPointer) {
      this.aimX = pointer.x - this.scene.viewX - this.hero.x;
      this.aimY = pointer.y - this.scene.viewY - this.hero.y;
    } else {
      // Holding A locks the aim, so that the hero can back away while he attacks.
      const locked = onPad && this.attack;
      this.aimX = locked ? 0 : this.moveX;
      this.aimY = locked ? 0 : this.moveY;
    }
    if (!onPad && !onPointer) this.armed = true;
    this.attack = this.armed && (onPad || onPointer);
    this.changeElement = buttons.pressed('b') || keyboard.pressed('space');
  }
}
