// Rea's values and operators.
import type { Value } from './api.ts';
import { Op } from './format.ts';

/** What a `context.` source gives when it has nothing. It is never stored, and as an empty array it is false. */
export const UNKNOWN: Value = [];

/** A value as it is stored. */
export function known(value: Value): Value {
  return value === UNKNOWN ? undefined : value;
}

export const isArray = Array.isArray;

export function truthy(value: Value): boolean {
  return typeof value === 'object' && value ? value.length > 0 : !!value;
}

/** A save turns `undefined` into null inside arrays, so the two are one throughout. */
export function same(a: Value, b: Value): boolean {
  if (isArray(a)) return JSON.stringify(a) === JSON.stringify(b);
  return a === b || (a == null && b == null) || (a === '' && b === false) || (a === false && b === '');
}

function finite(number: number): number | undefined {
  return Math.abs(number) < 1e308 ? number || 0 : undefined;
}

export function toNumber(value: Value): number | undefined {
  if (typeof value === 'number') return value;
  if (typeof value === 'boolean') return +value;
  return typeof value === 'string' && value.length < 40 && /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/.test(value)
    ? +value
    : undefined;
}

/** A value as it prints. */
export function toText(value: Value): string {
  if (isArray(value))
    return value.map((item) => (isArray(item) ? `[${toText(item)}]` : toText(item))).join(', ');
  if (typeof value !== 'number' || value % 1 === 0) return value == null ? '' : `${value}`;
  return value.toPrecision(15).replace(/\.?0*(e|$)/, '$1');
}

/** The bit of a comparison's mask that holds: by number if both sides are numbers, else by text. 0 if none does. */
export function order(a: Value, b: Value): number {
  if (a == null || b == null) return 0;
  let left: Value = toNumber(a);
  let right: Value = toNumber(b);
  if (left === undefined || right === undefined) {
    left = toText(a);
    right = toText(b);
  }
  return left < right ? Op.Less : left > right ? Op.Greater : Op.Equal;
}

/** Applies an operator, from `Op.Less` to `Op.Or`. */
export function operate(op: Op, a: Value, b: Value): Value {
  if (op === Op.And && b !== UNKNOWN && !truthy(b)) return false;
  if (op === Op.Or && truthy(b)) return true;
  if (a === UNKNOWN || b === UNKNOWN) return UNKNOWN;
  if (op === Op.And || op === Op.Or) return op === Op.And;
  if (op === Op.Equal || op === Op.Unequal) return same(a, b) === (op === Op.Equal);
  if (op <= Op.AtLeast) return (op & order(a, b)) > 0;
  if (op === Op.In) return isArray(b) && b.some((item) => same(item, a));
  if (op === Op.Index) return isArray(a) && typeof b === 'number' ? a[b] : undefined;
  if (op === Op.Add && (typeof a === 'string' || typeof b === 'string')) return toText(a) + toText(b);
  const x = toNumber(a);
  const y = toNumber(b);
  if (x === undefined || y === undefined) return undefined;
  if (op === Op.Add) return finite(x + y);
  if (op === Op.Subtract) return finite(x - y);
  if (op === Op.Multiply) return finite(x * y);
  return finite(op === Op.Divide ? x / y : x % y);
}
