import { store } from '../core/kernel/heap.ts';
import { inBits } from './ranges.ts';

/** Glyphs of one size, to use in place of the built-in 6x12 ones. */
export class Font {
  /** @internal */
  readonly address: number;

  /**
   * Each glyph is a byte a row, the leftmost pixel in bit 7, so `width` is at most 8.
   * A character with no glyph draws as a filled cell.
   */
  constructor(
    readonly width: number,
    readonly height: number,
    glyphs: Record<string, readonly number[]>,
  ) {
    if (!(width >= 1 && width <= 8 && height >= 1 && height <= 255) || width % 1 || height % 1)
      throw Error('a font is 1x1 to 8x255 pixels');
    const characters = Object.keys(glyphs).sort();
    const count = characters.length + 1;
    const content = new Uint8Array(4 + count * (2 + height));
    const rowsAt = (index: number): number => 4 + count * 2 + index * height;
    content.set([width, height, count, count >> 8]);
    content.fill(0xff, rowsAt(0), rowsAt(1));
    characters.forEach((character, index) => {
      if (character.length !== 1 || glyphs[character].length !== height) {
        throw Error(`glyph "${character}" must be one character with ${height} rows`);
      }
      for (const row of glyphs[character])
        if (row !== (row & 255)) inBits(`a row of glyph "${character}"`, row, 255);
      const code = character.charCodeAt(0);
      content.set([code, code >> 8], 6 + index * 2);
      content.set(glyphs[character], rowsAt(index + 1));
    });
    this.address = store(content, 'a font');
  }
}
