import { Fault } from '../../base/fault.ts';
import { decodeBmp } from './bmp.ts';
import { decodeGif } from './read-gif.ts';
import { imageToPal8, type Warn } from './pal8.ts';
import { decodeRgba, type RgbaImage } from './png.ts';
import { misfitOf } from './sheet-fit.ts';
import { clearKey, type Sheet } from './sheet.ts';

/** Decodes a file of art, whatever it is called. One that cannot be read is a Fault. */
export function decodeArt(file: Uint8Array): RgbaImage {
  const start = String.fromCharCode(...file.subarray(0, 6));
  if (start.startsWith('BM')) return decodeBmp(file);
  if (start.startsWith('GIF8')) return decodeGif(file);
  return decodeRgba(file);
}

/** Converts a file of art to a `.pal8` file. Without `sheet`, the whole picture is one frame. */
export function artToPal8(file: Uint8Array, sheet?: Sheet, warn?: Warn): Uint8Array {
  const picture = decodeArt(file);
  const image = clearKey(picture, sheet?.key);
  if (sheet?.key && image === picture) {
    warn?.(
      `no pixel has the colour of its key, [${sheet.key.join(', ')}]; its top left pixel is [${picture.data.subarray(0, 3).join(', ')}]`,
    );
  }
  const misfit = sheet && misfitOf(image, sheet);
  if (misfit?.isError) throw new Fault(misfit.message);
  if (misfit) warn?.(misfit.message);
  return imageToPal8(image, sheet && { ...sheet, key: false }, warn);
}
