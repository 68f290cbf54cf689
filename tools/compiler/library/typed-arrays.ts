// The methods that all typed arrays share.

replace('Object.getPrototypeOf(Int8Array.prototype)', {
  fill(this: number[], value: unknown, start?: number, end?: number): number[] {
    const length = $.typedLength(this);
    if (length < 0 || typeof value !== 'number' || !isIndexOrNone(start) || !isIndexOrNone(end))
      return $.original();
    const to = clampedIndex(end, length, length);
    for (let index = clampedIndex(start, length, 0); index < to; index++) this[index] = value;
    return this;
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
