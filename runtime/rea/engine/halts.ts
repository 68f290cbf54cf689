// The pauses that the machine makes when it must ask the reader something.
import type { InputPause, Pause, Value } from './api.ts';
import { type Code, Op } from './format.ts';
import type { Line } from './prose.ts';
import type { Frame, Offer } from './run.ts';
import { toNumber, toText } from './values.ts';

/** A pause without its lines. */
export type Halt = { [Each in Pause as Each['kind']]: Omit<Each, 'lines'> }[Pause['kind']];

/** `Op.Wait` and `Op.Input`, when they have no answer. */
export function ask(frame: Frame, code: Code, at: number, stack: Value[]): Halt {
  if (code[at] === Op.Input) {
    const [type, placeholder, min, max] = stack.splice(-4);
    const bounds = { min: toNumber(min), max: toNumber(max) };
    return Object.assign({ kind: 'input', type, placeholder: toText(placeholder) } as InputPause, bounds);
  }
  const deadlineMs = (frame.locals[code[at + 1]] as number) ?? undefined;
  const note = (frame.locals[code[at + 1] + 1] as Line[]) || [];
  return {
    kind: 'wait',
    note,
    manual: !code[at + 2] && deadlineMs === undefined,
    deadlineMs,
    sensors: code[at + 3],
  };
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
