// Listing and copying the properties of plain objects, calling functions, and conversions.

replace('Object', {
  keys(object: unknown): string[] {
    return $.ownKeys(object) || $.original();
  },

  values(object: Record<string, unknown>): unknown[] {
    const list: unknown[] | undefined = $.ownKeys(object);
    if (!list) return $.original();
    for (let index = 0; index < list.length; index++) list[index] = object[list[index] as string];
    return list;
  },

  entries(object: Record<string, unknown>): unknown[] {
    const list: unknown[] | undefined = $.ownKeys(object);
    if (!list) return $.original();
    for (let index = 0; index < list.length; index++)
      list[index] = [list[index], object[list[index] as string]];
    return list;
  },

  /** An object spread is lowered to this. */
  assign(target: unknown, source: unknown): unknown {
    return $.argumentCount() === 2 && $.copyProperties(target, source) ? target : $.original();
  },

  /** The rest of an object asks this. An object whose keys can be listed has no symbols. */
  getOwnPropertySymbols(object: unknown): symbol[] {
    return $.ownKeys(object) ? [] : $.original();
  },
});

replace('Object.prototype', {
  hasOwnProperty(key: unknown): boolean {
    const hasIt = $.hasOwn(this, key);
    return hasIt === undefined ? $.original() : hasIt;
  },
});

replace('Function.prototype', {
  call(this: unknown, self: unknown): unknown {
    return typeof this === 'function' && $.argumentCount() > 0 ? $.passOn(this, self) : $.original();
  },

  apply(this: unknown, self: unknown, list: unknown[]): unknown {
    if (typeof this !== 'function' || !$.isDenseArray(list)) return $.original();
    return $.apply(this, self, $.appendRange([], list, 0, list.length));
  },
});

replace('', {
  Number(value: unknown): number {
    return !$.isNew(this) &&
      (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean')
      ? +value
      : $.original();
  },

  String(value: unknown): string {
    return !$.isNew(this) && (typeof value === 'string' || typeof value === 'number')
      ? `${value}`
      : $.original();
  },
});

replace('Number', {
  isInteger(value: unknown): boolean {
    return $.isInteger(value) || (typeof value === 'number' && value - $.mathFloor(value) === 0);
  },
});
