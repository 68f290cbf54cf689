// The methods of an array that take a callback. A call with an arrow is inlined but for the method's first statement.
// The callback may change the array in any way, so each element is read as any other code would.

replace('Array.prototype', {
  forEach(this: unknown[], callback: Callback, self: unknown): void {
    if (!$.isPlainArray(this) || typeof callback !== 'function') return $.original();
    for (let index = 0, length = $.arrayLength(this); index < length; index++) {
      const value = this[index];
      if (value !== undefined || index in this) $.callBack(callback, self, value, index, this);
    }
  },

  map(this: unknown[], callback: Callback, self: unknown): unknown[] {
    if (!$.isPlainArray(this) || typeof callback !== 'function') return $.original();
    const results: unknown[] = [];
    for (let index = 0, length = $.arrayLength(this); index < length; index++) {
      const value = this[index];
      if (value !== undefined || index in this)
        $.append(results, $.callBack(callback, self, value, index, this));
      else $.appendHoles(results, 1);
    }
    return results;
  },

  filter(this: unknown[], callback: Callback, self: unknown): unknown[] {
    if (!$.isPlainArray(this) || typeof callback !== 'function') return $.original();
    const kept: unknown[] = [];
    for (let index = 0, length = $.arrayLength(this); index < length; index++) {
      const value = this[index];
      if ((value !== undefined || index in this) && $.callBack(callback, self, value, index, this))
        $.append(kept, value);
    }
    return kept;
  },

  some(this: unknown[], callback: Callback, self: unknown): boolean {
    if (!$.isPlainArray(this) || typeof callback !== 'function') return $.original();
    for (let index = 0, length = $.arrayLength(this); index < length; index++) {
      const value = this[index];
      if ((value !== undefined || index in this) && $.callBack(callback, self, value, index, this))
        return true;
    }
    return false;
  },

  every(this: unknown[], callback: Callback, self: unknown): boolean {
    if (!$.isPlainArray(this) || typeof callback !== 'function') return $.original();
    for (let index = 0, length = $.arrayLength(this); index < length; index++) {
      const value = this[index];
      if ((value !== undefined || index in this) && !$.callBack(callback, self, value, index, this))
        return false;
    }
    return true;
  },

  find(this: unknown[], callback: Callback, self: unknown): unknown {
    if (!$.isPlainArray(this) || typeof callback !== 'function') return $.original();
    for (let index = 0, length = $.arrayLength(this); index < length; index++) {
      const value = this[index];
      if ($.callBack(callback, self, value, index, this)) return value;
    }
    return undefined;
  },

  findIndex(this: unknown[], callback: Callback, self: unknown): number {
    if (!$.isPlainArray(this) || typeof callback !== 'function') return $.original();
    for (let index = 0, length = $.arrayLength(this); index < length; index++)
      if ($.callBack(callback, self, this[index], index, this)) return index;
    return -1;
  },

  reduce(this: unknown[], callback: Callback, total: unknown): unknown {
    if (!$.isPlainArray(this) || typeof callback !== 'function') return $.original();
    const length = $.arrayLength(this);
    let index = 0;
    if ($.argumentCount() < 2) {
      while (index < length && this[index] === undefined && !(index in this)) index++;
      if (index === length) throw new TypeError('Missing array element.');
      total = this[index++];
    }
    for (; index < length; index++) {
      const value = this[index];
      if (value !== undefined || index in this)
        total = $.callBack(callback, undefined, total, value, index, this);
    }
    return total;
  },
});
