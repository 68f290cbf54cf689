// The methods of a Map and of a Set.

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
    $.addEntry(this, key);
    return this;
  },
  delete(key: unknown): boolean {
    return $.isSet(this) ? $.deleteEntry(this, key) : $.original();
  },
  get size(): number {
    return $.isSet(this) ? $.sizeOf(this) : $.original();
  },
});
