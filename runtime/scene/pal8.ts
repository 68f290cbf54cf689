import { allocate } from '../core/kernel/heap.ts';
import { Bitmap, frameSize } from './bitmap.ts';
import { within } from '../core/files/fault.ts';
import { headerOf } from '../core/files/byte-source.ts';
import { type GameFile, openFile } from '../core/files/game-file.ts';

const enum Pal8 {
  /** "PAL8", as a little-endian word. */
  Magic = 0x384c4150,
  Version = 1,
  HeaderBytes = 16,
  /** In the flags: index 0 is not drawn. */
  Keyed = 1,
}

function refuse(cause: string): never {
  throw Error(`${cause}; run picogame art`);
}

/** As `readPal8`, of a file that is open. */
export function bitmapFromFile(file: GameFile, transparent?: number | null, expected?: string): Bitmap {
  if (file.size < Pal8.HeaderBytes) refuse(`short header: ${file.size} of ${Pal8.HeaderBytes} bytes`);
  const head = headerOf(file, Pal8.HeaderBytes);
  const version = head[1] & 0xff;
  const width = head[1] >>> 16;
  const height = head[2] & 0xffff;
  const frames = head[2] >>> 16;
  const colors = head[3] & 0xffff;
  if (head[0] !== Pal8.Magic) refuse('wrong magic: not a .pal8 file');
  if (version !== Pal8.Version) refuse(`wrong version: ${version}, not ${Pal8.Version}`);
  const size = frameSize(width, height, frames);
  if (expected && size !== expected) refuse(`wrong size: ${size}, not ${expected}`);
  const indexBytes = width * height * frames;
  const found = file.size - Pal8.HeaderBytes - colors * 2;
  if (found < indexBytes) refuse(`short index block: ${Math.max(0, found)} of ${indexBytes} bytes`);

  return new Bitmap(width, height, frames, (owner) => {
    let palette = file.address + Pal8.HeaderBytes;
    if (!file.address) {
      palette = allocate(colors * 2 + indexBytes, 'the picture', owner);
      file.read(Pal8.HeaderBytes, palette, colors * 2 + indexBytes);
    }
    const key = transparent ?? ((head[1] >> 8) & Pal8.Keyed ? 0 : -1);
    return [palette + colors * 2, palette, colors, width * frames, key];
  });
}

/**
 * The art in one of the game's `.pal8` files. From the pack it is drawn in place and takes next to no RAM.
 * `transparent` is the index to leave out, or -1 for none; by default the file says.
 * With `expected`, a `frameSize`, other dimensions are refused.
 */
export function readPal8(name: string, transparent?: number | null, expected?: string): Bitmap {
  let file;
  try {
    file = openFile(name);
    return bitmapFromFile(file, transparent, expected);
  } catch (error) {
    throw within(name, error);
  } finally {
    if (file) file.close();
  }
}
