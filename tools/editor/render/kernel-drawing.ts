// Boots the stage, and draws what it makes with the reference kernel.
import { toRgba, widen } from '../../../host-sim/hardware/picture.ts';
import { Arena } from '../../../host-sim/reference-kernel/arena.ts';
import { type CheckedBitmap, sample } from '../../../host-sim/reference-kernel/bitmap.ts';
import { Canvas } from '../../../host-sim/reference-kernel/canvas.ts';
import { compose } from '../../../host-sim/reference-kernel/compose.ts';
import { runOnKernel } from '../../../host-sim/simulator/kernel-globals.ts';
import { Limit } from '../../../runtime/core/kernel/layout.ts';
import { Cell } from '../model/stamp.ts';
import { type Box, union } from '../model/values.ts';
import type { Stage } from './stage-api.ts';
import stageCode from './stage-code.ts';

const flash = new Uint8Array(Limit.FlashBytes);

/** The runtime, with the largest arena that the kernel's addresses allow. */
export const { stage } = runOnKernel<{ stage: Stage }>(stageCode, { wiring: [320, 240] }, flash, Limit.Flash);

/** The stage's arena. */
export const arena = new Arena(stage.memory, Limit.Flash, flash);

/** The same, but a scene has only the chosen items. */
class Excerpt extends Arena {
  constructor(private readonly chosen: number[]) {
    super(stage.memory, arena.size, flash);
  }

  override items = () => this.chosen;
}

/** Draws a scene, or only some of its items. */
export function drawScene<On extends Canvas>(canvas: On, scene: number, items?: number[]): On {
  compose(canvas, items ? new Excerpt(items) : arena, arena.words.subarray(scene / 4));
  return canvas;
}

/** A canvas with no pixels, which notes where it is painted. */
class Ruler extends Canvas {
  box: Box | undefined;

  override paint(x: number, y: number, width: number, height: number): void {
    const box = { x, y, width, height };
    this.box = union(this.box ?? box, box);
  }
}

/** Where `drawScene` would paint, if anywhere. It leaves out maps, which paint only what is in sight. */
export const paintedBox = (scene: number, items?: number[]): Box | undefined =>
  drawScene(new Ruler(0, 0, 0, 0), scene, items).box;

/** A canvas's pixels, for the browser. */
export const imageOf = ({ width, height, pixels }: Canvas): ImageData =>
  new ImageData(toRgba(pixels), width, height);

/** A block of cells, with its clear pixels left clear. */
export function cellsImage({ bitmap }: { bitmap: CheckedBitmap }, cells: number[][]): ImageData {
  const { width, height, frames } = bitmap;
  const image = new ImageData(width * cells[0].length, height * cells.length);
  const out = new DataView(image.data.buffer);
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      const cell = cells[Math.floor(y / height)][Math.floor(x / width)];
      const tile = cell & Cell.Tile;
      const color = tile < frames ? sample(bitmap, tile, cell >> 8, x % width, y % height) : -1;
      if (color >= 0) out.setInt32((y * image.width + x) * 4, (widen(color) << 8) | 0xff);
    }
  }
  return image;
}
