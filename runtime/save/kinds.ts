// What a save holds beyond JSON. Such a value is stored in a plain form, and the file's `kinds` says where.
import { hasRoom } from '../core/kernel/pool.ts';
import { damaged, tooBig } from './result.ts';

/** A kind, the keys that lead to an object or a list, and the keys of its members that are of that kind. */
export type KindEntry = [kind: string, path: (string | number)[], ...keys: (string | number)[]];

interface SavedClass {
  new (plain: unknown): unknown;
  BYTES_PER_ELEMENT?: number;
}

declare const global: Record<string, SavedClass | undefined>;

/** Bytes of heap. */
const enum Room {
  /** For each member of a `Map` or a `Set`, whose tables grow by doubling. */
  Entry = 32,
}

/** Whether `kind` is a built-in class whose constructor makes an object again from its plain form. */
export function isSavedClass(kind: string): boolean {
  return /^(Set|Map|Date|\w+Array)$/.test(kind);
}

function restored(kind: string, plain: unknown): unknown {
  if (kind === 'undefined') return undefined;
  if (['NaN', 'Infinity', '-Infinity'].includes(kind)) return +kind;
  const Class = isSavedClass(kind) && global[kind];
  if (!Class) throw damaged();
  if (Array.isArray(plain)) {
    const bytes = plain.length * (Class.BYTES_PER_ELEMENT || Room.Entry);
    if (bytes && !hasRoom(bytes, bytes)) throw tooBig();
  }
  return new Class(plain);
}

/** Turns the plain forms in a parsed file back into what they were. An inner value is listed before what holds it. */
export function restoreKinds(file: { kinds?: KindEntry[] }): void {
  for (const [kind, path, ...keys] of file.kinds ?? []) {
    let holder = file as Record<string, unknown>;
    for (const key of path) holder = holder[key] as Record<string, unknown>;
    for (const key of keys) holder[key] = restored(kind, holder[key]);
  }
}
