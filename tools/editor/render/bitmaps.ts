// Assets as the reference kernel draws from them: each is a bitmap record in an arena of its own.
import { Arena, HEAP_START } from '../../../host-sim/reference-kernel/arena.ts';
import { type CheckedBitmap, inspect, readBitmap } from '../../../host-sim/reference-kernel/bitmap.ts';
import { BitmapField } from '../../../runtime/core/kernel/layout.ts';
import { paletteBytes } from '../../../runtime/scene/color.ts';
import { imageToPal8, pal8Parts, sidecarName } from '../../import/art/pal8.ts';
import { attempt } from '../../base/fault.ts';
import { frameCountOf, frameSizeOf, isPicture } from '../model/assets.ts';
import type { Snapshot } from '../model/document.ts';
import { sheetOf } from '../model/sheets.ts';
import { getAt } from '../model/tree.ts';
import { colorOf, type JsonObject, listOf, numberOf, objectOf, textOf } from '../model/values.ts';
import type { Media } from '../model/protocol.ts';

/** An asset that can be drawn. Its record is at `BITMAP_OFFSET`. */
export interface Art {
  arena: Arena;
  bitmap: CheckedBitmap;
}

/** Where an `Art`'s record is in its arena. */
export const BITMAP_OFFSET = HEAP_START;

/** Indices with the frames side by side. With a `stride` of 0 one row serves for all. */
interface Strip {
  palette: ArrayLike<number>;
  pixels: Uint8Array;
  stride: number;
  key: number;
}

const GAP_COLOR = 0xff00ff;

function flatStrip(width: number, colors: number[], key: number): Strip {
  const pixels = Uint8Array.from({ length: width * colors.length }, (_, x) => Math.floor(x / width));
  return { palette: paletteBytes(colors), pixels, stride: 0, key };
}

function stripOf(asset: JsonObject, media: Media | undefined): Strip | undefined {
  const [frameWidth] = frameSizeOf(asset);
  const frames = frameCountOf(asset);
  const stride = frameWidth * frames;
  if (asset.type === 'rect') return flatStrip(frameWidth, [colorOf(asset.color)], -1);
  if (asset.type === 'tileset_color') {
    const colors = Array.from({ length: frames }, (_, tile) =>
      colorOf(objectOf(asset.colors)[tile], GAP_COLOR),
    );
    return flatStrip(frameWidth, colors, 0);
  }
  if (asset.type === 'pal8_inline') {
    const letters = /^([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2,3})?/.exec(textOf(asset.data).replace(/\s/g, ''))![0];
    const palette = listOf(asset.palette).flatMap((wire) => [numberOf(wire), numberOf(wire) >> 8]);
    return {
      palette,
      pixels: Uint8Array.from(atob(letters), (letter) => letter.charCodeAt(0)),
      stride,
      key: 0,
    };
  }
  const image = media?.image;
  const file = image ? attempt([], () => imageToPal8(image, sheetOf(asset))) : media?.bytes;
  if (!file || !isPicture(asset)) return undefined;
  const { palette, pixels, isKeyed } = pal8Parts(file);
  return { palette, pixels, stride, key: numberOf(asset.transparent, isKeyed ? 0 : -1) };
}

function makeArt(asset: JsonObject, media: Media | undefined): Art | undefined {
  const strip = stripOf(asset, media);
  if (!strip) return undefined;
  const paletteAt = BITMAP_OFFSET + BitmapField.Words * 4 + 256;
  const pixelsAt = paletteAt + 512;
  const size = Math.ceil((pixelsAt + strip.pixels.length) / 4) * 4;
  const arena = new Arena(new ArrayBuffer(size), size, new Uint8Array());
  arena.bytes.set(Array.from(strip.palette).slice(0, 512), paletteAt);
  arena.bytes.set(strip.pixels, pixelsAt);
  arena.words.set(
    [pixelsAt, paletteAt, ...frameSizeOf(asset), frameCountOf(asset), strip.stride, strip.key],
    BITMAP_OFFSET / 4,
  );
  inspect(arena, BITMAP_OFFSET, 1);
  const bitmap = readBitmap(arena, BITMAP_OFFSET);
  return bitmap && { arena, bitmap };
}

/** The latest art of each id, with what it was made from. */
const made = new Map<string, { asset: JsonObject; recipe: string; media?: Media; art?: Art }>();

/** An asset's art, unless it is unsound. It is the same object for as long as it looks the same. */
export function artOf({ root, files }: Snapshot, id: unknown): Art | undefined {
  const asset = objectOf(getAt(root, ['assets', textOf(id)]));
  const media = files.get(textOf(asset.src)) ?? files.get(sidecarName(textOf(asset.src)));
  const last = made.get(textOf(id));
  if (last?.asset === asset && last.media === media) return last.art;
  const { legend: _legend, props: _props, animations: _animations, ...look } = asset;
  const recipe = JSON.stringify(look);
  const art = last?.recipe === recipe && last.media === media ? last.art : makeArt(asset, media);
  made.set(textOf(id), { asset, recipe, media, art });
  return art;
}
