import jsonc, { type JSONPath } from 'jsonc-parser';
import { Fault, type Place } from './fault.ts';
import { syntaxFault } from './json-faults.ts';
import { placesIn, positionsIn } from './json-places.ts';
import { decodeText } from './text.ts';

/** A JSON object whose members have not been checked. */
export type JsonObject = Record<string, unknown>;

/** A parsed JSON file that can say where each of its values is. */
export interface JsonFile {
  root: JsonObject;
  /** The place of the value at `path`, or of its nearest ancestor if it is absent. */
  placeOf(path: JSONPath): Place;
}

/** What the text says about one member or element, besides its value. */
export interface Note {
  /** Comments on lines of their own above it. */
  before?: string[];
  /** Comments on its last line. */
  after?: string[];
  /** The text of a number that a double cannot hold. */
  digits?: string;
}

/** The key of the note for what follows a container's last member. */
export const END = Symbol('end');

/** Each object's or list's notes, by key or index. The root value is element 0 of `WHOLE_FILE`. */
export type Notes = Map<object, Map<string | number | typeof END, Note>>;

/** Stands for the container of the root value. */
export const WHOLE_FILE = {};

/** A file with all that is needed to write it back. */
export interface JsonDocument extends JsonFile {
  /** As it is in the file, with any BOM, so that a byte which the device names is the file's own. */
  text: string;
  notes: Notes;
  /** The path of each key that its object has more than once. The last one counts. */
  repeatedKeys: JSONPath[];
}

/** Sixteen times what the board's flash can hold, which leaves room for an editor save's pictures. */
export const MAX_JSON_MEGABYTES = 8;

const BOM = '\ufeff';
/** The parser recurses, and must not run out of stack. */
const MAX_DEPTH = 256;
/** Twice the cells that the board's flash can hold. Finding a fault's place takes memory for each. */
const MAX_VALUES = 1_000_000;
/** An object costs some 250 bytes of memory, for as little as three of text. */
const MAX_CONTAINERS = 300_000;
/** A double keeps any number with no more digits than this. */
const EXACT_DIGITS = 15;

/** Whether `value` is a JSON object, as opposed to an array or a scalar. */
export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The note of a container's member, made if there is none. */
export function noteOf(notes: Notes, container: object, key: string | number | typeof END): Note {
  const members = notes.get(container) ?? notes.set(container, new Map()).get(container)!;
  return members.get(key) ?? members.set(key, {}).get(key)!;
}

/**
 * Parses a file that holds one object, in the dialect that the device reads too: UTF-8 with an optional
 * BOM, comments and trailing commas. `file` is its name in messages. Objects have no prototype.
 */
export function parseJsonFile(bytes: Uint8Array, file: string): JsonDocument {
  if (bytes.length > MAX_JSON_MEGABYTES * 2 ** 20) {
    throw new Fault(`it is over the limit of ${MAX_JSON_MEGABYTES} MB; shrink it`, { file });
  }
  const text = decodeText(bytes, file);
  const bomBytes = bytes.length - Buffer.byteLength(text);
  const { root, notes, repeatedKeys } = readValues(text, file, bomBytes);
  const placeOf = placesIn(text, file);
  if (!isObject(root)) throw new Fault('this is not a JSON object; start it with {', placeOf([]));
  return { root, placeOf, text: bomBytes > 0 ? BOM + text : text, notes, repeatedKeys };
}

function readValues(text: string, file: string, bomBytes: number) {
  const notes: Notes = new Map();
  const repeatedKeys: JSONPath[] = [];
  const whole: unknown[] = [];
  /** Each open container, and the key or index of its latest member. */
  const open = [{ container: whole as JsonObject | unknown[], key: -1 as string | number }];
  let top = open[0];
  let valueCount = 0;
  let containerCount = 0;
  let waiting: string[] = [];
  /** Where the latest member ended, while a comment could still be on its line. */
  let memberEnd = -1;

  const note = (key: string | number | typeof END = top.key) =>
    noteOf(notes, top.container === whole ? WHOLE_FILE : top.container, key);
  const placeWaiting = (key?: typeof END): void => {
    if (waiting.length === 0) return;
    note(key).before = waiting;
    waiting = [];
  };
  const add = (value: unknown): void => {
    if (++valueCount > MAX_VALUES) throw new Fault(`it has over ${MAX_VALUES} values; shrink it`, { file });
    const { container } = top;
    if (Array.isArray(container)) top.key = container.push(value) - 1;
    else container[top.key] = value;
    placeWaiting();
  };
  const begin = (container: JsonObject | unknown[], offset: number): void => {
    if (open.length > MAX_DEPTH) {
      const place = { file, ...positionsIn(text)(offset) };
      throw new Fault('the JSON nests too deeply; check the brackets', place);
    }
    if (++containerCount > MAX_CONTAINERS)
      throw new Fault(`it has over ${MAX_CONTAINERS} objects and lists; shrink it`, { file });
    add(container);
    open.push((top = { container, key: -1 }));
    memberEnd = -1;
  };
  const end = (offset: number): void => {
    placeWaiting(END);
    open.pop();
    top = open.at(-1)!;
    memberEnd = offset + 1;
  };

  jsonc.visit(
    text,
    {
      onObjectBegin: (offset) => begin(Object.create(null), offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(key) {
        top.key = key;
        if (key in top.container) repeatedKeys.push(open.slice(1).map((level) => level.key));
        memberEnd = -1;
      },
      onLiteralValue(value, offset, length) {
        add(value);
        memberEnd = offset + length;
        if (typeof value !== 'number' || (length <= EXACT_DIGITS && Number.isFinite(value))) return;
        const digits = text.slice(offset, memberEnd);
        if (!Number.isFinite(value) || /^-?\d+$/.test(digits)) note().digits = digits;
      },
      onComment(offset, length) {
        const lines = text.slice(offset, offset + length).split(/\r\n|\r|\n/);
        const comment = lines.map((line) => line.trimEnd()).join('\n');
        const isAfter = memberEnd >= 0 && !/[\r\n]/.test(text.slice(memberEnd, offset));
        (isAfter ? (note().after ??= []) : waiting).push(comment);
        memberEnd = isAfter ? offset + length : -1;
      },
      onError(error, offset, length) {
        throw syntaxFault(text, { error, offset, length }, file, bomBytes);
      },
    },
    { allowTrailingComma: true },
  );
  placeWaiting(END);
  return { root: whole[0], notes, repeatedKeys };
}
