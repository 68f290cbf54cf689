// Edits to several of a level's things at once. Removing or adding one changes the paths of those after it.
import { levelNames } from './levels.ts';
import { follow, layerMentions, pointMentions } from './references.ts';
import { addThing, moveThing, positionOf, removeThing } from './things.ts';
import { getAt, setAt } from './tree.ts';
import { type JsonObject, objectOf, type Pair, type Path, startsWith } from './values.ts';

/** Orders paths as their lists do, with a group just before its members. */
function byPlace(a: Path, b: Path): number {
  const depth = a.findIndex((step, index) => index < b.length && step !== b[index]);
  return depth < 0 ? a.length - b.length : a[depth] < b[depth] ? -1 : 1;
}

/** The paths in the order of their lists, each once, without the members of a group that is there itself. */
export function outermost(paths: Path[]): Path[] {
  const kept: Path[] = [];
  for (const path of paths.toSorted(byPlace))
    if (kept.length === 0 || !startsWith(path, kept.at(-1)!)) kept.push(path);
  return kept;
}

/** Where the things at `paths` are once another has been put in at `added`. */
export function afterAdding(paths: Path[], added: Path): Path[] {
  const [list, depth] = [added.slice(0, -1), added.length - 1];
  return paths.map((path) =>
    startsWith(path, list) && path[depth] >= added[depth]
      ? path.with(depth, (path[depth] as number) + 1)
      : path,
  );
}

/** Moves each thing that has a position by the same offset. */
export function shiftThings(root: JsonObject, paths: Path[], [dx, dy]: Pair): JsonObject {
  return outermost(paths).reduce((tree, path) => {
    const from = positionOf(tree, path);
    return from ? moveThing(tree, path, [from[0] + dx, from[1] + dy]) : tree;
  }, root);
}

/** Removes each thing. */
export const removeThings = (root: JsonObject, paths: Path[]): JsonObject =>
  outermost(paths).reduceRight(removeThing, root);

/** A copy in a level, and the thing that it was made from. */
export type Copy = [path: Path, original: unknown];

/** Makes the zones and effects among some copies refer to the points and layers that were copied with them from `level`. */
export function linkCopies(root: JsonObject, copies: Copy[], level: unknown): JsonObject {
  const inList = (list: string) => copies.filter(([path]) => path[2] === list);
  const renamesIn = (list: string) =>
    new Map(
      inList(list).flatMap(([path, original]) => {
        const name = getAt(root, [...path, 'name']);
        return typeof name === 'string' ? [[objectOf(original).name, name]] : [];
      }),
    );
  const [points, layers] = [renamesIn('points'), renamesIn('layers')];
  const arrivals = inList('zones')
    .flatMap(([zone]) => pointMentions(root, zone, level))
    .filter((point) => points.has(getAt(root, point)));
  const targets = inList('effects').flatMap(([effect]) => layerMentions(root, effect));
  return arrivals.reduce(
    (tree, point) => setAt(tree, point.with(-1, 0), levelNames(root)[point[1] as number]),
    follow(follow(root, arrivals, points), targets, layers),
  );
}

/** Puts a copy of each thing just after it, and gives the copies' paths too. */
export function copyThings(root: JsonObject, paths: Path[]): [JsonObject, Path[]] {
  const originals = outermost(paths);
  let [next, copies]: [JsonObject, Path[]] = [root, []];
  for (const path of originals.toReversed()) {
    const [grown, copy] = addThing(next, path.slice(0, -1), getAt(root, path), (path.at(-1) as number) + 1);
    [next, copies] = [grown, [copy, ...afterAdding(copies, copy)]];
  }
  const pairs = copies.map((copy, index): Copy => [copy, getAt(root, originals[index])]);
  return [linkCopies(next, pairs, levelNames(root)[paths[0]?.[1] as number]), copies];
}
