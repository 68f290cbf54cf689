// The game as a tree that is never changed: an edit copies the way to one value, and shares all the rest.
// So an undo is an older root, and whatever the editor does not know of is still there.
import type { Note } from '../../base/json-file.ts';
import { isObject, type JsonObject, listOf, objectOf, type Path } from './values.ts';

/** A member's key or index, or null for what follows the last member. */
export type NoteKey = string | number | null;

/** Each container's comments. They follow its members through every edit here. */
export const notesOf = new WeakMap<object, Map<NoteKey, Note>>();

/** The value at `path`, if there is one. */
export function getAt(root: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (value, step) =>
      typeof value === 'object' && value && Object.hasOwn(value, step)
        ? (value as JsonObject)[step]
        : undefined,
    root,
  );
}

/** Gives `copy` the notes of `original`, each under the key that `keyOf` gives. With undefined, it is dropped. */
function carryNotes<Copy extends object>(
  original: unknown,
  copy: Copy,
  keyOf: (key: string | number) => NoteKey | undefined,
): Copy {
  const kept = [...(notesOf.get(original as object) ?? [])]
    .map(([key, note]) => [key === null ? key : keyOf(key), note])
    .filter(([key]) => key !== undefined) as [NoteKey, Note][];
  if (kept.length > 0) notesOf.set(copy, new Map(kept));
  return copy;
}

function withMember(container: unknown, step: string | number, value: unknown): object {
  const copy =
    typeof step === 'number'
      ? [...listOf(container)]
      : Object.assign(Object.create(null), objectOf(container));
  if (value === undefined) delete copy[step];
  else copy[step] = value;
  carryNotes(container, copy, (key) => (key === step && value === undefined ? undefined : key));
  // The digits of a very long number stand for the old value.
  const notes = notesOf.get(copy);
  const { digits, ...comments } = notes?.get(step) ?? {};
  if (digits && Object.keys(comments).length > 0) notes!.set(step, comments);
  else if (digits) notes!.delete(step);
  return copy;
}

/** A copy of an object with a member that is never saved. */
export const withUnsaved = (object: JsonObject, key: symbol, value: unknown): JsonObject =>
  carryNotes(object, Object.assign(Object.create(null), object, { [key]: value }), (step) => step);

/** Replaces the value at `path` by what `change` makes of it, adding any containers on the way. Undefined removes a key. */
export function updateAt(root: JsonObject, path: Path, change: (value: unknown) => unknown): JsonObject {
  const update = (value: unknown, depth: number): unknown => {
    if (depth === path.length) return change(value);
    const old = getAt(value, [path[depth]]);
    const fresh = update(old, depth + 1);
    return fresh === old ? value : withMember(value, path[depth], fresh);
  };
  return update(root, 0) as JsonObject;
}

/** Sets the value at `path`. Undefined removes a key, and a list keeps the comments of the one that it replaces. */
export function setAt(root: JsonObject, path: Path, value: unknown): JsonObject {
  return updateAt(root, path, (old) => {
    if (!Array.isArray(old) || !Array.isArray(value)) return value;
    if (old.length === value.length && old.every((item, index) => item === value[index])) return old;
    return carryNotes(old, [...value], (index) => ((index as number) < value.length ? index : null));
  });
}

/** Rebuilds the list at `path` from `order`: a number is an old item's index, and `[value]` is a new item. */
export function arrange(
  root: JsonObject,
  path: Path,
  order: (indices: number[]) => (number | [unknown])[],
): JsonObject {
  return updateAt(root, path, (value) => {
    const old = listOf(value);
    const sources = order([...old.keys()]);
    const items = sources.map((source) => (typeof source === 'number' ? old[source] : source[0]));
    return carryNotes(old, items, (index) =>
      sources.includes(index as number) ? sources.indexOf(index as number) : undefined,
    );
  });
}

/** Adds an item to the list at `path`, by default at its end. */
export function insertAt(root: JsonObject, path: Path, value: unknown, index = Infinity): JsonObject {
  return arrange(root, path, (all) => [...all.slice(0, index), [value], ...all.slice(index)]);
}

/** Removes a list's item or an object's member. */
export function removeAt(root: JsonObject, path: Path): JsonObject {
  const step = path.at(-1);
  if (typeof step !== 'number') return setAt(root, path, undefined);
  return arrange(root, path.slice(0, -1), (all) => all.filter((index) => index !== step));
}

/** Moves the item at `path` to another index of its list. */
export function moveAt(root: JsonObject, path: Path, to: number): JsonObject {
  const from = path.at(-1) as number;
  const { length } = listOf(getAt(root, path.slice(0, -1)));
  if (to === from || to < 0 || Math.max(from, to) >= length) return root;
  return arrange(root, path.slice(0, -1), (all) => all.toSpliced(from, 1).toSpliced(to, 0, from));
}

/** Gives the member at `path` another key, in the same place. */
export function renameAt(root: JsonObject, path: Path, to: string): JsonObject {
  const keyOf = (key: string | number) => (key === path.at(-1) ? to : key);
  return updateAt(root, path.slice(0, -1), (old) => {
    if (!isObject(old) || to === path.at(-1)) return old;
    const copy = Object.create(null);
    for (const key of Reflect.ownKeys(old) as string[]) copy[keyOf(key)] = old[key];
    return carryNotes(old, copy, keyOf);
  });
}

/** Every path in `root` that fits `pattern`, in which `*` is any key or index. */
export function pathsLike(root: unknown, pattern: Path): Path[] {
  return pattern.reduce<Path[]>(
    (paths, step) =>
      paths.flatMap((path) => {
        const value = getAt(root, path);
        const steps =
          step !== '*' ? [step] : Array.isArray(value) ? [...value.keys()] : Object.keys(objectOf(value));
        return steps.filter((one) => getAt(value, [one]) !== undefined).map((one) => [...path, one]);
      }),
    [[]],
  );
}

/** Makes each of `paths` that holds `from` hold `to`. */
export function replaceAll(root: JsonObject, paths: Path[], from: unknown, to: unknown): JsonObject {
  return paths.reduce((tree, path) => (getAt(tree, path) === from ? setAt(tree, path, to) : tree), root);
}
