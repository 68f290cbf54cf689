// Maps and sets. `$.keysOf` gives one of the engine's iterators, which sees what a callback adds or deletes.

replace('', {
  Map(entries: unknown[][]): unknown {
    if (!$.isNew(this) || (entries !== undefined && !$.isPlainArray(entries))) return $.original();
    const map = $.newCollection(true);
    for (let index = 0; entries && index < entries.length; index++) {
      const entry = entries[index];
      if (!$.isPlainArray(entry)) return $.original();
      $.setEntry(map, entry[0], entry[1]);
    }
    return map;
  },

  Set(values: unknown[]): unknown {
    if (!$.isNew(this) || (values !== undefined && !$.isPlainArray(values))) return $.original();
    const set = $.newCollection(false);
    if (values) for (let index = 0; index < values.length; index++) $.setEntry(set, values[index], undefined);
    return set;
  },
});

replace('Map.prototype', {
  get(key: unknown): unknown {
    return $.isMap(this) ? $.getEntry(this, key) : $.original();
  },
  has(key: unknown): boolean {
    return $.isMap(this) ? $.hasEntry(this, key) : $.original();
  },
  set(key: unknown, value: unknown): unknown {
    if (!$.isMap(this)) return $.original();
    $.setEntry(this, key, value);
    return this;
  },
  delete(key: unknown): boolean {
    return $.isMap(this) ? $.deleteEntry(this, key) : $.original();
  },
  forEach(visit: Callback, self: unknown): void {
    if (!$.isMap(this) || !$.hasOwnBuiltIns() || typeof visit !== 'function') return $.original();
    for (const key of $.keysOf(this)) $.callBack(visit, self, $.getEntry(this, key), key, this);
  },
  get size(): number {
    return $.isMap(this) ? $.sizeOf(this) : $.original();
  },
});

replace('Set.prototype', {
  has(key: unknown): boolean {
    return $.isSet(this) ? $.hasEntry(this, key) : $.original();
  },
  add(key: unknown): unknown {
    if (!$.isSet(this)) return $.original();
    $.setEntry(this, key, undefined);
    return this;
  },
  delete(key: unknown): boolean {
    return $.isSet(this) ? $.deleteEntry(this, key) : $.original();
  },
  forEach(visit: Callback, self: unknown): void {
    if (!$.isSet(this) || !$.hasOwnBuiltIns() || typeof visit !== 'function') return $.original();
    for (const key of $.keysOf(this)) $.callBack(visit, self, key, key, this);
  },
  get size(): number {
    return $.isSet(this) ? $.sizeOf(this) : $.original();
  },
});
