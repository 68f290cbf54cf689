import { screen } from '../core/board/wrapper.ts';
import { clamp } from '../core/math/clamp.ts';
import type { Bitmap } from '../scene/bitmap.ts';
import type { Scene } from '../scene/scene.ts';
import { colorTileset } from '../scene/shapes.ts';
import { Tilemap } from '../scene/tilemap.ts';

/** Where the story's own things lie in a scene's order: both above the labels. */
export const enum StoryZ {
  Fade = 300,
  Dialog = 400,
}

/** The level of a fade that hides everything. */
export const enum Fading {
  Black = 16,
}

const enum Block {
  Pixels = 8,
  /** A block of rank B holds tile B + 1 when black. When clear it holds B plus this, which is past the last frame. */
  Clear = Fading.Black + 1,
}

/** The order in which each 4x4 blocks go black. */
const RANKS = [
  [0, 8, 2, 10],
  [12, 4, 14, 6],
  [3, 11, 1, 9],
  [15, 7, 13, 5],
];

/** Made for the first fade, and shared by all. */
let blacks: Bitmap | undefined;

/** Covers a scene with black 8x8 blocks, in the order of a Bayer matrix. At level 0 it takes no memory. */
export class Fade {
  /** From 0, clear, to 16, black. `set` changes it. */
  level = 0;
  private map?: Tilemap;

  constructor(private readonly scene: Scene) {}

  private makeMap(): Tilemap {
    const { scene } = this;
    const { solids } = scene;
    const columns = Math.ceil(screen.width / Block.Pixels);
    const rows = Math.ceil(screen.height / Block.Pixels);
    blacks ??= colorTileset(Block.Pixels, Block.Pixels, Array(Fading.Black).fill(0));
    const map = new Tilemap(scene, blacks, columns, rows, { fixed: true, z: StoryZ.Fade });
    scene.solids = solids;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++)
        map.set(column, row, Block.Clear + RANKS[row % 4][column % 4]);
    }
    return map;
  }

  /** Shows `level` of every 16 blocks. */
  set(level: number): void {
    level = clamp(level || 0, 0, Fading.Black);
    if (level) {
      const map = (this.map ??= this.makeMap());
      const from = Math.floor(this.level);
      const to = Math.floor(level);
      for (let rank = from; rank < to; rank++) map.swap(Block.Clear + rank, rank + 1);
      for (let rank = to; rank < from; rank++) map.swap(rank + 1, Block.Clear + rank);
    } else {
      this.map?.remove();
      this.map = undefined;
    }
    this.level = level;
  }
}
