import { existsSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { decodePng, encodePng } from '../import/art/png.ts';
import { atPlace } from '../base/fault.ts';
import { displayPath, readBytes, writeAtomically } from '../base/files.ts';
import type { Picture } from '../../host-sim/hardware/picture.ts';

/** How to compare with a stored picture. */
export interface CompareOptions {
  /** Store the picture instead of objecting to it. By default, whether `PICOGAME_UPDATE_PICTURES` is 1. */
  update?: boolean;
}

const MAGENTA = 0xf81f;
/** Shifting right by two and masking with this quarters each channel. */
const QUARTER_MASK = 0x39e7;
const UPDATE_REMEDY = 'run again with PICOGAME_UPDATE_PICTURES=1';

/** How two pictures differ, in words, or undefined if they are the same. */
export function pictureDifference(actual: Picture, expected: Picture): string | undefined {
  const { width, height, pixels } = actual;
  if (width !== expected.width || height !== expected.height) {
    return `the picture is ${width}x${height}, not ${expected.width}x${expected.height}`;
  }
  const first = pixels.findIndex((pixel, index) => pixel !== expected.pixels[index]);
  if (first < 0) return undefined;
  const count = pixels.reduce((sum, pixel, index) => sum + Number(pixel !== expected.pixels[index]), 0);
  return (
    `${count} ${count === 1 ? 'pixel differs' : 'pixels differ'}, first at ` +
    `(${first % width}, ${Math.floor(first / width)}): ${hex(pixels[first])}, not ${hex(expected.pixels[first])}`
  );
}

/**
 * Compares a picture with a stored PNG, in RGB565. It returns undefined if they match. Otherwise it
 * writes `NAME.actual.png` and `NAME.diff.png` beside the stored one, and returns what is wrong.
 */
export function comparePicture(
  picture: Picture,
  stored: string | URL,
  { update = process.env.PICOGAME_UPDATE_PICTURES === '1' }: CompareOptions = {},
): string | undefined {
  const path = stored instanceof URL ? fileURLToPath(stored) : stored;
  const file = displayPath(path);
  const [actualPath, diffPath] = ['actual', 'diff'].map(
    (kind) => `${path.replace(/\.png$/i, '')}.${kind}.png`,
  );
  const expected = existsSync(path) ? atPlace({ file }, () => decodePng(readBytes(path))) : undefined;
  const difference = expected ? pictureDifference(picture, expected) : 'there is no such picture';

  if (!difference || update) {
    if (difference) writeAtomically(path, encodePng(picture));
    for (const stale of [actualPath, diffPath]) rmSync(stale, { force: true });
    return undefined;
  }
  writeAtomically(actualPath, encodePng(picture));
  if (expected) writeAtomically(diffPath, encodePng(markDifferences(picture, expected)));
  const evidence = (expected ? [actualPath, diffPath] : [actualPath]).map(displayPath).join(' and ');
  return `${file}: ${difference}; see ${evidence}, and if the new picture is right ${UPDATE_REMEDY}`;
}

/** Magenta where the pictures differ or only one reaches, over a dim copy of the rest. */
function markDifferences(actual: Picture, expected: Picture): Picture {
  const width = Math.max(actual.width, expected.width);
  const height = Math.max(actual.height, expected.height);
  const pixels = new Uint16Array(width * height).fill(MAGENTA);
  for (let y = 0; y < Math.min(actual.height, expected.height); y++) {
    for (let x = 0; x < Math.min(actual.width, expected.width); x++) {
      const pixel = actual.pixels[y * actual.width + x];
      if (pixel === expected.pixels[y * expected.width + x])
        pixels[y * width + x] = (pixel >> 2) & QUARTER_MASK;
    }
  }
  return { width, height, pixels };
}

function hex(colour: number): string {
  return `0x${colour.toString(16).toUpperCase().padStart(4, '0')}`;
}
