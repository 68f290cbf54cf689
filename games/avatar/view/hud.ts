import { Rectangle, type Scene, screen, Sprite, Z } from 'picogame-ts';
import type { Hero } from '../core/hero.ts';
import { Element, ELEMENTS, HeroRule } from '../core/rules.ts';
import { art, Colors } from './art.ts';

/** The strip along the top, in pixels. */
export const enum Strip {
  Height = 20,
  /** An icon and its number. */
  Slot = 34,
  NarrowSlot = 27,
}

/** The frames of `icons.png` after the elements'. */
const enum Icon {
  Heart = 4,
  Enemy,
}

/** Health, each element's shots with the chosen one lit, and the enemies left. */
export class Hud {
  private readonly health: Rectangle;
  private readonly healthWidth: number;
  private readonly highlight: Rectangle;
  private readonly shots: Sprite[];
  private readonly enemies: Sprite;

  constructor(scene: Scene) {
    const { width } = screen;
    const wide = width >= 240;
    const slot = wide ? Strip.Slot : Strip.NarrowSlot;
    const firstSlotX = width - (wide ? 5.5 : 5) * slot;
    const box = (x: number, y: number, w: number, h: number, color: number): Rectangle =>
      new Rectangle(scene, w, h, color, { x, y, fixed: true, z: Z.Hud });
    const icon = (frame: number, x: number): Sprite =>
      new Sprite(scene, art.icons, { x, y: 2, frame, fixed: true, z: Z.Hud });
    const counter = (frame: number, x: number): Sprite => {
      icon(frame, x);
      return new Sprite(scene, art.numbers, { x: x + 14, y: 5, fixed: true, z: Z.Hud });
    };

    box(0, 0, width, Strip.Height, Colors.Night);
    box(0, Strip.Height - 1, width, 1, Colors.Gold);
    const barX = wide ? 22 : 2;
    this.healthWidth = firstSlotX - barX - (wide ? 11 : 4);
    if (wide) icon(Icon.Heart, 4);
    box(barX, 6, this.healthWidth, 7, Colors.Dusk);
    this.health = box(barX, 6, 0, 7, Colors.Leaf);
    this.highlight = box(0, 0, slot, Strip.Height, Colors.Gold);
    this.shots = ELEMENTS.map((_, element) =>
      counter(element, firstSlotX + element * slot + (slot - 27) / 2),
    );
    this.enemies = counter(Icon.Enemy, width - slot);
  }

  showHealth({ health }: Hero): void {
    this.health.width = Math.ceil((health * this.healthWidth) / HeroRule.Health);
    this.health.color = health > 50 ? Colors.Leaf : health > 25 ? Colors.Gold : Colors.Blood;
  }

  showElement({ element }: Hero): void {
    this.highlight.x = this.shots[element].x - 14 - (this.highlight.width - 27) / 2;
  }

  showShots({ ammunition }: Hero, element: Element): void {
    const number = this.shots[element];
    number.frame = ammunition[element];
    number.setEffect(ammunition[element] ? 'none' : 'tint', Colors.Blood);
  }

  showEnemies(count: number): void {
    this.enemies.frame = count;
  }
}
