import { Kind, RectangleField } from '../core/kernel/layout.ts';
import type { Color } from './color.ts';
import { configure } from './configure.ts';
import { type EffectName, effectWord } from './effect.ts';
import { Item, type ItemOptions, Z } from './item.ts';
import type { Scene } from './scene.ts';

/** A filled rectangle whose size and colour can change: a bar, a panel or a veil. */
export class Rectangle extends Item {
  constructor(scene: Scene, width: number, height: number, color: Color, options?: ItemOptions) {
    super(scene, Kind.Rectangle, RectangleField.Words, 'a rectangle', Z.World);
    this.record.set([width, height, color], RectangleField.Width);
    configure(this, options);
  }

  /** As for a sprite. `shadow` and `dither` let the scene show through. */
  setEffect(effect: EffectName, value = 0xffffff): void {
    this.record[RectangleField.Effect] = effectWord(effect, value);
  }

  get color(): Color {
    return this.record[RectangleField.Color];
  }
  set color(color: Color) {
    this.record[RectangleField.Color] = color;
  }

  get height(): number {
    return this.record[RectangleField.Height];
  }
  set height(height: number) {
    this.record[RectangleField.Height] = height;
  }

  get width(): number {
    return this.record[RectangleField.Width];
  }
  set width(width: number) {
    this.record[RectangleField.Width] = width;
  }
}
