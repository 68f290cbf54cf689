import { buttons, keyboard, pointer, type Scene } from 'picogame-ts';
import type { Hero, Orders } from '../core/hero.ts';

/** Turns the pad, the keys and the pointer into the hero's orders. In the browser, WSAD is the pad. */
export class Controls implements Orders {
  moveX = 0;
  moveY = 0;
  aimX = 0;
  aimY = 0;
  attack = false;
  changeElement = false;
  /** Where the pointer is on the screen. `pointerX` is -1 if there is none. */
  pointerX = -1;
  pointerY = -1;
  /** The press that closed a menu is no attack, so nothing counts until that is let go. */
  private armed = false;

  constructor(
    private readonly hero: Hero,
    private readonly scene: Scene,
  ) {}

  /** Whether X or ESC was pressed on this tick. */
  static wantsPause(): boolean {
    return buttons.pressed('x') || keyboard.pressed('escape');
  }

  /** Reads this tick's input. */
  read(): void {
    const x = (this.pointerX = pointer.x);
    const onPad = buttons.held('a');
    const onPointer = x >= 0 && pointer.held;
    // Holding A locks the aim, so that the hero can back away while he attacks.
    const locked = onPad && this.attack;
    const moveX = (this.moveX = buttons.dx);
    const moveY = (this.moveY = buttons.dy);
    if (x >= 0) this.pointerY = pointer.y;
    if (onPointer) {
      this.aimX = x - this.scene.viewX - this.hero.x;
      this.aimY = this.pointerY - this.scene.viewY - this.hero.y;
    } else {
      this.aimX = locked ? 0 : moveX;
      this.aimY = locked ? 0 : moveY;
    }
    if (!onPad && !onPointer) this.armed = true;
    this.attack = this.armed && (onPad || onPointer);
    this.changeElement = buttons.pressed('b') || keyboard.pressed('space');
  }
}
