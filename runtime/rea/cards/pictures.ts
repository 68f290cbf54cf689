// A story's pictures. Opening one takes longer than drawing it, so some outlast their screen.
import type { Bitmap } from '../../scene/bitmap.ts';
import { readPal8 } from '../../scene/pal8.ts';
import { addSprite } from './paint.ts';
import { pictureFileName } from './story-files.ts';

const enum Kept {
  Pictures = 24,
}

/** Where a picture goes: centred on (x, y), or hanging from there. */
export interface Placing {
  x: number;
  y: number;
  hangs?: boolean;
  /** It is as large as fits these, up to `mostScale` times its own size. Without that it covers them. */
  width: number;
  height: number;
  mostScale?: number;
}

const pictures = new Map<string, Bitmap>();

/** Forgets the pictures if there are more than `most`. Call it when no screen exists. */
export function tidyPictures(most: number = Kept.Pictures): void {
  if (pictures.size <= most) return;
  for (const bitmap of pictures.values()) bitmap.release();
  pictures.clear();
}

function openPicture(path: string): Bitmap | undefined {
  try {
    if (!pictures.has(path)) pictures.set(path, readPal8(pictureFileName(path)));
  } catch {
    // One that is missing, or has no room, has something drawn in its place.
  }
  return pictures.get(path);
}

/** Draws one of the story's pictures. Gives its height as drawn, or 0 if it is missing. */
export function addPicture(scene: number, path: string | undefined, placing: Placing): number {
  const bitmap = path && openPicture(path);
  if (!bitmap) return 0;
  const { x, y, hangs, width, height, mostScale } = placing;
  // Scales are in 1/256.
  const across = Math.ceil((width * 256) / bitmap.width);
  const down = Math.ceil((height * 256) / bitmap.height);
  const scale = mostScale ? Math.min(across, down, mostScale * 256) : Math.max(across, down);
  const drawnWidth = (bitmap.width * scale) >> 8;
  const drawnHeight = (bitmap.height * scale) >> 8;
  addSprite(scene, bitmap, x - (drawnWidth >> 1), hangs ? y : y - (drawnHeight >> 1), scale);
  return drawnHeight || 1;
}
