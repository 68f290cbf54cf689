import { basename } from 'node:path';
import type { Listing } from '../../runtime/launcher/listing.ts';
import { imageToPal8 } from '../import/art/pal8.ts';
import type { RgbaImage } from '../import/art/png.ts';
import { atPlace, attempt, type Problem } from '../base/fault.ts';
import { openProject } from '../project/read/find-game.ts';
import { isObject } from '../base/json-file.ts';
import { loadStory, storyName } from '../rea/package/load-story.ts';
import { decodeArt } from '../import/art/read-art.ts';
import { clearKey } from '../import/art/sheet.ts';

/** More than any screen shows. */
const MAX_TEXT_LENGTH = 200;

/** A value from `game.json` as one line of text. */
function lineOf(value: unknown): string {
  if (Array.isArray(value)) return lineOf(value.map(lineOf).join('-'));
  if (typeof value !== 'string' && typeof value !== 'number') return '';
  const line = `${value}`.normalize().replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ');
  return [...line.trim()].slice(0, MAX_TEXT_LENGTH).join('');
}

/** A story's manifest, in the terms of `game.json`. */
function aboutStory(path: string): Record<string, unknown> {
  const { compiled } = loadStory(path);
  const { description } = compiled.manifest as { description?: unknown };
  return { name: storyName(path, compiled), launcher: { desc: description } };
}

/** Fits a square. Small art grows by a whole factor, so that its pixels stay even. */
function fitSquare({ width, height, data }: RgbaImage, side: number): RgbaImage {
  const ratio = side / Math.max(width, height);
  const factor = ratio < 1 ? ratio : Math.floor(ratio);
  const [newWidth, newHeight] = [width, height].map((length) => Math.max(1, Math.round(length * factor)));
  const fitted = new Uint8Array(newWidth * newHeight * 4);
  for (let y = 0; y < newHeight; y++) {
    for (let x = 0; x < newWidth; x++) {
      const row = Math.floor(((y + 0.5) * height) / newHeight);
      const from = (row * width + Math.floor(((x + 0.5) * width) / newWidth)) * 4;
      fitted.set(data.subarray(from, from + 4), (y * newWidth + x) * 4);
    }
  }
  return { width: newWidth, height: newHeight, data: fitted };
}

/**
 * What the list shows of the project at `path`, and its icon as a `.pal8` that fits `side`. An icon that
 * cannot be used is added to `warnings`, and the game is listed without one.
 */
export function readListing(
  path: string,
  side: number,
  warnings: Problem[],
): { listing: Listing; icon?: Uint8Array } {
  const { folder, game, storyPath } = openProject(path);
  const { name, icon: iconName, launcher } = game?.root ?? (storyPath ? aboutStory(storyPath) : {});
  const about = isObject(launcher) ? launcher : {};
  const players = lineOf(about.players)
    .replace(/^1$/, '1 player')
    .replace(/^[\d\s+–-]+$/, '$& players');
  const listing = {
    name: lineOf(name) || lineOf(basename(folder.path)) || '?',
    facts: [lineOf(about.author), lineOf(about.category), players].filter(Boolean).join(' • '),
    description: lineOf(about.desc),
  };
  if (!game || typeof iconName !== 'string' || !iconName) return { listing };
  if (!folder.find(iconName)) {
    const message = `there is no ${JSON.stringify(iconName)} beside this file; add it, or correct the name`;
    warnings.push({ ...game.placeOf(['icon']), message });
    return { listing };
  }
  const icon = attempt(warnings, () =>
    atPlace({ file: folder.show(iconName) }, () => {
      const image = clearKey(decodeArt(folder.read(iconName)));
      return imageToPal8(fitSquare(image, side));
    }),
  );
  return { listing, icon };
}
