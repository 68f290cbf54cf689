import { BUTTON_NAMES } from '../../runtime/core/board/board.ts';

/** Buttons held for some ticks. */
export interface KeyRun {
  /** A pad mask. */
  pad: number;
  ticks: number;
}

/** How a key script says that nothing is held. */
export const NO_BUTTON = '-';

/** The script that `parseKeys` reads as `runs`. */
export function formatKeys(runs: KeyRun[]): string {
  const steps = runs.map(({ pad, ticks }) => {
    const buttons = BUTTON_NAMES.filter((_, bit) => pad & (1 << bit)).join('+') || NO_BUTTON;
    return ticks === 1 ? buttons : `${buttons}*${ticks}`;
  });
  return steps.join(' ');
}
