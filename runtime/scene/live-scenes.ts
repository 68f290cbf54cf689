import { words } from '../core/kernel/arena.ts';
import { ItemField, Kind, SceneField, SpriteField, TilemapField } from '../core/kernel/layout.ts';

/** Has the offset of each scene that was constructed and is not disposed. It holds no scene's objects, so that those can be collected. */
export const liveScenes: Record<number, true> = {};

/** Gives the offset of the shipped level's scene, or 0. It is asked for only when wanted, to keep `load` short. */
let shippedScene = (): number => 0;

/** Says where to find the shipped level's scene, which no constructor made. */
export function watchShippedScene(find: () => number): void {
  shippedScene = find;
}

/** What still shows the bitmap at an offset, if anything does. A level's sprite need have no handle, so it reads records. */
export function userOf(bitmap: number): 'sprite' | 'tilemap' | undefined {
  for (const scene of Object.keys(liveScenes)
    .map(Number)
    .concat(shippedScene() || [])) {
    for (let at = words[(scene >> 2) + SceneField.First] >> 2; at; at = words[at + ItemField.Next] >> 2) {
      const kind = words[at + ItemField.Kind];
      if (kind === Kind.Sprite && words[at + SpriteField.Bitmap] === bitmap) return 'sprite';
      if (kind === Kind.Tilemap && words[at + TilemapField.Bitmap] === bitmap) return 'tilemap';
    }
  }
}
