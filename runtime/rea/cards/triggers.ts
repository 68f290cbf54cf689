// Input from outside the story. Every way in ends at `deliver`.
import type { ButtonName } from '../../core/board/board.ts';
import { buttons } from '../../core/input/buttons.ts';
import { clock } from '../../core/clock.ts';
import type { Woken } from '../engine/api.ts';
import { BUTTONS } from './frame.ts';
import { gather, session, story } from './session.ts';

/** What Y and another button deliver, by that button's name: `{ up: ['location', 'oasis'] }`. */
export type Combinations = Partial<Record<ButtonName, [kind: string, value?: string]>>;

/**
 * Gives the story an input. A `location` is `context.location` from then on: a point if it is two numbers with a
 * comma between, unknown if it is empty, and otherwise a name. A `clock` is the local time in milliseconds.
 * `shrug` is for an input that matches nothing. Without it only those two are taken, and nothing is woken.
 */
export function deliver(
  kind: string,
  given: string | number | number[] = '',
  shrug?: (notice: string) => void,
): Woken {
  const value = `${given}`.trim();
  const isContext = kind === 'location' || kind === 'clock';
  let woken: Woken = 'nothing';
  if (kind === 'clock' && /^\d+$/.test(value)) story.setClock(+value);
  if (kind === 'location') {
    const isPoint = /^-?\d+(\.\d+)? *, *-?\d+(\.\d+)?$/.test(value);
    story.setContext(kind, isPoint ? value.split(',').map(Number) : value || undefined);
  }
  gather();
  if (shrug && (!isContext || (value && story.about.triggers.includes(kind))))
    woken = story.trigger(kind, value);
  if (woken === 'option') session.lines = [];
  if (shrug && woken === 'nothing' && !isContext) shrug('That did nothing, for now.');
  gather();
  return woken;
}

/** A tick's worth of time, and any combination of buttons. Y with A is a shake unless `combinations` says otherwise. */
export function tickStory(combinations: Combinations, send: (kind: string, value?: string) => void): void {
  // Whatever game code has done to the story since the last tick comes first.
  gather();
  story.tick(clock.dt * 1000);
  gather();
  if (!buttons.held('y')) return;
  for (const name of BUTTONS.filter((button) => buttons.pressed(button))) {
    const [kind, value] = combinations[name] ?? (name === 'a' ? ['shake'] : ['buttons', `y+${name}`]);
    // A game may have its own use for Y.
    if (combinations[name] || story.about.triggers.includes(kind)) send(kind, value);
  }
}
