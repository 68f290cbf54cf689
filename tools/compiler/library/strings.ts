// The methods of a string, for text that is ASCII and indexes that are small integers.

/** Whether `part` stands in `text` at an index. Both are ASCII. */
function standsAt(text: string, part: string, index: number): boolean {
  const length = $.asciiLength(part);
  if (index < 0 || index + length > $.asciiLength(text)) return false;
  for (let at = 0; at < length; at++)
    if ($.asciiCode(text, index + at) !== $.asciiCode(part, at)) return false;
  return true;
}

function areAscii(text: unknown, part: unknown): boolean {
  return $.asciiLength(text) >= 0 && $.asciiLength(part) >= 0;
}

function isShortAscii(text: unknown): boolean {
  return isShortLength($.asciiLength(text));
}

function isSpace(code: number): boolean {
  return code === 32 || (code >= 9 && code <= 13);
}

function repeated(text: unknown, count: number): string {
  const parts: unknown[] = [];
  $.appendHoles(parts, count);
  $.fill(parts, text, 0, count);
  return $.joinAll(parts);
}

/** How many characters are to be added to a text, or -1 if the engine must do it. */
function missingFrom(text: unknown, length: unknown, filler: unknown): number {
  if ($.asciiLength(text) < 0 || $.asciiLength(filler) !== 1 || !isShortLength(length)) return -1;
  return $.mathMax(length - $.asciiLength(text), 0);
}

replace('String.prototype', {
  charCodeAt(this: string, index: number): number {
    const code = $.codeUnit(this, index);
    return code >= 0 ? code : $.original();
  },

  charAt(this: string, index: number): string {
    const code = $.asciiCode(this, index);
    return code >= 0 ? $.asciiCharacter(code) : $.original();
  },

  toLowerCase(this: string): string {
    return isShortAscii(this) ? $.asciiCase(this, 65) : $.original();
  },

  toUpperCase(this: string): string {
    return isShortAscii(this) ? $.asciiCase(this, 97) : $.original();
  },

  trim(this: string): string {
    let from = 0;
    let to = $.asciiLength(this);
    if (to < 0) return $.original();
    while (from < to && isSpace($.asciiCode(this, from))) from++;
    while (from < to && isSpace($.asciiCode(this, to - 1))) to--;
    return $.asciiSlice(this, from, to);
  },

  repeat(this: string, count: number): string {
    return typeof this === 'string' && isShortLength(count) ? repeated(this, count) : $.original();
  },

  padStart(this: string, length: number, filler: unknown = ' '): string {
    const missing = missingFrom(this, length, filler);
    return missing < 0 ? $.original() : repeated(filler, missing) + this;
  },

  padEnd(this: string, length: number, filler: unknown = ' '): string {
    const missing = missingFrom(this, length, filler);
    return missing < 0 ? $.original() : this + repeated(filler, missing);
  },

  slice(this: string, start?: number, end?: number): string {
    const length = $.asciiLength(this);
    if (length < 0 || !isIndexOrNone(start) || !isIndexOrNone(end)) return $.original();
    const from = clampedIndex(start, length, 0);
    const to = clampedIndex(end, length, length);
    return from < to ? $.asciiSlice(this, from, to) : '';
  },

  substring(this: string, start: number, end?: number): string {
    const length = $.asciiLength(this);
    const to = end === undefined ? length : end;
    if (!$.isInteger(start) || !$.isInteger(to) || start < 0 || start > to || to > length)
      return $.original();
    return $.asciiSlice(this, start, to);
  },

  indexOf(this: string, part: string, from = 0): number {
    if (!areAscii(this, part) || !$.isInteger(from) || from < 0 || part === '') return $.original();
    return $.asciiFind(this, part, from);
  },

  includes(this: string, part: string, from: unknown): boolean {
    return areAscii(this, part) && from === undefined ? $.asciiFind(this, part, 0) >= 0 : $.original();
  },

  startsWith(this: string, part: string, from: unknown): boolean {
    return areAscii(this, part) && from === undefined ? standsAt(this, part, 0) : $.original();
  },

  endsWith(this: string, part: string, end: unknown): boolean {
    if (!areAscii(this, part) || end !== undefined) return $.original();
    return standsAt(this, part, $.asciiLength(this) - $.asciiLength(part));
  },

  split(this: string, separator: string, limit: unknown): string[] {
    const parts: string[] = [];
    if (!areAscii(this, separator) || limit !== undefined || !$.hasOwnBuiltIns()) return $.original();
    const length = $.asciiLength(this);
    let from = 0;
    if (separator === '') {
      for (; from < length; from++) $.append(parts, this[from]);
      return parts;
    }
    for (let to; (to = $.asciiFind(this, separator, from)) >= 0; from = to + $.asciiLength(separator))
      $.append(parts, $.asciiSlice(this, from, to));
    $.append(parts, $.asciiSlice(this, from, length));
    return parts;
  },
});

replace('String', {
  fromCharCode(code: number): string {
    return $.isInteger(code) && code >= 0 && code < 128 && $.argumentCount() === 1
      ? $.asciiCharacter(code)
      : $.original();
  },
});

replace('TextEncoder.prototype', {
  encode(this: { encoding: unknown }, text: string): unknown {
    return $.asciiLength(text) > 0 && this.encoding === 'utf-8' ? $.asciiBytes(text) : $.original();
  },
});
