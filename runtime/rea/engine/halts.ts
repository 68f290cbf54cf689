// The pauses that the machine makes when it must ask the reader something.
import type { InputPause, Pause, Value } from './api.ts';
import type { Line } from './prose.ts';
import type { Frame, Offer } from './run.ts';
import { toNumber, toText } from './values.ts';

/** A pause without its lines. */
export type Halt = { [Each in Pause as Each['kind']]: Omit<Each, 'lines'> }[Pause['kind']];

/** `Op.Input`, when it has no answer. */
export function inputOf([type, placeholder, min, max]: Value[]): Halt {
  return {
    kind: 'input',
    type: type as InputPause['type'],
    placeholder: toText(placeholder),
    min: toNumber(min),
    max: toNumber(max),
  };
}

/** `Op.Wait`, when it is not over. */
export function waitOf({ locals }: Frame, slot: number, condition: number, sensors: string[]): Halt {
  const deadlineMs = (locals[slot] as number) ?? undefined;
  const note = (locals[slot + 1] as Line[]) || [];
  return { kind: 'wait', note, manual: !condition && deadlineMs === undefined, deadlineMs, sensors };
}

/** `Op.Choose`, when it has no answer. */
export function choiceOf(offers: Offer[]): Halt {
  const choices: Line[] = [];
  const listens: string[] = [];
  for (const { label, matchers } of offers) {
    if (label) choices.push(label);
    for (const kind in matchers) if (!listens.includes(kind)) listens.push(kind);
  }
  return { kind: 'choice', choices, listens };
}
