import type { Color } from '../scene/color.ts';
import type { Font } from '../scene/font.ts';

/** How a menu looks. */
export interface MenuStyle {
  /** The panel. `undefined` leaves it out, with its border and its shadow. */
  background: Color | undefined;
  border: Color;
  /** Entries. */
  color: Color;
  /** Disabled entries, and a slider's empty track. */
  dim: Color;
  /** The title, the arrows and the bar behind the selected entry. */
  accent: Color;
  /** Text on that bar. */
  selected: Color;
  /** The text's scale. It drops to 1 for text that would not fit the screen. */
  scale: number;
  font?: Font;
}

/** The style of every menu made from now on, where its own `style` says nothing. */
export const menuStyle: MenuStyle = {
  background: 0x182040,
  border: 0xc0d0f0,
  color: 0xffffff,
  dim: 0x606c90,
  accent: 0xffc840,
  selected: 0x182040,
  scale: 2,
};
