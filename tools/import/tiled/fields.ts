// Checked access to what a Tiled file holds. XML gives every value as text, so text is accepted for any type.
import { Fault } from '../../base/fault.ts';
import { isObject, type JsonObject } from '../../base/json-file.ts';
import { alternatives } from '../../base/shape/shape.ts';
import { MAX_COORDINATE, MAX_DEPTH } from './limits.ts';

/** Red, green, blue and alpha, each 0 to 255. */
export type Colour = number[];

/** Runs `work`, and says of any fault without a file of its own that it is in `subject`. */
export function within<Result>(subject: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof Fault && !error.file ? new Fault(`${subject}: ${error.message}`) : error;
  }
}

/** The fault for a value that Tiled would not have written. */
export function badValue(key: string, value: unknown, wanted: string): Fault {
  const shown = typeof value === 'object' && value ? 'a list or object' : JSON.stringify(value)?.slice(0, 40);
  return new Fault(
    `${key} is ${shown ?? 'missing'}, not ${wanted}; correct it, or save the file again from Tiled`,
  );
}

/** A number, or text that spells one, as a number. Anything else is NaN. */
export function toNumber(value: unknown): number {
  return typeof value === 'number' ? value : typeof value === 'string' && value.trim() ? Number(value) : NaN;
}

/** Only a member that is absent takes its default. A null is what a script writes for NaN, and its value is lost. */
const given = (holder: JsonObject, key: string, fallback: unknown) =>
  holder[key] === undefined ? fallback : holder[key];

/** A position, size or factor. Without `fallback` it is required. */
export function number(holder: JsonObject, key: string, fallback?: number): number {
  const value = toNumber(given(holder, key, fallback));
  if (Math.abs(value) <= MAX_COORDINATE) return value;
  throw badValue(key, holder[key], `a number within ${MAX_COORDINATE} of 0`);
}

/** A whole number from `least` to `most`. Without `fallback` it is required. */
export function whole(
  holder: JsonObject,
  key: string,
  least: number,
  most: number,
  fallback?: number,
): number {
  const value = toNumber(given(holder, key, fallback));
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw badValue(key, holder[key], `a whole number from ${least} to ${most}`);
}

/** Text, which is empty if absent. */
export function text(holder: JsonObject, key: string): string {
  const value = holder[key] ?? '';
  if (typeof value === 'object') throw badValue(key, value, 'text');
  return `${value}`;
}

/** A flag, which XML writes as 0 or 1. */
export function flag(holder: JsonObject, key: string, fallback = false): boolean {
  const value = text(holder, key).trim().toLowerCase();
  if (holder[key] === null || !/^([01]|true|false|)$/.test(value))
    throw badValue(key, holder[key], 'true or false');
  return value ? value === '1' || value === 'true' : fallback;
}

/** One of some words, the first of which is the default. */
export function word(holder: JsonObject, key: string, words: string[]): string {
  const value = text(holder, key).trim() || words[0];
  if (words.includes(value)) return value;
  throw badValue(key, holder[key], alternatives(words));
}

/** An object, which is empty if absent. */
export function record(holder: JsonObject, key: string): JsonObject {
  const value = holder[key] ?? {};
  if (isObject(value)) return value;
  throw badValue(key, value, 'an object');
}

/** A list of objects, which is empty if absent. */
export function list(holder: JsonObject, key: string): JsonObject[] {
  // Some exporters write null for no properties. Any other list that is null has lost its content.
  const value = key === 'properties' ? (holder[key] ?? []) : given(holder, key, []);
  if (Array.isArray(value) && value.every(isObject)) return value;
  throw badValue(key, value, 'a list of objects');
}

/** `#RRGGBB` or `#AARRGGBB`, with or without its `#`. */
export function colour(holder: JsonObject, key: string): Colour | undefined {
  const value = text(holder, key).trim();
  if (!value) return undefined;
  const match = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(value);
  if (!match) throw badValue(key, value, 'a colour like #rrggbb');
  return [...Buffer.from(match[2] + (match[1] ?? 'ff'), 'hex')];
}

/** The class, which every Tiled but 1.9 saves as `type`. */
export function classOf(holder: JsonObject): string {
  return text(holder, 'class') || text(holder, 'type');
}

/** Custom properties as plain values. */
export function properties(holder: JsonObject, key = 'properties', depth = 0): JsonObject {
  // Before Tiled 1.2 they were saved as plain values already.
  if (isObject(holder[key])) return plainValue(holder[key], depth) as JsonObject;
  return Object.fromEntries(
    list(holder, key).map((entry) => [text(entry, 'name'), propertyValue(entry, depth)]),
  );
}

function propertyValue(entry: JsonObject, depth: number): unknown {
  checkDepth(depth);
  const { type, value } = entry;
  if (entry.members) return properties(entry, 'members', depth + 1);
  if (type === 'list') return list(entry, 'value').map((item) => propertyValue(item, depth + 1));
  if (type === 'bool') return flag(entry, 'value');
  if (type !== 'int' && type !== 'float' && type !== 'object') return plainValue(value ?? '', depth);
  if (Number.isFinite(toNumber(value))) return toNumber(value);
  throw badValue(`the property "${text(entry, 'name')}"`, value, 'a number');
}

function plainValue(value: unknown, depth: number): unknown {
  checkDepth(depth);
  if (Array.isArray(value)) return value.map((item) => plainValue(item, depth + 1));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, plainValue(member, depth + 1)]),
  );
}

/** Refuses groups and properties that nest past the limit. */
export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH)
    throw new Fault(`groups or properties nest more than ${MAX_DEPTH} deep; flatten them`);
}
