// Checks of authored values. An engine's own TypeError would name no field, and differs between back ends.
import { FileList } from '../core/files/json.ts';
import type { List } from '../core/list.ts';
import type { Color } from '../scene/color.ts';

const enum Most {
  /** A record's position holds twice this, which leaves room to move. */
  Pixels = 1 << 22,
}

/** Throws the error for a field that is not what it must be. */
export function mustBe(field: string, what: string): never {
  throw Error(`${field} must be ${what}`);
}

/** A field that is an object. */
export function object<Value>(value: Value, field: string): NonNullable<Value> {
  return value && typeof value === 'object' && !Array.isArray(value) ? value : mustBe(field, 'an object');
}

/** A field that is a list; empty if it is absent. */
export function list<Element>(value: Element[] | undefined, field: string): Element[] {
  return Array.isArray(value) ? value : value ? mustBe(field, 'a list') : [];
}

/** A field that is a list, which may have stayed in its file, if it is given. */
export function longList<Element>(
  value: List<Element> | undefined,
  field: string,
  what: string,
): List<Element> | undefined {
  if (value === undefined || value === null) return undefined;
  return Array.isArray(value) || value instanceof FileList ? value : mustBe(field, what);
}

/** A field that is of a type, if it is given. */
export function optional<Value>(
  value: Value | undefined,
  field: string,
  type: 'string' | 'number',
): Value | undefined {
  if (value === undefined || value === null) return undefined;
  return typeof value === type ? value : mustBe(field, `a ${type}`);
}

/** A field that starts with two numbers. */
export function pair(value: number[] | undefined, field: string, what = 'two numbers'): number[] {
  if (!Array.isArray(value) || typeof value[0] !== 'number' || typeof value[1] !== 'number')
    mustBe(field, what);
  if (Math.abs(value[0]) > Most.Pixels || Math.abs(value[1]) > Most.Pixels)
    mustBe(field, `within ${Most.Pixels} of 0`);
  return value;
}

/** A field that is `[r, g, b]`, or absent if there is a fallback. */
export function color(value: unknown, field: string, fallback?: Color): Color {
  if (!value && fallback !== undefined) return fallback;
  const rgb = value as number[];
  const sound = rgb && rgb.length > 2 && typeof (rgb[0] + rgb[1] + rgb[2]) === 'number';
  if (!sound || (rgb[0] | rgb[1] | rgb[2]) >> 8) mustBe(field, '[r, g, b], each from 0 to 255');
  return (rgb[0] << 16) | (rgb[1] << 8) | rgb[2];
}
