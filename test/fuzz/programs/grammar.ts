// The pieces from which the tables of this folder are put together.
import type { Dice } from '../../../games/bench/dice.ts';

/** About how many times a loop turns. */
export const TURNS = 3;

/** Where in a program some text is being written. */
export interface Place {
  dice: Dice;
  /** How deep it is in expressions, and in statements. */
  depth: { expression: number; statement: number };
  /** The `break` and `continue` statements that are allowed here. */
  jumps: string[];
  /** About how often it runs. */
  runs: number;
  /** The sum of `runs` over all that has been written, which stands for the time that it takes. */
  work: { steps: number };
}

/** Writes random text. A string stands for itself. */
export type Rule = string | ((place: Place) => string);

/** One text that the rule can give. */
export function write(rule: Rule, place: Place): string {
  return typeof rule === 'string' ? rule : rule(place);
}

/** The tag of a template whose holes are rules. */
export function js(texts: TemplateStringsArray, ...rules: Rule[]): Rule {
  return (place) => {
    place.work.steps += place.runs;
    return rules.reduce<string>(
      (text, rule, index) => text + write(rule, place) + texts[index + 1],
      texts[0],
    );
  };
}

/** Each rule is as likely as the next, so one that is listed twice is twice as likely. */
export function oneOf(...rules: Rule[]): Rule {
  return (place) => write(rules[place.dice.below(rules.length)], place);
}

/** One of the words of a text. */
export function word(words: string): Rule {
  return oneOf(...words.trim().split(/\s+/));
}

/** From `least` to `most` texts of a rule. */
export function some(rule: Rule, least: number, most: number, separator = ', '): Rule {
  return (place) =>
    Array.from({ length: least + place.dice.below(most - least + 1) }, () => write(rule, place)).join(
      separator,
    );
}

/** A rule that can hold itself. The deeper it is, the more likely is `leaf`, which is certain at `limit`. */
export function nested(kind: keyof Place['depth'], limit: number, leaf: Rule, branch: () => Rule): Rule {
  return (place) => {
    const depth = place.depth[kind];
    if (place.dice.below(limit + 1) <= depth) return write(leaf, place);
    return write(branch(), { ...place, depth: { ...place.depth, [kind]: depth + 1 } });
  };
}

/** A rule whose text runs about so many times more often than that around it. */
export function repeated(times: number, rule: Rule): Rule {
  return (place) => write(rule, { ...place, runs: place.runs * times });
}

/** A rule in whose text these jumps are allowed too. */
export function allowing(jumps: string[], rule: Rule): Rule {
  return (place) => write(rule, { ...place, jumps: [...place.jumps, ...jumps] });
}

/** A rule for the inside of a function, which no jump can leave. */
export function enclosed(rule: Rule): Rule {
  return (place) => write(rule, { ...place, jumps: [] });
}
