import { pair } from './fields.ts';
import type { Condition } from './format.ts';
import type { View } from './view.ts';

/** A maker may write one value where a list is due. */
export function each<Value>(values: Value | Value[] | null | undefined): Value[] {
  return ([] as Value[]).concat(values ?? []);
}

/** Whether a condition holds for a set of story flags. */
export function holds(condition: Condition | undefined, flags: ReadonlySet<string>): boolean {
  return each(condition).every((flag) => (flag[0] === '!' ? !flags.has(flag.slice(1)) : flags.has(flag)));
}

/** Applies each of a level's rules whose condition holds. Call it after a `load` and after a flag is set. */
export function replayEffects(view: View, flags: ReadonlySet<string>): void {
  for (const rule of view.effects) {
    if (!rule || !holds(rule.if, flags)) continue;
    const { map, named } = view;
    const swap = rule.swap && pair(rule.swap, 'effects: swap');
    if (swap && map) map.swap(swap[0], swap[1]);
    for (const on of [false, true]) {
      for (const tile of each(on ? rule.solid : rule.unsolid)) if (map) map.setFlag(tile, 'solid', on);
      for (const name of each(on ? rule.show : rule.hide)) if (named[name]) named[name].visible = on;
    }
  }
}
