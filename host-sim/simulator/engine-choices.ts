// Where the standard leaves room and the chip's own routine is a good one, the simulator makes the same choice.
import type { Realm } from './realm.ts';

type Order = (left: unknown, right: unknown) => number;
type List = Record<number, unknown> & { length: number };

/** The steps of firmware/engine/sort.c, so that a comparator gets the same calls as on the chip. */
function mergeSorted(values: unknown[], order: Order): unknown[] {
  let sorted = 1;
  while (sorted < values.length && !(+order(values[sorted - 1], values[sorted]) > 0)) sorted++;
  for (let width = 1; width < values.length; width *= 2) {
    for (let middle = width; middle < values.length; middle += 2 * width) {
      const [left, end] = [values.slice(middle - width, middle), Math.min(middle + width, values.length)];
      if (end <= sorted) continue;
      for (let at = middle - width, next = 0, right = middle; next < width; at++)
        values[at] = right < end && +order(left[next], values[right]) > 0 ? values[right++] : left[next++];
    }
  }
  return values;
}

/** The built-in methods that have been replaced, by their replacements. A borrowed realm meets its own again. */
const originals = new WeakMap<object, unknown>();

/** Replaces a method. `make` is given the host's own, and gives an object that holds the new one. */
function replace<Method extends object>(
  owner: Record<string, unknown>,
  name: string,
  make: (original: Method) => Record<string, Method>,
): void {
  const original = (originals.get(owner[name] as Method) ?? owner[name]) as Method;
  const method = make(original)[name];
  originals.set(method, original);
  owner[name] = method;
}

type Sort = (this: List, order?: Order) => List;
type ToText = (this: unknown) => string;

/**
 * Gives a realm the chip's `sort`, and makes its `toLocale` methods pass over the computer's locale and their arguments.
 * runtime/built-ins/locale.ts has those that a game is likely to want.
 */
export function followEngineChoices({ global }: Realm): void {
  const prototypeOf = (type: string) => (global[type] as { prototype: Record<string, unknown> }).prototype;
  const typedArrays = Object.getPrototypeOf(prototypeOf('Uint8Array'));

  replace<Sort>(prototypeOf('Array'), 'sort', (original) => ({
    sort(order) {
      // The order of texts is fixed by the standard, and so is the error for what is no function.
      if (typeof order !== 'function' || Object(this) !== this) return original.call(this, order);
      const indexes = Array.from({ length: this.length }, (_, index) => index).filter((index) =>
        Object.hasOwn(this, index),
      );
      const sorted = mergeSorted(
        indexes.map((index) => this[index]),
        (a, b) => (a === undefined ? Number(b !== undefined) : b === undefined ? -1 : order(a, b)),
      );
      sorted.forEach((value, index) => (this[index] = value));
      for (const index of indexes) if (index >= sorted.length) delete this[index];
      return this;
    },
  }));
  replace<Sort>(typedArrays, 'sort', (original) => ({
    sort(order) {
      if (typeof order !== 'function' || !ArrayBuffer.isView(this)) return original.call(this, order);
      mergeSorted(Array.from(this), order).forEach((value, index) => (this[index] = value));
      return this;
    },
  }));

  for (const lists of [prototypeOf('Array'), typedArrays]) {
    replace<ToText>(lists, 'toLocaleString', (original) => ({
      toLocaleString() {
        return original.call(this);
      },
    }));
  }
  const strings = prototypeOf('String') as Record<string, ToText>;
  Object.assign(strings, {
    toLocaleUpperCase() {
      return strings.toUpperCase.call(this);
    },
    toLocaleLowerCase() {
      return strings.toLowerCase.call(this);
    },
  });
}
