// The bitmaps and their animations. `game.json` says how each PNG is cut into frames. They are drawn in place from
// flash, so all can stay loaded.
import { type Bitmap, readPal8 } from 'picogame-ts';
import { ELEMENTS } from '../core/rules.ts';

/** The colours of menus, bars, sparks and the ground. */
export const enum Colors {
  Night = 0x281838,
  Dusk = 0x685888,
  Gold = 0xf8c850,
  Cream = 0xf8f0d8,
  Blood = 0xf84858,
  Leaf = 0x78e068,
  Grass = 0x589850,
  White = 0xffffff,
}

/** The colour of each element, and then of a heart. */
export const SPARK_COLORS = [0xff9828, 0x78d0ff, 0xd8a860, 0xf0fff8, 0xff88a8];

/** The animation of each element's shot and crystal, and then of a heart. */
export const ITEM_NAMES = ELEMENTS.map(({ name }) => name).concat('heart');

/** Each of the hero's three facings has four steps and then a throw. */
export const enum HeroFrame {
  Down = 0,
  Side = 5,
  Up = 10,
  Throwing = 4,
  Fallen = 15,
  Cheering,
}

const load = (name: string): Bitmap => readPal8(`${name}.pal8`);

/** A sheet with four frames for each of `ITEM_NAMES` that it has. */
function loadInFours(name: string, fps: number): Bitmap {
  const bitmap = load(name);
  for (let first = 0; first < bitmap.frames; first += 4) {
    bitmap.addAnimation(ITEM_NAMES[first / 4], [first, first + 1, first + 2, first + 3], fps);
  }
  return bitmap;
}

function loadEnemy(name: string): Bitmap {
  return load(name)
    .addAnimation('stand', [0])
    .addAnimation('walk', [1, 2, 3, 0], 12)
    .addAnimation('windUp', [4, 5], 15)
    .addAnimation('burning', [6, 7, 8, 9], 15)
    .addAnimation('slowed', [10, 11], 4)
    .addAnimation('frozen', [12]);
}

/** Every bitmap of the game. */
export const art = {
  title: load('title'),
  logo: load('logo'),
  hero: load('hero'),
  RangeEnemy: loadEnemy('range_enemy'),
  CloseEnemy: loadEnemy('close_enemy'),
  shots: loadInFours('shots', 15),
  items: loadInFours('items', 6),
  star: load('star').addAnimation('spin', [0, 1, 2], 30),
  puff: load('puff').addAnimation('burst', [0, 1, 2, 3, 4, 5], 15, false),
  ground: load('ground'),
  walls: load('walls'),
  emblem: load('emblem'),
  icons: load('icons'),
  marks: load('marks'),
  /** Frame N shows N, up to 25. */
  numbers: load('numbers'),
};
