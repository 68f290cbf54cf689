import { END, isObject, type JsonObject, type Note, type Notes, WHOLE_FILE } from '../../base/json-file.ts';
import { gameShape } from './game-shape.ts';
import type { Shape } from '../../base/shape/shape.ts';

/** Records whose members `fmt` puts in order. All others keep the maker's. */
const ORDERED = new Set(['GameJson', 'Asset', 'Level', 'Layer', 'Zone', 'Point', 'Camera']);
const MAP_KEYS = new Set(['rows', 'grid']);

const byCodePoint = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));
const isWholeNumber = (key: string) => /^-?\d+$/.test(key);

function orderedKeys(object: JsonObject, shape: Shape | undefined): string[] {
  const keys = Object.keys(object).filter((key) => object[key] !== undefined);
  if (shape === gameShape.fields.assets.shape) return keys.sort(byCodePoint);
  if (ORDERED.has(shape?.name ?? '')) {
    const order =
      shape?.is === 'tagged' ? shape.order : shape?.is === 'record' ? Object.keys(shape.fields) : [];
    const unknown = keys.filter((key) => !order.includes(key)).sort(byCodePoint);
    return [...order.filter((key) => keys.includes(key)), ...unknown];
  }
  const numbers = keys.filter(isWholeNumber).sort((a, b) => Number(a) - Number(b));
  return [...numbers, ...keys.filter((key) => !isWholeNumber(key))];
}

function memberShape(shape: Shape | undefined, key: string | number): Shape | undefined {
  if (typeof key === 'number') return shape?.is === 'list' ? shape.items : undefined;
  if (shape?.is === 'table') return shape.values;
  return shape?.is === 'record' && Object.hasOwn(shape.fields, key) ? shape.fields[key].shape : undefined;
}

/** A game's JSON as `fmt` writes it. `notes` carries the comments of the text that it was read from. */
export function canonicalText(root: JsonObject, notes: Notes = new Map()): string {
  const lines: string[] = [];
  const unwritten = new Set([...notes.values()].flatMap((members) => [...members.values()]));

  const take = (container: object, key: string | number | typeof END): Note => {
    const note = notes.get(container)?.get(key) ?? {};
    unwritten.delete(note);
    return note;
  };
  const writeComments = ({ before = [] }: Note, indent: string): void => {
    for (const comment of before) lines.push(indent + comment);
  };

  function write(
    value: unknown,
    shape: Shape | undefined,
    head: string,
    tail: string,
    indent: string,
    note: Note,
    isMap = false,
  ): void {
    writeComments(note, indent);
    const ending = [tail, ...(note.after ?? [])].join(' ');
    const isList = Array.isArray(value);
    if (!isList && !isObject(value)) {
      lines.push(indent + head + (note.digits ?? JSON.stringify(value)) + ending);
      return;
    }
    const keys = isList ? [...value.keys()] : orderedKeys(value, shape);
    const isFlat = isList && !isMap && value.every((item) => typeof item !== 'object' || item === null);
    if ((isFlat || keys.length === 0) && !notes.has(value)) {
      const flat = isList ? `[${value.map((item) => JSON.stringify(item ?? null)).join(', ')}]` : '{}';
      lines.push(indent + head + flat + ending);
      return;
    }
    lines.push(indent + head + (isList ? '[' : '{'));
    keys.forEach((key, index) =>
      write(
        (value as JsonObject)[key],
        memberShape(shape, key),
        isList ? '' : `${JSON.stringify(key)}: `,
        index < keys.length - 1 ? ',' : '',
        `${indent} `,
        take(value, key),
        shape?.name === 'Layer' && MAP_KEYS.has(`${key}`),
      ),
    );
    writeComments(take(value, END), `${indent} `);
    lines.push(indent + (isList ? ']' : '}') + ending);
  }

  write(root, gameShape, '', '', '', take(WHOLE_FILE, 0));
  writeComments(take(WHOLE_FILE, END), '');
  // Upgrading may remove what a comment stood beside. It then ends the file, rather than being lost.
  for (const { before = [], after = [] } of unwritten) lines.push(...before, ...after);
  return `${lines.join('\n')}\n`;
}
