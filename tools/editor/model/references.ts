// The places that name a level, a point or a layer. Each function takes a pattern for the zones or effects to look in.
import { getAt, pathsLike, updateAt } from './tree.ts';
import { type JsonObject, type Path } from './values.ts';

/** New names, by the old ones. */
export type Renames = ReadonlyMap<unknown, string>;

/** The pattern for every zone of a game. */
export const ALL_ZONES: Path = ['levels', '*', 'zones', '*'];

/** The places in `zones` that may name a level. */
export const levelMentions = (root: JsonObject, zones: Path): Path[] =>
  pathsLike(root, [...zones, 'data', 'goto']).flatMap((goto) => [goto, [...goto, 0]]);

/** The places in `zones` that name a point of `level`. */
export const pointMentions = (root: JsonObject, zones: Path, level: unknown): Path[] =>
  pathsLike(root, [...zones, 'data', 'goto', 1]).filter((point) => getAt(root, point.with(-1, 0)) === level);

/** The places in `effects` that may name a layer. */
export const layerMentions = (root: JsonObject, effects: Path): Path[] =>
  [['hide'], ['hide', '*'], ['show'], ['show', '*']].flatMap((steps) =>
    pathsLike(root, [...effects, ...steps]),
  );

/** Gives each of `mentions` its new name, if it has one. */
export const follow = (root: JsonObject, mentions: Path[], renames: Renames): JsonObject =>
  mentions.reduce((tree, path) => updateAt(tree, path, (name) => renames.get(name) ?? name), root);
