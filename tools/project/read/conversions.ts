// Pictures and sounds in the device's forms. Each is converted once, and then comes from the cache.
import { artToPal8 } from '../../import/art/read-art.ts';
import type { Sheet } from '../../import/art/sheet.ts';
import { sha256 } from '../../base/sha256.ts';
import { Cache } from '../../base/cache.js';
import { wavToPgsnd } from '../../import/sound/pgsnd.ts';

/** A `.pal8` or a `.pgsnd`, and what the conversion could not keep. */
export interface Converted {
  bytes: Uint8Array;
  warnings: string[];
}

const conversions = new Cache<{ base64: string; warnings: string[] }>('conversions', 1000);

function cached(settings: object, source: Uint8Array, convert: () => Converted): Converted {
  const key = [settings, sha256(source)];
  const entry = conversions.get(key);
  if (entry) return { bytes: new Uint8Array(Buffer.from(entry.base64, 'base64')), warnings: entry.warnings };
  const { bytes, warnings } = convert();
  conversions.set(key, { base64: Buffer.from(bytes).toString('base64'), warnings });
  return { bytes, warnings };
}

/** A file of art as a `.pal8`. With no `sheet` it is one frame. */
export function convertArt(file: Uint8Array, sheet?: Sheet): Converted {
  return cached({ to: 'pal8', sheet }, file, () => {
    const warnings: string[] = [];
    return { bytes: artToPal8(file, sheet, (message) => warnings.push(message)), warnings };
  });
}

/** A WAV file as a `.pgsnd`. */
export function convertWav(wav: Uint8Array, rateHz?: number): Converted {
  return cached({ to: 'pgsnd', rateHz }, wav, () => wavToPgsnd(wav, rateHz));
}
