// The methods that all typed arrays share.

function areNumbers(values: unknown[]): boolean {
  for (let index = 0; index < $.arrayLength(values); index++)
    if (typeof values[index] !== 'number') return false;
  return true;
}

replace('Object.getPrototypeOf(Int8Array.prototype)', {
  fill(this: number[], value: unknown, start?: number, end?: number): number[] {
    return $.typedFill(this, value, start, end) ? this : $.original();
  },

  subarray(this: number[], start?: number, end?: number): unknown {
    const part = $.typedPart(this, start, end);
    return part === undefined ? $.original() : part;
  },

  slice(this: number[], start?: number, end?: number): unknown {
    const copy = $.typedSlice(this, start, end);
    return copy === undefined ? $.original() : copy;
  },

  set(this: number[], source: unknown[], offset = 0): void {
    const length = $.typedLength(this);
    if (length < 0 || !$.isInteger(offset) || offset < 0) return $.original();
    if ($.typedCopy(this, source, offset)) return;
    if (!$.isDenseArray(source) || offset + $.arrayLength(source) > length || !areNumbers(source))
      return $.original();
    for (let index = 0; index < $.arrayLength(source); index++)
      this[offset + index] = source[index] as number;
  },

  forEach(this: number[], visit: Callback, self: unknown): void {
    const length = $.typedLength(this);
    if (length < 0 || typeof visit !== 'function') return $.original();
    for (let index = 0; index < length; index++) $.callBack(visit, self, this[index], index, this);
  },

  reduce(this: number[], combine: Callback, total: unknown): unknown {
    const length = $.typedLength(this);
    if (length < 0 || typeof combine !== 'function' || $.argumentCount() < 2) return $.original();
    for (let index = 0; index < length; index++) total = combine(total, this[index], index, this);
    return total;
  },
});
