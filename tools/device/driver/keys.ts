import { type KeyRun, NO_BUTTON } from '../../../host-sim/hardware/key-runs.ts';
import { BUTTON_NAMES, type ButtonName } from '../../../runtime/core/board/board.ts';
import { Fault } from '../../base/fault.ts';

/** Over nine hours of play; a larger count is a typing mistake. */
export const MAX_TICKS = 1_000_000;

const BUTTON_LIST = BUTTON_NAMES.join(', ');

/** The pad mask with these buttons held. */
export function padMask(buttons: readonly ButtonName[]): number {
  return buttons.reduce((mask, button) => {
    const bit = BUTTON_NAMES.indexOf(button);
    if (bit < 0) throw new Error(`${JSON.stringify(button)} is not a button; use ${BUTTON_LIST}`);
    return mask | (1 << bit);
  }, 0);
}

/**
 * Reads a key script such as `right*30 right+a*5 -*10`. Steps are parted by white space or commas, and
 * `#` begins a comment. A mistake is a Fault at its line and column in `file`.
 */
export function parseKeys(script: string, file = 'keys'): KeyRun[] {
  return script.split('\n').flatMap((text, lineIndex) =>
    [...text.split('#')[0].matchAll(/[^\s,]+/g)].map((step) =>
      parseStep(step[0], (offset, message) => {
        throw new Fault(message, { file, line: lineIndex + 1, col: step.index + offset + 1 });
      }),
    ),
  );
}

function parseStep(step: string, refuse: (offset: number, message: string) => never): KeyRun {
  const star = step.indexOf('*');
  const buttons = star < 0 ? step : step.slice(0, star);
  const count = star < 0 ? '1' : step.slice(star + 1);
  let pad = 0;
  let offset = 0;
  for (const name of buttons === NO_BUTTON ? [] : buttons.split('+')) {
    const bit = BUTTON_NAMES.indexOf(name.toLowerCase() as ButtonName);
    if (!name) refuse(offset, 'a button is missing; write a step without spaces, like right+a*5');
    if (bit < 0) refuse(offset, `${JSON.stringify(name)} is not a button; use ${BUTTON_LIST}, or - for none`);
    pad |= 1 << bit;
    offset += name.length + 1;
  }
  const ticks = /^\d+$/.test(count) ? Number(count) : 0;
  if (ticks < 1 || ticks > MAX_TICKS) {
    const remedy = `write one from 1 to ${MAX_TICKS}, like ${buttons}*10`;
    refuse(star + 1, `${JSON.stringify(count)} is not a number of ticks; ${remedy}`);
  }
  return { pad, ticks };
}
