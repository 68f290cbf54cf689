// An asset's picture, and how it is cut into frames.
import { MAX_SQUARE_SIDE } from '../../import/art/limits.ts';
import type { RgbaImage } from '../../import/art/png.ts';
import { clearKey, paddingAndKeyOf, type Sheet } from '../../import/art/sheet.ts';
import { frameCountOf, frameSizeOf, isPicture, sourceOf } from './assets.ts';
import type { Snapshot } from './document.ts';
import { type Cut, roomIn, withFramesPadded, withRoomFor } from './pixels.ts';
import { getAt } from './tree.ts';
import { type JsonObject, objectOf, type Pair } from './values.ts';

/** How an asset's picture is cut, as the tools take it. */
export function sheetOf(asset: JsonObject): Sheet {
  const [frameWidth, frameHeight] = frameSizeOf(asset);
  return { frameWidth, frameHeight, frames: frameCountOf(asset), ...paddingAndKeyOf(asset) };
}

/** The same, for drawing on it. */
export function cutOf(asset: JsonObject): Cut {
  const { margin, spacing } = paddingAndKeyOf(asset);
  return { size: frameSizeOf(asset), margin, spacing };
}

const assetIn = (root: JsonObject, id: string) => objectOf(getAt(root, ['assets', id]));
const cleared = new WeakMap<RgbaImage, { key: string; image: RgbaImage }>();

/**
 * An asset's picture with its key colour made clear, if it has a picture. Edits start from this, since one erased
 * pixel would end a key that is only implied. It is the same object for as long as it looks the same.
 */
export function pictureOf({ root, files }: Snapshot, id: string): RgbaImage | undefined {
  const asset = assetIn(root, id);
  const image = isPicture(asset) ? files.get(sourceOf(asset))?.image : undefined;
  if (!image) return undefined;
  const { key } = paddingAndKeyOf(asset);
  if (cleared.get(image)?.key !== `${key}`)
    cleared.set(image, { key: `${key}`, image: clearKey(image, key) });
  return cleared.get(image)!.image;
}

/** Whether a picture has room for all of an asset's frames. */
export const fits = (image: RgbaImage, asset: JsonObject): boolean =>
  roomIn(image, cutOf(asset)) >= frameCountOf(asset);

/**
 * The picture of `id` in the last of `states`, enlarged to fit `asset`. Each frame keeps what it showed when the
 * picture last fitted. Undefined if the picture would be too large to read again.
 */
export function enlarged(states: Snapshot[], id: string, asset: JsonObject): RgbaImage | undefined {
  const image = pictureOf(states.at(-1)!, id)!;
  const [cut, count] = [cutOf(asset), frameCountOf(asset)];
  const mediaIn = ({ files }: Snapshot) => files.get(sourceOf(asset));
  const fitted = states.findLast(
    (state) =>
      mediaIn(state) === mediaIn(states.at(-1)!) &&
      id in objectOf(state.root.assets) &&
      fits(image, assetIn(state.root, id)),
  );
  const from = fitted ? frameSizeOf(assetIn(fitted.root, id)) : cut.size;
  const more = cut.size.map((side, axis) => Math.max(0, side - from[axis])) as Pair;
  const { margin = 0, spacing = 0 } = cut;
  const [width, height] = cut.size.map((side) => side + spacing);
  const frames = Math.max(count, roomIn(image, { ...cut, size: from }));
  if ((frames * width + margin) * (height + margin) > MAX_SQUARE_SIDE ** 2) return undefined;
  return withRoomFor(withFramesPadded(image, { ...cut, size: from }, more), cut, count);
}
