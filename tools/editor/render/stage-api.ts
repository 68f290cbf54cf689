// What the editor sees of `stage.ts`. That has the runtime's types, which need Kaluma's, and those clash with the page's.

/** The module that `bundleRuntime` makes the stage's code from. */
export const STAGE_ENTRY = "export { stage } from '../tools/editor/render/stage.ts';";

/** The runtime, on a kernel of its own. Scenes, items and bitmaps are given as the offsets of their records. */
export interface Stage {
  /** The arena. */
  memory: ArrayBuffer;
  /** Makes an entry of `assets`, unless it is unsound. `file` is its picture's `.pal8`. */
  loadAsset(data: object, file?: Uint8Array): number | undefined;
  freeAsset(bitmap: number): void;
  /** Makes the sound layers in place of the last ones. Each must have a name. `makers` has the index of each item's layer. */
  loadLevel(
    level: { background: number; layers: object[]; zones: object[]; points: object[] },
    bitmapOf: (id: string) => number | undefined,
  ): { scene: number; makers: Map<number, number>; contentSize: number[] };
  /** Gives a scene once for each page of a dialog, on a screen of that width. */
  dialogPages(text: string, width: number, background: number, choices?: string[]): Iterable<number>;
}
