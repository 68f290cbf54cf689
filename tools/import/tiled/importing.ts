import { decodeArt } from '../art/read-art.ts';
import { MAX_PNG_MEGABYTES, type RgbaImage } from '../art/png.ts';
import { atPlace } from '../../base/fault.ts';
import { displayPath, readBytes } from '../../base/files.ts';
import type { JsonObject } from '../../base/json-file.ts';
import { colour, text } from './fields.ts';
import { newAllowances } from './limits.ts';
import { Painter } from './pictures.ts';
import { referencedPath } from './tiled-file.ts';

/** How many subjects a warning names before it counts the rest. */
const MOST_NAMED = 12;

/** The value for a key, made on first use. */
export function cached<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

/** What the steps of one import share: allowances, decoded images, and the list of what could not be kept. */
export class Importing {
  readonly allowances = newAllowances();
  readonly painter = new Painter(this.allowances.pixels);
  private readonly images = new Map<string, RgbaImage>();
  private readonly subjectsByMessage = new Map<string, Set<string>>();

  /** Notes a loss. Subjects with the same message share one warning. */
  warn(subject: string, message: string): void {
    cached(this.subjectsByMessage, message, () => new Set()).add(subject);
  }

  /** One line for each kind of loss. */
  get warnings(): string[] {
    return [...this.subjectsByMessage].map(([message, subjects]) => {
      const rest = subjects.size > MOST_NAMED ? ` and ${subjects.size - MOST_NAMED} more` : '';
      return `${[...subjects].slice(0, MOST_NAMED).join(', ')}${rest}: ${message}`;
    });
  }

  /** The image of a tileset, a tile or a layer that is in the file at `path`. */
  image(holder: JsonObject, path: string, owner: string): RgbaImage {
    const embedded = text(holder, 'embedded');
    const source = embedded || referencedPath(path, text(holder, 'image'), `the image of ${owner}`);
    return cached(this.images, source, () => {
      const file = embedded ? Buffer.from(embedded, 'base64') : readBytes(source, MAX_PNG_MEGABYTES);
      const image = atPlace({ file: displayPath(embedded ? path : source) }, () => decodeArt(file));
      this.allowances.pixels.spend(image.width * image.height);
      return image;
    });
  }

  /** A rectangle of `holder`'s image as the board can draw it. */
  cut(image: RgbaImage, box: number[], holder: JsonObject, owner: string): RgbaImage {
    return this.painter.cut(image, box, colour(holder, 'transparentcolor'), () =>
      this.warn(
        owner,
        'partly transparent pixels became clear or opaque; to choose which, give the art hard edges',
      ),
    );
  }
}
