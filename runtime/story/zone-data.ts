import { each, holds } from '../level/effects.ts';
import { mustBe, object } from '../level/fields.ts';
import type { Director, Steps } from './director.ts';

/** One line of text, or several. */
export type Lines = string | readonly string[];

type Fields = Record<string, unknown>;

/** A field that is a string or a list of them, as a list. Absent, it is empty. */
export function strings(value: unknown, field: string): string[] {
  const all = each(value);
  return all.some((one) => typeof one !== 'string')
    ? mustBe(field, 'a string or a list of strings')
    : (all as string[]);
}

/** Does what a zone's data says: the first of `script`, `say`, `ask` and `goto` that it has. */
export function* playZone(d: Director, data: Fields): Steps {
  const { script, say, ask, goto } = object(data, 'data');
  const allows = (owner: Fields): boolean => holds(strings(owner.if, 'if'), d.events);
  if (script) {
    yield* d.perform(`${script}`);
  } else if (say) {
    const all = each(say);
    for (const entry of all.every((line) => typeof line === 'string') ? [{ lines: all }] : all) {
      const variant = typeof entry === 'string' ? { lines: entry } : (entry as Fields);
      if (!allows(object(variant, 'a variant of say'))) continue;
      const flags = strings(variant.set, 'set');
      yield* d.text((variant.lines || (flags.length ? [] : mustBe('lines', 'given'))) as Lines);
      for (const flag of flags) d.set(flag);
      break;
    }
  } else if (ask) {
    const question = object(ask as Fields, 'ask');
    const field = (name: string): string[] => strings(question[name], `ask.${name}`);
    const flags = field('set');
    if (!question.lines) mustBe('ask.lines', 'given');
    if (question.done && flags.length && holds(flags, d.events)) {
      yield* d.text(field('done'));
    } else {
      const agreed = yield* d.ask(field('lines'), field('buttons'));
      if (agreed) for (const flag of flags) d.set(flag);
      yield* d.text(field(agreed ? 'yes' : 'no'));
    }
  } else if (goto) {
    const [level, point] = each(goto as string);
    if (allows(data)) yield* d.goto(level, point);
    else yield* d.text(strings(data.denied || 'The way is barred.', 'denied'));
  }
}
