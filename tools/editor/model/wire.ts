// How the tree, with its comments, and bytes travel as JSON: between the page and the server, and into a kept draft.
import type { Note } from '../../base/json-file.ts';
import { getAt, type NoteKey, notesOf } from './tree.ts';
import { isObject, type JsonObject, type Path } from './values.ts';

/** The root is an object, so these numbers are free to key the comments outside its braces. */
export const enum OuterNote {
  Around = -1,
  AtEnd = -2,
}

/** A game with its comments. */
export interface PackedTree {
  json: string;
  notes: [container: Path, key: NoteKey, note: Note][];
}

/** Calls `visit` for each object and list in a tree. */
export function eachContainer(
  value: unknown,
  visit: (container: object, path: Path) => void,
  path: Path = [],
): void {
  visit(value as object, path);
  const members = Array.isArray(value) ? value.entries() : Object.entries(value as object);
  for (const [key, member] of members)
    if (typeof member === 'object' && member) eachContainer(member, visit, [...path, key]);
}

/** A tree as plain data. */
export function packTree(root: JsonObject): PackedTree {
  const notes: PackedTree['notes'] = [];
  eachContainer(root, (container, path) =>
    notesOf.get(container)?.forEach((note, key) => notes.push([path, key, note])),
  );
  return { json: JSON.stringify(root), notes };
}

/** The tree that was packed. As the parser's do, its objects have no prototype. */
export function unpackTree({ json, notes }: PackedTree): JsonObject {
  const root = JSON.parse(json, (_key, value) =>
    isObject(value) ? Object.setPrototypeOf(value, null) : value,
  );
  for (const [path, key, note] of notes) {
    const container = getAt(root, path) as object;
    notesOf.set(container, (notesOf.get(container) ?? new Map()).set(key, note));
  }
  return root;
}

/** Few enough to be a call's arguments. */
const PIECE_BYTES = 0x6000;

function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    text += btoa(
      String.fromCharCode.apply(null, bytes.subarray(at, at + PIECE_BYTES) as unknown as number[]),
    );
  }
  return text;
}

function fromBase64(text: string): Uint8Array {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** JSON in which bytes are `{"$bytes": BASE64}`. */
export function encode(message: unknown): string {
  // `value` is too late for a Buffer, which has made itself a list by then.
  return JSON.stringify(message ?? null, function (this: JsonObject, key, value) {
    return this[key] instanceof Uint8Array ? { $bytes: toBase64(this[key]) } : value;
  });
}

/** The reverse of `encode`. */
export function decode<Message>(text: string): Message {
  return JSON.parse(text, (_key, value) =>
    typeof value?.$bytes === 'string' ? fromBase64(value.$bytes) : value,
  );
}
