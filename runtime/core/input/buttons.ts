import { BUTTON_NAMES, type ButtonName } from '../board/board.ts';
import { config, hook } from '../board/wrapper.ts';
import { kernel } from '../kernel/arena.ts';
import { Op } from '../kernel/layout.ts';

/** The pad's mask on this tick and on the last. */
export let now = 0;
export let before = 0;
const pressedAtFrame: number[] = [];

const bitOf = (button: ButtonName): number => 1 << BUTTON_NAMES.indexOf(button);

/** The pad, as it was when this tick began. */
export const buttons = {
  /** -1 for left, 1 for right, 0 for neither or both. */
  dx: 0,
  /** -1 for up, 1 for down, 0 for neither or both. */
  dy: 0,
  /** True on the tick of a press, again after `delayTicks`, and then every `everyTicks`: for menus. */
  repeat(button: ButtonName, delayTicks = 10, everyTicks = 3): boolean {
    const ticks = hook.frame - pressedAtFrame[BUTTON_NAMES.indexOf(button)];
    return (
      !!(now & bitOf(button)) && (!ticks || (ticks >= delayTicks && (ticks - delayTicks) % everyTicks === 0))
    );
  },
  /** True on the one tick when the button comes up. */
  released: (button: ButtonName): boolean => !!(before & ~now & bitOf(button)),
  /** True on the one tick when the button goes down. */
  pressed: (button: ButtonName): boolean => now !== before && !!(now & ~before & bitOf(button)),
  /** True while the button is down. */
  held: (button: ButtonName): boolean => !!(now && now & bitOf(button)),
};

/** Turns the buttons' pull-ups on. */
export function startButtons(): void {
  for (const pin of config.buttons) if (pin >= 0) pinMode(pin, INPUT_PULLUP);
}

/** Reads the pad, once a tick. */
export function sampleButtons(): void {
  const mask = kernel(Op.Pad) | hook.pad;
  before = now;
  if (mask === now) return;
  now = mask;
  for (let bit = 0, fresh = mask & ~before; fresh; bit++, fresh >>= 1) {
    if (fresh & 1) pressedAtFrame[bit] = hook.frame;
  }
  buttons.dx = ((mask >> 3) & 1) - ((mask >> 2) & 1);
  buttons.dy = ((mask >> 1) & 1) - (mask & 1);
}
