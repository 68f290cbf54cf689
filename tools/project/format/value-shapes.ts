// The small values that assets and levels share.
import { MAX_FRAMES } from '../../import/art/limits.ts';
import { Limit } from '../../../runtime/core/kernel/layout.ts';
import { anything, list, named, number, string, table, whole } from '../../base/shape/shape.ts';

/** The loader takes coordinates up to 2^22. */
const MAX_COORDINATE = 4_000_000;

/** Letters, digits and `_`, with no digit first. */
export const IDENTIFIER = /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u;

/** A place or a length in pixels. */
export const coordinate = number(-MAX_COORDINATE, MAX_COORDINATE);

/** A length in pixels. */
export const length = number(0, MAX_COORDINATE);

/** The index of a frame or a tile. */
export const frameIndex = whole(0, MAX_FRAMES - 1);

/** A name that something else refers to. */
export const name = string('a name in "double quotes"');

/** `[r, g, b]`. */
export const color = named('Rgb', 'Red, green and blue, each from 0 to 255. A fourth number is ignored.', {
  ...list(whole(0, 255), '[r, g, b], each from 0 to 255', 3, 4),
  // A colour is one value to its author, so it is refused as a whole.
  rule: {
    holds: (items: number[]) => items.every((item) => Number.isInteger(item) && item >= 0 && item <= 255),
    fault: 'is not a colour',
  },
  correct(text) {
    if (!/^#?([\da-f]{3}){1,2}$/i.test(text)) return undefined;
    const digits = text.replace('#', '').replace(/^(.)(.)(.)$/, '$1$1$2$2$3$3');
    return `write [${digits
      .match(/../g)!
      .map((pair) => parseInt(pair, 16))
      .join(', ')}]`;
  },
});

/** `[x, y]`. */
export const position = named('Position', '[x, y] in pixels.', list(coordinate, '[x, y] in pixels', 2, 2));

/** `[width, height]` of a frame or a screen. */
export const size = named(
  'Size',
  '[width, height] in whole pixels.',
  list(whole(1, Limit.Frame), `[width, height] in whole pixels, from 1 to ${Limit.Frame}`, 2, 2),
);

/** A tile and its orientation. */
export const cell = whole(0, 2047, 'a tile and its orientation as one number');

/** The alphabet of a map's rows. */
export const legend = named(
  'Legend',
  'The cell that each character of a row stands for: a tile, plus 256 to flip x, 512 to flip y and 1024 to transpose.',
  table(cell, 'an object like {".": 0, "#": 1}', string('one character', /^[^]$/u)),
);

/** An object that is the game's own. */
export const freeData = table(anything, 'an object, {...}');
