import { bytes } from '../core/kernel/arena.ts';
import { utf8 } from '../core/kernel/heap.ts';
import { TilemapField } from '../core/kernel/layout.ts';
import { screen } from '../core/board/wrapper.ts';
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
  /** The matrix repeats after four blocks. */
  RepeatPixels = 32,
  /** A block of rank B holds tile B + 1 when black. When clear it holds B + "a", which is past the last frame. */
  Clear = 97,
}

/** Made for the first fade, and shared by all. */
let blacks: Bitmap | undefined;

/** Covers a scene with black 8x8 blocks, in the order of a Bayer matrix. At level 0 it takes no memory. */
export class Fade {
  /** From 0, clear, to 16, black. `set` changes it. */
  level = 0;
  declare private map?: Tilemap;

  constructor(private readonly scene: Scene) {}

  /** Shows `level` of every 16 blocks. */
  set(level: number): void {
    level = level > Fading.Black ? Fading.Black : level > 0 ? level : 0;
    let { map } = this;
    if (level && !map) {
      const across = Math.ceil(screen.width / Block.RepeatPixels);
      const down = Math.ceil(screen.height / Block.RepeatPixels);
      const { solids } = this.scene;
      blacks = blacks || colorTileset(Block.Pixels, Block.Pixels, Array(Fading.Black).fill(0));
      map = this.map = new Tilemap(this.scene, blacks, across * 4, down * 4, { fixed: true, z: StoryZ.Fade });
      this.scene.solids = solids;
      // The engine repeats strings far faster than a loop could fill the cells.
      const band = ['aick', 'meog', 'dlbj', 'phnf'].map((ranks) => ranks.repeat(across)).join('');
      bytes.set(utf8(band.repeat(down)), map.record[TilemapField.Cells]);
    }
    if (map) {
      for (let rank = this.level | 0; rank < (level | 0); rank++) map.swap(Block.Clear + rank, rank + 1);
      for (let rank = level | 0; rank < (this.level | 0); rank++) map.swap(rank + 1, Block.Clear + rank);
      if (!level) this.map = void map.remove();
    }
    this.level = level;
  }
}
