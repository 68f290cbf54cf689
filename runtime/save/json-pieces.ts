// `JSON.stringify` makes a text of any length, and the board restarts if that does not fit. So it is given only small
// parts of a save, and the whole is measured as it grows.
import { config } from '../core/board/wrapper.ts';
import { hasRoom } from '../core/kernel/pool.ts';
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
  /** An element of a typed array is saved as a member with a key, and so weighs more than this. */
  ElementBytes = 32,
}

/** The failure of data that cannot be written as JSON. */
export function notJson(): SaveFailure {
  return failure('failed', 'The save failed: its data must be JSON, at most 31 levels deep.');
}

function isShort(value: unknown): boolean {
  return typeof value === 'string' ? value.length <= Part.Characters : typeof value !== 'object' || !value;
}

/** The JSON of some data between two texts, in short pieces. It throws a failure if that is too long, or is no JSON. */
export function jsonPieces(before: string, data: unknown, after: string): string[] {
  const pieces: string[] = [];
  let piece = '';
  let characters = 0;

  const put = (text: string): void => {
    if ((piece += text).length < Part.SliceCharacters) return;
    // Each byte of a save weighs two.
    characters += piece.length;
    if (characters * 2 > config.saveLimitBytes || !hasRoom(Part.RoomBytes, Part.RoomBytes / 2))
      throw tooBig();
    pieces.push(piece);
    piece = '';
  };

  /** Adds `lead` and a value, and says so, unless JSON leaves that value out. */
  const add = (lead: string, key: string | number, given: unknown, depth: number): boolean => {
    if (depth > Part.Depth) throw notJson();
    const toJSON = given && (given as { toJSON?: unknown }).toJSON;
    const value = typeof toJSON === 'function' ? toJSON.call(given, `${key}`) : given;
    if (isShort(value)) {
      const text = JSON.stringify(value);
      if (text) put(lead + text);
      return !!text;
    }
    if (typeof value === 'string' || value instanceof String) {
      put(`${lead}"`);
      for (let at = 0; at < value.length; at += Part.SliceCharacters)
        put(JSON.stringify(value.substr(at, Part.SliceCharacters)).slice(1, -1));
      put('"');
    } else if (Array.isArray(value)) {
      put(`${lead}[`);
      for (let at = 0; at < value.length; at += Part.Members) {
        // `slice` would call a subclass's constructor.
        const run = value.constructor === Array && value.slice(at, at + Part.Members);
        if (run && run.every(isShort)) put((at ? ',' : '') + JSON.stringify(run).slice(1, -1));
        else {
          for (let n = at; n < at + Part.Members && n < value.length; n++)
            if (!add(n ? ',' : '', n, value[n], depth + 1)) put(n ? ',null' : 'null');
        }
      }
      put(']');
    } else {
      // Listing its keys would take many times its size.
      if (
        ArrayBuffer.isView(value) &&
        (value as Uint8Array).length * Part.ElementBytes > config.saveLimitBytes
      )
        throw tooBig();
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
    }
    return true;
  };

  try {
    // `undefined` or a function is left out, and the file would read as damaged.
    if (!add(before, '', data, 0)) throw notJson();
  } catch (error) {
    throw error && (error as SaveFailure).problem ? error : notJson();
  }
  pieces.push(piece + after);
  return pieces;
}
