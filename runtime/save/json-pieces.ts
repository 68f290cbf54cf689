// Turns a save's data into JSON. `JSON.stringify` would lose what JSON lacks, and makes a text of any length, and the
// board restarts if that does not fit.
import { Byte } from '../core/files/json-tokens.ts';
import { hasRoom } from '../core/kernel/pool.ts';
import { isSavedClass } from './kinds.ts';
import { failure, type SaveFailure, tooBig } from './result.ts';
import { PIECE_CHARACTERS, PIECE_ROOM_BYTES, TextPieces } from './text-pieces.ts';
import { MOST_DEPTH } from './weight.ts';

type Key = string | number;

/** Bytes of heap for each member of a `Set` and each entry of a `Map`, once that is made a list. */
const enum Listed {
  Member = 8,
  Pair = 56,
}

/** The longest string that is quicker to look through than to hand to `JSON.stringify`. */
const SHORT_CHARACTERS = 48;

/** The failure of data that cannot be written as JSON. */
export function notJson(): SaveFailure {
  return failure('failed', `The save failed: its data must be JSON, at most ${MOST_DEPTH - 1} levels deep.`);
}

/** The failure of a member that would not come back. */
function refusal(keys: Key[], why: string): SaveFailure {
  return failure('failed', `The save failed: ${keys.join('.')} ${why}, which cannot be saved.`);
}

/** Such as `Object`, `Set` or `Function`. An object of the game's own class is what that class extends. */
function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** What an object's `toJSON` gives, if it has one. A `Date` keeps its kind. */
function savedForm(value: unknown, key: Key): unknown {
  if (typeof value !== 'object' || !value) return value;
  const { toJSON } = value as { toJSON?: unknown };
  return typeof toJSON === 'function' && !(value instanceof Date) ? toJSON.call(value, `${key}`) : value;
}

/** Whether a string is short, and stands in JSON as it is. */
function isPlain(text: string): boolean {
  if (text.length > SHORT_CHARACTERS) return false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < Byte.Space || code >= Byte.High || code === Byte.Quote || code === Byte.Backslash)
      return false;
  }
  return true;
}

class JsonWriter {
  readonly body = new TextPieces();
  readonly kinds = new TextPieces();
  /** The start of the last entry of `kinds`, or nothing while there is none. */
  lastEntry = '';
  /** The keys that lead to the value in hand. */
  private readonly path: Key[] = [];

  /** Adds the value that has a key in the one in hand. */
  member(key: Key, value: unknown): void {
    // Circular data ends here too.
    if (this.path.push(key) > MOST_DEPTH) throw notJson();
    this.value(value);
    this.path.pop();
  }

  private value(value: unknown): void {
    if (typeof value === 'string') {
      this.string(value);
    } else if (Number.isFinite(value) || typeof value === 'boolean' || value === null) {
      this.body.add(`${value}`);
    } else if (typeof value === 'number' || value === undefined) {
      this.body.add('null');
      this.noteKind(`${value}`);
    } else if (Array.isArray(value)) {
      this.list(value);
    } else if (value.constructor === Object || kindOf(value) === 'Object') {
      this.object(value as Record<string, unknown>);
    } else {
      this.builtIn(value, kindOf(value));
    }
  }

  private string(text: string): void {
    if (isPlain(text)) return this.body.add(`"${text}"`);
    this.body.add('"');
    for (let at = 0; at < text.length; at += PIECE_CHARACTERS) {
      this.body.add(JSON.stringify(text.slice(at, at + PIECE_CHARACTERS)).slice(1, -1));
    }
    this.body.add('"');
  }

  private list(list: ArrayLike<unknown>): void {
    this.body.add('[');
    for (let index = 0; index < list.length; index++) {
      if (index > 0) this.body.add(',');
      this.member(index, savedForm(list[index], index));
    }
    this.body.add(']');
  }

  private object(object: Record<string, unknown>): void {
    let count = 0;
    this.body.add('{');
    for (const name of Object.keys(object)) {
      const value = savedForm(object[name], name);
      if (value === undefined) continue;
      if (count++ > 0) this.body.add(',');
      this.string(name);
      this.body.add(':');
      this.member(name, value);
    }
    this.body.add('}');
  }

  /** Adds the plain form of a `Set`, a `Map`, a `Date` or a typed array. */
  private builtIn(value: object, kind: string): void {
    if (!isSavedClass(kind)) throw refusal(this.path, `is of type ${kind}`);
    if (ArrayBuffer.isView(value)) {
      // Its fields are not looked for, since listing its keys would take many times its size.
      this.list(value as Uint8Array);
    } else {
      const [field] = Object.keys(value);
      if (field) throw refusal([...this.path, field], `is a field of a ${kind}`);
      if (kind === 'Date') this.value(Number(value));
      else this.collection(value as Set<unknown>, kind === 'Map' ? Listed.Pair : Listed.Member);
    }
    this.noteKind(kind);
  }

  private collection(collection: Set<unknown>, bytesEach: number): void {
    const bytes = collection.size * bytesEach;
    if (bytes > 0 && !hasRoom(bytes + PIECE_ROOM_BYTES, bytes)) throw tooBig();
    this.list(Array.from(collection));
  }

  /** Notes the kind of the value in hand. Neighbours of one kind share an entry. */
  private noteKind(kind: string): void {
    const { path } = this;
    const entry = `["${kind}",${JSON.stringify(path.slice(0, -1))}`;
    if (entry !== this.lastEntry) this.kinds.add((this.lastEntry ? '],' : ',"kinds":[') + entry);
    this.kinds.add(`,${JSON.stringify(path[path.length - 1])}`);
    this.lastEntry = entry;
  }
}

/**
 * A file's JSON as short pieces of UTF-8: `head`, some data, and its `kinds` if it has any. It throws a failure if that
 * is too long, or would not come back as it is.
 */
export function jsonPieces(head: string, data: unknown): Uint8Array[] {
  const writer = new JsonWriter();
  const { body, kinds } = writer;
  try {
    const value = savedForm(data, '');
    // With no data, the file would read as damaged.
    if (value === undefined) throw notJson();
    body.add(head);
    writer.member('data', value);
  } catch (error) {
    throw (error as SaveFailure | undefined)?.problem ? error : notJson();
  }
  if (writer.lastEntry) kinds.add(']]}');
  else body.add('}');
  return [...body.finish(), ...kinds.finish()];
}
