import {
  Block,
  Header,
  ItemField,
  JsonStatus,
  Kind,
  SpriteField,
  Unpacked,
} from '../../runtime/core/kernel/layout.ts';
import type { Arena } from './arena.ts';
import { allocate, free, scratchSpace } from './heap.ts';
import { readRules } from './json.ts';

interface Column {
  type: string;
  word: number;
  /** With its quotes. */
  key: string;
  bit: number;
}

/** Numbers from here on stay in the text. */
const TOO_LARGE = 1n << 22n;
const MAX_EXPONENT = 40;

/** The elements or members of a list or an object in plain JSON. */
function parts(text: string): string[] {
  const found: string[] = [];
  let part = '';
  let depth = 0;
  for (const [token] of text.slice(1, -1).matchAll(/"(?:[^"\\]|\\.)*"|./gs)) {
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    if (token !== ',' || depth) {
      part += token;
    } else {
      found.push(part);
      part = '';
    }
  }
  return part ? [...found, part] : found;
}

/** A number times `scale`, rounded with halves away from zero. */
function scaled(text: string | undefined, scale: number): number | undefined {
  const match = /^(-?)(\d+)\.?(\d*)(?:e([-+]?\d+))?$/i.exec(text ?? '');
  if (!match || Math.abs(Number(match[4] ?? 0)) > MAX_EXPONENT) return undefined;
  const power = Number(match[4] ?? 0) - match[3].length;
  const digits = BigInt(match[2] + match[3]) * 10n ** BigInt(Math.max(power, 0));
  const unit = 10n ** BigInt(Math.max(-power, 0));
  if (digits / unit >= TOO_LARGE) return undefined;
  return Number(((digits * BigInt(2 * scale)) / unit + 1n) / 2n) * (match[1] ? -1 : 1);
}

function pair(text: string): number[] | undefined {
  const [x, y] = text[0] === '[' ? parts(text).map((part) => scaled(part, 256)) : [];
  return x === undefined || y === undefined ? undefined : [x, y];
}

/** The words that a column takes from a value, once for each record; nothing if it is of another type. */
function numbers({ type }: Column, value: string): number[][] | undefined {
  const whole = scaled(value, 1);
  if (type === '%') return whole === undefined ? undefined : [[whole]];
  const pairs =
    type === ':' ? [pair(value)] : type === '*' && value[0] === '[' ? parts(value).map(pair) : undefined;
  return pairs?.every((words) => words !== undefined) ? pairs : undefined;
}

/** The records that an element makes. What they point to is added to `values`. */
function recordsOf(element: string, index: number, columns: Column[], values: string[]): Int32Array[] {
  const record = new Int32Array(SpriteField.Words);
  const strings: [Column, string][] = [];
  const rest: string[] = [];
  let repeat: [Column, number[][]] | undefined;
  let found = 0;
  for (const member of element[0] === '{' ? parts(element) : []) {
    const column = columns.find(({ key }) => member.startsWith(`${key}:`));
    const value = member.slice((column?.key.length ?? 0) + 1);
    const words = column && numbers(column, value);
    if (column?.type === '$' && value[0] === '"') strings.push([column, value]);
    else if (words && column.type === '*') repeat = [column, words];
    else if (words) record.set(words[0], column.word);
    else {
      rest.push(member);
      if (column) found |= Unpacked.Mistyped;
      continue;
    }
    found |= column.bit;
  }
  for (const [{ word }, text] of strings) {
    record[word] = values.includes(text) ? values.indexOf(text) : values.push(text) - 1;
  }
  if (rest.length) record[Unpacked.Rest] = values.push(`{${rest.join()}}`) - 1;
  record[ItemField.Z] = ((index + 1) << Unpacked.PlaceShift) | found;
  if (!repeat) return [record];
  const [{ word }, places] = repeat;
  return places.map((place) => {
    const copy = record.slice();
    copy.set(place, word);
    return copy;
  });
}

/** `Op.Unpack`. */
export function unpack(arena: Arena, length: number, scene: number, table: number, room: number): JsonStatus {
  // The text and its result are kept from the records by taking the start of the free block that they lie in.
  const space = scratchSpace(arena);
  const heldBytes = Math.ceil((length + room) / 8) * 8;
  if (length < 1 || room < 0 || heldBytes + 8 > space.bytes) return JsonStatus.Full;
  arena.words.set([heldBytes + 8, Block.Unowned], space.offset / 4 - Block.Words);
  arena.words.set([space.bytes - heldBytes, 0], (space.offset + heldBytes) / 4);

  const [list, ...entries] = readRules(arena, table).split(' ');
  const columns = entries.slice(0, Unpacked.MaxColumns).map((entry, index) => ({
    type: entry[0],
    word: parseInt(entry.slice(1)),
    key: `"${entry.replace(/^.\d+/, '')}"`,
    bit: 1 << index,
  }));
  let text = Array.from(arena.bytes.subarray(space.offset, space.offset + length), (byte) =>
    String.fromCharCode(byte),
  ).join('');
  const members = text[0] === '{' ? parts(text) : [];
  const head = `"${list}":`;
  const at = members.findLastIndex((member) => member.startsWith(head));
  let fits = true;
  if (at >= 0 && members[at][head.length] === '[') {
    const values = ['0'];
    const elements = parts(members[at].slice(head.length));
    fits = elements
      .flatMap((element, index) => recordsOf(element, index, columns, values))
      .every((record) => {
        const offset = allocate(arena, SpriteField.Words * 4, scene, Kind.Sprite, 0x7fffffff);
        if (offset) arena.words.set(record.subarray(ItemField.Kind), offset / 4 + ItemField.Kind);
        return offset;
      });
    members[at] = `${head}[${values.join()}]`;
    text = `{${members.join()}}`;
  }
  free(arena, space.offset, 0);
  if (!fits) return JsonStatus.Full;
  if (text.length > room) return JsonStatus.TooLong;
  arena.bytes.set(
    Array.from(text, (character) => character.charCodeAt(0)),
    space.offset + length,
  );
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  arena.words.set([space.offset + length, text.length, count(/,/g) + 3 * count(/[[{]/g)], Header.Out0);
  return JsonStatus.Done;
}
