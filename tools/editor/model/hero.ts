// The hero is a sprite of each level, and is usually meant to look the same in all of them.
import { getAt, pathsLike, setAt } from './tree.ts';
import { type JsonObject, objectOf, type Path, textOf } from './values.ts';

/** The hero of each level that has one. */
export const heroPaths = (root: JsonObject): Path[] =>
  pathsLike(root, ['levels', '*', 'layers', '*']).filter((path) => {
    const { kind, name } = objectOf(getAt(root, path));
    return kind === 'sprite' && name === 'player';
  });

/** Draws a sprite or a group with another asset. It keeps its animation if that asset has one of the name. */
export function changeAsset(root: JsonObject, path: Path, id: string): JsonObject {
  const { asset, anim } = objectOf(getAt(root, path));
  if (asset === id) return root;
  root = setAt(setAt(root, [...path, 'asset'], id), [...path, 'frame'], undefined);
  return getAt(root, ['assets', id, 'animations', textOf(anim)])
    ? root
    : setAt(root, [...path, 'anim'], undefined);
}
