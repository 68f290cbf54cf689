// A file may hold anything at any place, and the editor must still open it. These read a value as what it should be.
import { isObject, type JsonObject } from '../../base/json-file.ts';

export { isObject, type JsonObject };

/** The way from the root of the game to a value. */
export type Path = readonly (string | number)[];

/** An x and a y, or a width and a height. */
export type Pair = [number, number];

/** A rectangle, in pixels or in cells. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const NO_OBJECT: JsonObject = Object.freeze(Object.create(null));

/** The object, or an empty one. */
export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : NO_OBJECT);

/** The list, or an empty one. */
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A list's items as objects, each at its own index. */
export const objectsOf = (value: unknown): JsonObject[] => listOf(value).map(objectOf);

/** The items of a member that may be one value or a list of them. */
export const oneOrMany = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value == null ? [] : [value];

/** The strings of a member that may be one or a list of them. */
export const stringsOf = (value: unknown): string[] =>
  oneOrMany(value).filter((item) => typeof item === 'string');

/** The string, or an empty one. */
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** The number, or `fallback`. */
export const numberOf = (value: unknown, fallback = 0): number =>
  Number.isFinite(value) ? (value as number) : fallback;

/** Two numbers. */
export function pairOf(value: unknown, fallback = 0): Pair {
  const [x, y] = listOf(value);
  return [numberOf(x, fallback), numberOf(y, fallback)];
}

/** `[r, g, b]` as 0xRRGGBB. */
export function colorOf(value: unknown, fallback = 0): number {
  if (!Array.isArray(value)) return fallback;
  return [0, 1, 2].reduce((color, index) => (color << 8) | (numberOf(value[index]) & 0xff), 0);
}

/** 0xRRGGBB as `[r, g, b]`. */
export const channelsOf = (color: number): number[] => [color >> 16, (color >> 8) & 0xff, color & 0xff];

/** The box that has two cells or pixels at opposite corners, both inside it. */
export function boxBetween([x1, y1]: Pair, [x2, y2]: Pair): Box {
  return {
    x: Math.min(x1, x2),
    y: Math.min(y1, y2),
    width: Math.abs(x2 - x1) + 1,
    height: Math.abs(y2 - y1) + 1,
  };
}

/** What two boxes share, if anything. */
export function overlap(a: Box, b: Box): Box | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** The least box that holds both. */
export function union(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const right = Math.max(a.x + a.width, b.x + b.width);
  return { x, y, width: right - x, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

/** Whether `path` is `start`, or leads into it. */
export const startsWith = (path: Path, start: Path): boolean =>
  start.every((step, index) => path[index] === step);

/** Whether two paths are the same. */
export const samePath = (a: Path, b: Path): boolean => a.length === b.length && startsWith(a, b);
