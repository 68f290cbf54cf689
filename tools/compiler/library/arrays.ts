// The methods of an array that take no callback, and `sort`. Whatever is unusual is left to the engine.

/** An index as `slice` takes it, from 0 to the length. */
function clampedIndex(index: number | undefined, length: number, otherwise: number): number {
  if (index === undefined) return otherwise;
  if (index < 0) return index + length < 0 ? 0 : index + length;
  return index < length ? index : length;
}

function isIndexOrNone(index: unknown): boolean {
  return index === undefined || $.isInteger(index);
}

function hasUndefined(values: unknown[]): boolean {
  for (let index = 0; index < $.arrayLength(values); index++) if (values[index] === undefined) return true;
  return false;
}

/** Frees the elements of a working copy at once, so that a sort in a loop does not bring a collection nearer. */
function discard(copy: unknown[]): void {
  $.splice(copy, 0, $.arrayLength(copy), 0);
}

/** The steps of firmware/engine/sort.c, so that an inconsistent order gives the same result. */
function mergeSorted(values: unknown[], order: (a: unknown, b: unknown) => number): unknown[] {
  const length = $.arrayLength(values);
  let sorted = 1;
  while (sorted < length && !(+order(values[sorted - 1], values[sorted]) > 0)) sorted++;
  if (sorted >= length) return values;
  const left: unknown[] = $.appendRange([], values, 0, length);
  for (let width = 1; width < length; width *= 2) {
    for (let middle = width; middle < length; middle += 2 * width) {
      const end = $.mathMin(middle + width, length);
      if (end <= sorted) continue;
      let at = middle - width;
      for (let index = 0; index < width; index++) left[index] = values[at + index];
      for (let next = 0, right = middle, b = values[right]; next < width; next++) {
        const a = left[next];
        while (right < end && +order(a, b) > 0) {
          values[at++] = b;
          if (++right < end) b = values[right];
        }
        values[at++] = a;
      }
    }
  }
  discard(left);
  return values;
}

replace('Array.prototype', {
  push(this: unknown[]): number {
    if (!$.isPlainArray(this)) return $.original();
    for (let index = 0; index < $.argumentCount(); index++) $.append(this, $.argument(index));
    return $.arrayLength(this);
  },

  pop(this: unknown[]): unknown {
    if (!$.isDenseArray(this) || $.arrayLength(this) === 0) return $.original();
    const index = $.arrayLength(this) - 1;
    const value = this[index];
    $.splice(this, index, 1, 0);
    return value;
  },

  shift(this: unknown[]): unknown {
    if (!$.isDenseArray(this) || $.arrayLength(this) === 0) return $.original();
    const value = this[0];
    $.splice(this, 0, 1, 0);
    return value;
  },

  unshift(this: unknown[], value: unknown): number {
    if (!$.isDenseArray(this) || $.argumentCount() !== 1) return $.original();
    $.splice(this, 0, 0, 1);
    this[0] = value;
    return $.arrayLength(this);
  },

  splice(this: unknown[], start: number, count: number, value: unknown): unknown[] {
    const added = $.argumentCount() - 2;
    if (!$.isDenseArray(this) || !$.isInteger(start) || !$.isInteger(count) || count < 0 || added > 1)
      return $.original();
    const from = clampedIndex(start, $.arrayLength(this), 0);
    const to = count < $.arrayLength(this) - from ? from + count : $.arrayLength(this);
    const removed = $.appendRange([], this, from, to);
    $.splice(this, from, to - from, added);
    if (added > 0) this[from] = value;
    return removed;
  },

  slice(this: unknown[], start?: number, end?: number): unknown[] {
    if (!$.isDenseArray(this) || !isIndexOrNone(start) || !isIndexOrNone(end)) return $.original();
    return $.appendRange(
      [],
      this,
      clampedIndex(start, $.arrayLength(this), 0),
      clampedIndex(end, $.arrayLength(this), $.arrayLength(this)),
    );
  },

  concat(this: unknown[], other: unknown[]): unknown[] {
    if (!$.isDenseArray(this) || !$.isDenseArray(other) || $.argumentCount() !== 1) return $.original();
    return $.appendRange($.appendRange([], this, 0, $.arrayLength(this)), other, 0, $.arrayLength(other));
  },

  indexOf(this: unknown[], value: unknown, from = 0): number {
    if (!$.isDenseArray(this) || !$.isInteger(from) || from < 0) return $.original();
    return $.findElement(this, value, from);
  },

  includes(this: unknown[], value: unknown, from = 0): boolean {
    if (!$.isDenseArray(this) || !$.isInteger(from) || from < 0 || value !== value) return $.original();
    return $.findElement(this, value, from) >= 0;
  },

  fill(this: unknown[], value: unknown, start?: number, end?: number): unknown[] {
    if (!$.isPlainArray(this) || !isIndexOrNone(start) || !isIndexOrNone(end)) return $.original();
    $.fill(
      this,
      value,
      clampedIndex(start, $.arrayLength(this), 0),
      clampedIndex(end, $.arrayLength(this), $.arrayLength(this)),
    );
    return this;
  },

  reverse(this: unknown[]): unknown[] {
    if (!$.isDenseArray(this)) return $.original();
    for (let low = 0, high = $.arrayLength(this) - 1; low < high; low++, high--) {
      const value = this[low];
      this[low] = this[high];
      this[high] = value;
    }
    return this;
  },

  join(this: unknown[], separator: unknown = ','): string {
    if (!$.isDenseArray(this) || typeof separator !== 'string') return $.original();
    const parts: unknown[] = [];
    for (let index = 0, length = $.arrayLength(this); index < length; index++) {
      const value = this[index];
      if (typeof value !== 'string' && typeof value !== 'number') return $.original();
      if (index > 0 && separator !== '') $.append(parts, separator);
      $.append(parts, $.toText(value));
    }
    return $.joinAll(parts);
  },

  sort(this: unknown[], order: (a: unknown, b: unknown) => number): unknown[] {
    if (!$.isDenseArray(this) || typeof order !== 'function' || hasUndefined(this)) return $.original();
    const sorted = mergeSorted($.appendRange([], this, 0, $.arrayLength(this)), order);
    for (let index = 0; index < $.arrayLength(sorted); index++) this[index] = sorted[index];
    discard(sorted);
    return this;
  },
});

/** The engine may give a longer array another form. */
function isShortLength(length: unknown): length is number {
  return $.isInteger(length) && length >= 0 && length <= 1024;
}

replace('', {
  Array(length: unknown): unknown[] {
    if ($.argumentCount() !== 1 || !isShortLength(length)) return $.original();
    const array: unknown[] = [];
    $.appendHoles(array, length);
    return array;
  },
});

replace('Array', {
  isArray(value: unknown): boolean {
    if ($.isPlainArray(value)) return true;
    // A revoked proxy throws, and may be one of a function.
    return !$.isSimple(value) && (typeof value === 'object' || typeof value === 'function') && $.original();
  },

  from(
    this: unknown,
    source: ArrayLike<unknown> & Iterable<unknown>,
    make?: Callback,
    self?: unknown,
  ): unknown[] {
    const array: unknown[] = [];
    if (this !== Array || !$.hasOwnBuiltIns() || (make !== undefined && typeof make !== 'function'))
      return $.original();
    if ($.isPlainIterable(source)) {
      for (const value of source) $.append(array, make ? $.callBack(make, self, value, array.length) : value);
      return array;
    }
    // `{ length: 8 }`.
    const keys = $.ownKeys(source);
    if (!keys || keys.length !== 1 || keys[0] !== 'length' || Symbol.iterator in source) return $.original();
    const { length } = source;
    if (!$.isInteger(length)) return $.original();
    for (let index = 0; index < length; index++) {
      const value = source[index];
      $.append(array, make ? $.callBack(make, self, value, index) : value);
    }
    return array;
  },
});
