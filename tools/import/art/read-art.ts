import { Fault } from '../../base/fault.ts';
import { decodeBmp } from './bmp.ts';
import { decodeGif } from './read-gif.ts';
import { imageToPal8, type Warn } from './pal8.ts';
import { decodeRgba, type RgbaImage } from './png.ts';
import { misfitOf } from './sheet-fit.ts';
import { clearKey, type Sheet } from './sheet.ts';

/** Four times a bitmap's longest side. Fitting frames to a picture takes memory for each row and column. */
const MAX_PICTURE_SIDE = 2 ** 18;

/** Decodes a file of art, whatever it is called. One that cannot be read is a Fault. */
export function decodeArt(file: Uint8Array): RgbaImage {
  const start = String.fromCharCode(...file.subarray(0, 4));
  const image = (start.startsWith('BM') ? decodeBmp : start === 'GIF8' ? decodeGif : decodeRgba)(file);
  if (Math.max(image.width, image.height) <= MAX_PICTURE_SIDE) return image;
  throw new Fault(
    `the picture is ${image.width}x${image.height}, and a side is at most ${MAX_PICTURE_SIDE}; split it`,
  );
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
