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

replace('String.prototype', {
  charCodeAt(this: string, index: number): number {
    return $.isInteger(index) && index >= 0 && index < $.asciiLength(this)
      ? $.asciiCode(this, index)
      : $.original();
  },

  charAt(this: string, index: number): string {
    return $.isInteger(index) && index >= 0 && index < $.asciiLength(this)
      ? $.asciiSlice(this, index, index + 1)
      : $.original();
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
    if (!areAscii(this, separator) || limit !== undefined || !$.isPlainArray(parts)) return $.original();
    const length = $.asciiLength(this);
    let from = 0;
    if (separator === '') {
      for (; from < length; from++) $.append(parts, $.asciiSlice(this, from, from + 1));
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
