import { bytes, bytesAt } from '../core/kernel/arena.ts';
import { allocate } from '../core/kernel/heap.ts';
import { Bitmap } from './bitmap.ts';
import { cellsInCode } from './cells.ts';
import { checkColor, type Color, paletteBytes } from './color.ts';
import { dictionary } from '../core/dictionary.ts';

/** Frames that are each one palette index, counting from `first`. A single row serves for all. */
function flatBitmap(width: number, height: number, colors: Color[], first: number, key: number): Bitmap {
  const frames = colors.length - first;
  return new Bitmap(width, height, frames, (owner) => {
    const pixels = allocate(width * frames, 'a bitmap', owner);
    for (let frame = 0; frame < frames; frame++) {
      bytes.fill(first + frame, pixels + frame * width, pixels + (frame + 1) * width);
    }
    return [pixels, paletteBytes(colors.map(checkColor)), colors.length, 0, key];
  });
}

/** A filled rectangle. */
export function rectBitmap(width: number, height: number, color: Color): Bitmap {
  return flatBitmap(width, height, [0, color], 1, -1);
}

/** A tileset of plain colours: tile 0 is clear, and tile 1 has the first colour. */
export function colorTileset(width: number, height: number, colors: readonly Color[]): Bitmap {
  return flatBitmap(width, height, [0].concat(colors), 0, 0);
}

/** A filled circle. */
export function circleBitmap(diameter: number, color: Color): Bitmap {
  return new Bitmap(diameter, diameter, 1, (owner) => {
    const pixels = allocate(diameter * diameter, 'a circle', owner);
    for (let y = 0; y < diameter; y++) {
      // A pixel is in if its centre is. Doubling keeps the sums whole.
      const fromMiddle = 2 * y + 1 - diameter;
      const inset = Math.ceil((diameter - 1 - Math.sqrt(diameter * diameter - fromMiddle * fromMiddle)) / 2);
      bytes.fill(1, pixels + y * diameter + inset, pixels + (y + 1) * diameter - inset);
    }
    return [pixels, paletteBytes([0, checkColor(color)]), 2, diameter, 0];
  });
}

/** A picture with a character for each pixel. Characters with no colour are clear. Frames lie side by side, and the longest row sets the width. */
export function textBitmap(rows: readonly string[], colors: Record<string, Color>, frames = 1): Bitmap {
  const legend = dictionary<number>();
  const palette = [0];
  for (const character in colors) legend[character] = palette.push(checkColor(colors[character])) - 1;
  if (palette.length > 256) throw Error('a bitmap has at most 255 colours');
  const source = cellsInCode(rows, legend);
  if (source.columns % frames) {
    throw Error(
      `rows of ${source.columns} characters do not divide into ${frames} frames; check the longest row`,
    );
  }
  return new Bitmap(source.columns / frames, source.rows, frames, (owner) => {
    const size = source.columns * source.rows;
    const pixels = allocate(size, 'a bitmap', owner);
    source.fill(bytesAt(pixels, size));
    return [pixels, paletteBytes(palette), palette.length, source.columns, 0];
  });
}
