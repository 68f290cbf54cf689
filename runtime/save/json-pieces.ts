// `JSON.stringify` makes a text of any length, and the board restarts if that does not fit. So it is given only small
// parts of a save, and the whole is measured as it grows.
import { config } from '../core/board/wrapper.ts';
import { hasRoom } from '../core/kernel/pool.ts';
import { isSavedClass } from './kinds.ts';
import { failure, type SaveFailure, tooBig } from './result.ts';

const enum Part {
  /** The most members that are turned into text at once, and the longest string among them. */
  Members = 48,
  Characters = 48,
  /** How much of a longer string is turned into text at once, and about the length of a piece. */
  SliceCharacters = 512,
  /** Heap for the next few parts, and for encoding a piece. */
  RoomBytes = 6 * 1024,
  /** Beyond what the kernel's scanner takes. */
  Depth = 33,
  /** Heap for each member of a `Set` and each entry of a `Map`, once that is made a list. */
  MemberBytes = 8,
  PairBytes = 56,
}

/** The failure of data that cannot be written as JSON. */
export function notJson(): SaveFailure {
  return failure('failed', 'The save failed: its data must be JSON, at most 31 levels deep.');
}

/** The failure of a member that would not come back. */
function refusal(keys: (string | number)[], why: string): SaveFailure {
  return failure('failed', `The save failed: ${keys.join('.')} ${why}, which cannot be saved.`);
}

/** Whether a value is short, and JSON by itself brings it back. */
function isShort(value: unknown): boolean {
  if (typeof value === 'number') return value - value === 0;
  if (typeof value === 'string') return value.length <= Part.Characters;
  return value === null || typeof value === 'boolean';
}

/** Such as `Object`, `Set` or `Function`. An object of the game's own class is what that class extends. */
function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/**
 * A file's JSON in short pieces: `before`, some data, and its `kinds` if it has any. It throws a failure if that is too
 * long, or would not come back as it is.
 */
export function jsonPieces(before: string, data: unknown): string[] {
  const body = [''];
  const kinds = [''];
  /** The keys that lead to the value in hand, by depth. */
  const path: (string | number)[] = [];
  let characters = 0;
  let lastEntry = '';

  const put = (text: string, pieces = body): void => {
    const { length } = (pieces[pieces.length - 1] += text);
    if (length < Part.SliceCharacters) return;
    // Each byte of a save weighs two.
    characters += length;
    if (characters * 2 > config.saveLimitBytes || !hasRoom(Part.RoomBytes, Part.RoomBytes / 2))
      throw tooBig();
    pieces.push('');
  };

  /** Notes the kind of the value at `depth`. Neighbours of one kind share an entry. */
  const note = (kind: string, depth: number): void => {
    const entry = `["${kind}",${JSON.stringify(path.slice(0, depth))}`;
    if (entry !== lastEntry) put((lastEntry ? '],' : ',"kinds":[') + entry, kinds);
    put(`,${JSON.stringify(path[depth])}`, kinds);
    lastEntry = entry;
  };

  const addList = (lead: string, list: ArrayLike<unknown>, depth: number): void => {
    put(`${lead}[`);
    for (let at = 0; at < list.length; at += Part.Members) {
      // `slice` would call a subclass's constructor.
      const run =
        list.constructor === Array
          ? (list as unknown[]).slice(at, at + Part.Members)
          : Array.from({ length: Math.min(Part.Members, list.length - at) }, (_, n) => list[at + n]);
      // `every` skips holes.
      if (run.every(isShort) && !run.includes(undefined))
        put((at ? ',' : '') + JSON.stringify(run).slice(1, -1));
      else for (let n = 0; n < run.length; n++) add(at + n ? ',' : '', at + n, run[n], depth);
    }
    put(']');
  };

  /** Adds `lead` and a value, and says so, unless it is an object's member that is `undefined`. */
  const add = (lead: string, key: string | number, given: unknown, depth: number): boolean => {
    if (depth > Part.Depth) throw notJson();
    path[depth] = key;
    const toJSON = given && !(given instanceof Date) && (given as { toJSON?: unknown }).toJSON;
    const value = typeof toJSON === 'function' ? toJSON.call(given, depth ? `${key}` : '') : given;
    if (value === undefined && typeof key === 'string') return false;
    if (isShort(value)) {
      put(lead + JSON.stringify(value));
    } else if (typeof value === 'string') {
      put(`${lead}"`);
      for (let at = 0; at < value.length; at += Part.SliceCharacters)
        put(JSON.stringify(value.substr(at, Part.SliceCharacters)).slice(1, -1));
      put('"');
    } else if (typeof value === 'number' || value === undefined) {
      put(`${lead}null`);
      note(`${value}`, depth);
    } else if (Array.isArray(value)) {
      addList(lead, value, depth + 1);
    } else if (value.constructor === Object || kindOf(value) === 'Object') {
      const keys = Object.keys(value);
      if (!toJSON && keys.length <= Part.Members && keys.every((name) => isShort(value[name]))) {
        put(lead + JSON.stringify(value));
      } else {
        put(`${lead}{`);
        let comma = '';
        for (const name of keys)
          if (add(`${comma}${JSON.stringify(name)}:`, name, value[name], depth + 1)) comma = ',';
        put('}');
      }
    } else {
      const kind = kindOf(value);
      if (!isSavedClass(kind)) throw refusal(path.slice(0, depth + 1), `is of type ${kind}`);
      // Listing a typed array's keys would take many times its size.
      const field = !ArrayBuffer.isView(value) && Object.keys(value)[0];
      if (field) throw refusal(path.slice(0, depth + 1).concat(field), `is a field of a ${kind}`);
      if (kind === 'Date') {
        add(lead, key, +value, depth);
      } else {
        const bytes = (value.size || 0) * (kind === 'Map' ? Part.PairBytes : Part.MemberBytes);
        if (bytes && !hasRoom(bytes + Part.RoomBytes, bytes)) throw tooBig();
        addList(lead, ArrayBuffer.isView(value) ? (value as Uint8Array) : Array.from(value), depth + 1);
      }
      note(kind, depth);
    }
    return true;
  };

  try {
    // With no data, the file would read as damaged.
    if (!add(before, 'data', data, 0)) throw notJson();
  } catch (error) {
    throw error && (error as SaveFailure).problem ? error : notJson();
  }
  // An empty piece would end the text early.
  return body.concat(kinds, lastEntry ? ']]}' : '}').filter(Boolean);
}
