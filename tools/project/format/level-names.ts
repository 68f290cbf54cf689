import { isObject, type JsonObject } from '../../base/json-file.ts';
import { objectsIn } from './legends.ts';
import { IDENTIFIER } from './value-shapes.ts';

/** A level that was given another name. */
export interface Renaming {
  index: number;
  from: string;
  to: string;
}

/** `name` as an identifier in lower case: `1-1` becomes `l_1_1`. */
export function slug(name: string): string {
  const plain = name
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_]/gu, '_');
  return IDENTIFIER.test(plain) ? plain : `l_${plain}`;
}

/** `wanted`, or the first of `wanted_2`, `wanted_3`... that is not in `taken`. It is added to `taken`. */
export function claimName(wanted: string, taken: Set<unknown>): string {
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted}_${count}`;
  taken.add(name);
  return name;
}

/** The `data` of every zone in a game. */
export function zoneDataOf({ levels }: JsonObject): JsonObject[] {
  return objectsIn(levels).flatMap(({ zones }) => objectsIn(objectsIn(zones).map(({ data }) => data)));
}

/**
 * Slugs the levels' names, keeps each old one as the title, and makes `start` and every `goto` follow.
 * Unless `all` is set an identifier stays as it is, since a game's code may use it.
 */
export function slugLevelNames(root: JsonObject, all: boolean): Renaming[] {
  const levels: unknown[] = Array.isArray(root.levels) ? root.levels : [];
  const taken = new Set(objectsIn(levels).map(({ name }) => name));
  const newNames = new Map<unknown, string>();
  const renamings: Renaming[] = [];
  levels.forEach((level, index) => {
    if (!isObject(level) || typeof level.name !== 'string') return;
    const from = level.name;
    if (slug(from) === from || (!all && IDENTIFIER.test(from))) return;
    // Two levels of one name go on sharing it, for `check` to report.
    const to = newNames.get(from) ?? claimName(slug(from), taken);
    newNames.set(from, to);
    level.name = to;
    if (from) level.title ??= from;
    renamings.push({ index, from, to });
  });
  if (renamings.length === 0) return renamings;

  if (newNames.has(root.start)) root.start = newNames.get(root.start);
  for (const data of zoneDataOf(root)) {
    const { goto } = data;
    if (newNames.has(goto) && goto) data.goto = newNames.get(goto);
    else if (Array.isArray(goto) && newNames.has(goto[0])) goto[0] = newNames.get(goto[0]);
  }
  return renamings;
}
