import { PictureBox, pictureFileName } from '../../../runtime/rea/cards/story-files.ts';
import { decodeImage } from '../../import/art/decode-image.ts';
import { imageToPal8 } from '../../import/art/pal8.ts';
import type { RgbaImage } from '../../import/art/png.ts';
import { ditherAlpha, shrink, sizeWithin } from '../../import/art/shrink.ts';
import { makePack, PACK_CAPACITY_BYTES } from '../../uf2/pack.ts';
import { attempt, Fault } from '../../base/fault.ts';
import type { ImageUse } from '../compiler/api.ts';
import { nearest, quote } from '../../base/suggest.ts';
import type { LoadedStory } from './load-story.ts';
import { nameInPackage } from './package-files.ts';
import { record } from './records.ts';

/** The shares of their boxes that pictures are tried at, until the pack has room for them. */
const SCALES = [1, 0.9, 0.8, 2 / 3, 0.5, 0.4, 1 / 3, 0.25];
/** A picture that would be drawn more than this many times its size is enlarged first. */
const MAX_ZOOM = 8;

/** A picture at the largest size that the story shows it. */
export interface StoryPicture {
  image: RgbaImage;
  uses: ImageUse[];
}

function boxOf({ use, width, height }: ImageUse): [width: number, height: number] {
  if (use === 'inline') {
    return [
      Math.min(width || Infinity, PictureBox.InlineWidth),
      Math.min(height || Infinity, PictureBox.InlineHeight),
    ];
  }
  if (use !== 'layer' || width === undefined) return [PictureBox.CardWidth, PictureBox.CardHeight];
  return [(PictureBox.CardWidth * width) / 100, PictureBox.CardHeight];
}

function fitted({ image, uses }: StoryPicture, scale: number): RgbaImage {
  const sizes = uses.map(boxOf).map(([width, height]) => sizeWithin(image, width * scale, height * scale));
  return shrink(image, ...sizes.reduce((a, b) => (b[0] * b[1] > a[0] * a[1] ? b : a)));
}

/** A tiny picture is too small for the kernel to scale to a card, and to hold a dither. */
function enlarged({ image, uses }: StoryPicture): RgbaImage {
  if (uses.some(({ use }) => use === 'inline')) return image;
  const { width, height } = image;
  const zoom = Math.max(...uses.map(boxOf).map((box) => Math.min(box[0] / width, box[1] / height)));
  if (zoom <= MAX_ZOOM) return image;
  // One pixel is a colour, with no aspect to keep.
  if (width * height === 1 && uses.every((use) => use.width === undefined))
    return shrink(image, PictureBox.CardWidth / 2, PictureBox.CardHeight / 2);
  const factor = Math.floor(zoom / 2);
  return shrink(image, width * factor, height * factor);
}

/** Decodes each picture that a story names, by that name. One that cannot be shown is added to its records instead. */
export function readPictures(story: LoadedStory): Map<string, StoryPicture> {
  const usesByPath = new Map<string, ImageUse[]>();
  for (const use of story.compiled.images)
    (usesByPath.get(use.path) ?? usesByPath.set(use.path, []).get(use.path)!).push(use);
  const pictures = new Map<string, StoryPicture>();
  for (const [path, uses] of usesByPath) {
    const image = readPicture(story, uses[0]);
    if (image) pictures.set(path, { image: fitted({ image: enlarged({ image, uses }), uses }, 1), uses });
  }
  return pictures;
}

function readPicture({ files, compiled, records }: LoadedStory, use: ImageUse): RgbaImage | undefined {
  const { path, file, line, col } = use;
  const place = { file: files.show(file), line, col };
  const name = nameInPackage(path);
  if (name === undefined) {
    const message = `${quote(path)} leaves the package's root; copy the picture into assets/, and name it there`;
    records.push(record('error', 'pkg/path-traversal', message, place));
    return undefined;
  }
  const bytes = compiled.files.get(path) ?? compiled.files.get(name) ?? files.read(name);
  if (!bytes) {
    const guess = nearest(name, files.beside(name), 4);
    const advice = guess ? `did you mean ${quote(guess)}?` : 'add it to the package';
    const message = `there is no ${quote(path)}, so a placeholder is shown; ${advice}`;
    records.push(record('degraded', 'env/missing-image', message, place));
    return undefined;
  }
  try {
    return decodeImage(bytes);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    records.push(record('warning', 'pkg/invalid-image', `${quote(path)}: ${error.message}`, place));
    return undefined;
  }
}

/**
 * Adds a story's pictures to the files of a pack, as large as flash allows. At worst they are
 * added at a quarter of the size, and the pack overflows.
 */
export function packPictures(story: LoadedStory, pack: Map<string, Uint8Array>): void {
  const pictures = [...readPictures(story)];
  for (const scale of pictures.length > 0 ? SCALES : []) {
    const images = pictures.map(([, picture]) => fitted(picture, scale));
    // Choosing palettes is slow, so a size whose pixels alone are too many is not tried.
    const pixelCount = images.reduce((sum, { width, height }) => sum + width * height, 0);
    if (pixelCount > PACK_CAPACITY_BYTES && scale !== SCALES.at(-1)) continue;
    pictures.forEach(([path], index) =>
      pack.set(pictureFileName(path), imageToPal8(ditherAlpha(images[index]))),
    );
    if (!attempt([], () => makePack(pack))) continue;
    if (scale < 1) {
      const size = `${Math.round(PictureBox.CardWidth * scale)}x${Math.round(PictureBox.CardHeight * scale)}`;
      const message = `to fit in flash, a card's picture is kept at no more than ${size}; use fewer or smaller pictures`;
      story.records.push(record('degraded', 'env/pictures-shrunk', message, { file: story.files.shown }));
    }
    return;
  }
}
