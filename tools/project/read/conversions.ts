// Pictures and sounds in the device's forms. Each is converted once, and then comes from the cache.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pngToPal8, type Sheet } from '../../import/art/pal8.ts';
import { PACKAGE_ROOT } from '../../base/files.ts';
import { sha256 } from '../../base/sha256.ts';
import { Shelf } from '../../base/cache.ts';
import { wavToPgsnd } from '../../import/sound/pgsnd.ts';

/** A `.pal8` or a `.pgsnd`, and what the conversion could not keep. */
export interface Converted {
  bytes: Uint8Array;
  warnings: string[];
}

/** What decides a conversion's result. The manifest has the libraries' versions. */
const RECIPE_FOLDERS = ['tools/import/art', 'tools/import/sound'];
const RECIPE_FILES = ['package.json', 'host-sim/reference-kernel/adpcm.ts', 'runtime/sound/sound-format.ts'];

const shelf = new Shelf('conversions', 1000);
let recipeDigest: string | undefined;

function digestRecipe(): string {
  const inFolders = RECIPE_FOLDERS.flatMap((folder) =>
    readdirSync(join(PACKAGE_ROOT, folder)).map((name) => join(folder, name)),
  );
  const paths = [...inFolders.filter((path) => path.endsWith('.ts')), ...RECIPE_FILES];
  return sha256(...paths.map((path) => readFileSync(join(PACKAGE_ROOT, path))));
}

function cached(settings: object, source: Uint8Array, convert: () => Converted): Converted {
  const key = sha256((recipeDigest ??= digestRecipe()), JSON.stringify(settings), source);
  const entry = shelf.readJson<{ base64: string; warnings: string[] }>(key);
  if (entry) return { bytes: new Uint8Array(Buffer.from(entry.base64, 'base64')), warnings: entry.warnings };
  const { bytes, warnings } = convert();
  shelf.write(key, JSON.stringify({ base64: Buffer.from(bytes).toString('base64'), warnings }));
  return { bytes, warnings };
}

/** A PNG as a `.pal8`. With no `sheet` it is one frame. */
export function convertPng(png: Uint8Array, sheet?: Sheet): Converted {
  return cached({ to: 'pal8', sheet }, png, () => {
    const warnings: string[] = [];
    return { bytes: pngToPal8(png, sheet, (message) => warnings.push(message)), warnings };
  });
}

/** A WAV file as a `.pgsnd`. */
export function convertWav(wav: Uint8Array, rateHz?: number): Converted {
  return cached({ to: 'pgsnd', rateHz }, wav, () => wavToPgsnd(wav, rateHz));
}
