// Edits that change an asset's picture.
import type { RgbaImage } from '../../../import/art/png.ts';
import { sizeKeyOf, sourceOf } from '../../model/assets.ts';
import type { Snapshot } from '../../model/document.ts';
import { colorsIn, roomIn } from '../../model/pixels.ts';
import { cutOf, enlarged, fits, pictureOf } from '../../model/sheets.ts';
import { getAt, pathsLike, replaceAll, setAt } from '../../model/tree.ts';
import { objectOf } from '../../model/values.ts';
import { doc, editAll, snapshot, valueAt } from './game.ts';
import { freeFileName } from './importing.ts';
import { complain } from './notices.ts';

/** The state with other pixels for an asset. The editor writes only PNG, so any other file gives way to a copy. */
export function withPicture(state: Snapshot, id: string, image: RgbaImage): Snapshot {
  if (image === pictureOf(state, id)) return state;
  const src = sourceOf(getAt(state.root, ['assets', id]));
  const name = /\.png$/i.test(src) ? src : freeFileName(src.replace(/(\.[^.]*)?$/, '.png'), state);
  return {
    root: replaceAll(state.root, pathsLike(state.root, ['assets', '*', 'src']), src, name),
    files: new Map([...state.files, [name, { image }]]),
  };
}

/** Replaces an asset's pixels. */
export function drawPicture(label: string, id: string, image: RgbaImage, gesture?: string): void {
  editAll(label, withPicture(snapshot.value, id, image), gesture);
}

/** Enlarges an asset's picture until its frames fit. */
export function enlargePicture(id: string): void {
  const image = enlarged(doc().history.before(), id, objectOf(valueAt(['assets', id])));
  if (image) drawPicture('Enlarge the picture', id, image);
  else complain([{ message: 'the picture would be too large; make the frames smaller or fewer' }]);
}

/**
 * Sets the size of an asset's frames, which cuts its picture anew. Where that cannot be what is meant, since the
 * picture is blank or has no room for even one, the picture grows. Each typed digit starts from before the first.
 */
export function setFrameSize(id: string, size: number[]): void {
  const path = ['assets', id];
  const gesture = `size of ${id}`;
  const states = doc().history.before(gesture);
  const start = states.at(-1)!;
  const root = setAt(start.root, [...path, sizeKeyOf(objectOf(valueAt(path)))], size);
  const [asset, image] = [objectOf(getAt(root, path)), pictureOf(start, id)];
  const grows =
    image && !fits(image, asset) && (roomIn(image, cutOf(asset)) === 0 || colorsIn(image, 1).length === 0);
  const larger = grows && enlarged(states, id, asset);
  const next = { root, files: start.files };
  editAll('Change frame size', larger ? withPicture(next, id, larger) : next, gesture);
}
