// Assets, as the runtime's loader makes them.
import { type CheckedBitmap, readBitmap } from '../../../host-sim/reference-kernel/bitmap.ts';
import { attempt } from '../../base/fault.ts';
import { imageToPal8, sidecarName } from '../../import/art/pal8.ts';
import type { Snapshot } from '../model/document.ts';
import type { Media } from '../model/protocol.ts';
import { sheetOf } from '../model/sheets.ts';
import { type JsonObject, objectOf, textOf } from '../model/values.ts';
import { arena, stage } from './kernel-drawing.ts';

/** An asset's bitmap on the stage. It is freed once `artOf` finds that the asset has changed or gone. */
export interface Art {
  offset: number;
  bitmap: CheckedBitmap;
}

function makeArt(asset: JsonObject, media: Media | undefined): Art | undefined {
  const image = media?.image;
  const file = image ? attempt([], () => imageToPal8(image, sheetOf(asset))) : media?.bytes;
  // An animation that is half written must not take the picture away.
  const offset = stage.loadAsset(asset, file) ?? stage.loadAsset({ ...asset, animations: undefined }, file);
  return offset ? { offset, bitmap: readBitmap(arena, offset)! } : undefined;
}

/** The latest art of each id, with what it was made from. */
const made = new Map<string, { asset: JsonObject; recipe: string; media?: Media; art?: Art }>();

/** An asset's art, unless it is unsound. It is the same object for as long as it looks the same. */
export function artOf({ root, files }: Snapshot, id: unknown): Art | undefined {
  const assets = objectOf(root.assets);
  if (typeof id !== 'string' || !(id in assets)) return undefined;
  const asset = objectOf(assets[id]);
  const media = files.get(textOf(asset.src)) ?? files.get(sidecarName(textOf(asset.src)));
  const last = made.get(id);
  if (last?.asset === asset && last.media === media) return last.art;
  const { legend: _legend, props: _props, ...look } = asset;
  const recipe = JSON.stringify(look);
  if (last?.recipe === recipe && last.media === media) return Object.assign(last, { asset }).art;
  for (const [other, { art }] of made) {
    if (other !== id && other in assets) continue;
    if (art) stage.freeAsset(art.offset);
    made.delete(other);
  }
  const art = makeArt(look, media);
  made.set(id, { asset, recipe, media, art });
  return art;
}
