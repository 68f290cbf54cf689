// What buttons and keys do to the selection.
import { bringInside } from '../../model/extent.ts';
import { duplicateLevel, moveLevel, removeLevel } from '../../model/levels.ts';
import { copyThings, removeThings, shiftThings } from '../../model/several.ts';
import { addThing, kindAt } from '../../model/things.ts';
import { moveAt } from '../../model/tree.ts';
import { type JsonObject, listOf, type Pair, type Path } from '../../model/values.ts';
import { edit, root, valueAt } from './game.ts';
import {
  levelIndex,
  levelPath,
  look,
  select,
  selectAll,
  selected,
  selection,
  tileSize,
} from './selection.ts';

const selectedNoun = () =>
  selection.value.length > 1 ? `${selection.value.length} things` : kindAt(root.value, selected.value);

/** Adds a thing to one of the level's lists, and selects it. */
export function add(label: string, list: Path, thing: unknown): void {
  const [next, path] = addThing(root.value, [...levelPath.value, ...list], thing);
  edit(label, next);
  select(path);
}

/** Removes the selected things, or the level if that is what is selected. */
export function removeSelected(): void {
  const path = selected.value;
  const next =
    path.length > 2 ? removeThings(root.value, selection.value) : removeLevel(root.value, levelIndex.value);
  const isOneMember = path.length > 4 && selection.value.length === 1;
  edit(`Delete ${selectedNoun()}`, next);
  select(path.slice(0, isOneMember ? 4 : 2));
}

/** Puts a copy of the selected things, or of the level, beside them. */
export function duplicateSelected(): void {
  if (selected.value.length === 2) {
    edit('Duplicate level', duplicateLevel(root.value, levelIndex.value));
    return select(['levels', levelIndex.value + 1]);
  }
  const [next, copies] = copyThings(root.value, selection.value);
  if (copies.length === 0) return;
  const loose = copies.filter((copy) => kindAt(next, copy) !== 'tilemap');
  const [right, left] = [1, -1].map((way) => shiftThings(next, loose, [way * tileSize.value[0], 0]));
  const inside = (tree: JsonObject) => bringInside(tree, loose, look.value.world, tileSize.value);
  edit(`Duplicate ${selectedNoun()}`, inside(right) === right ? right : inside(left));
  selectAll(copies);
}

/** Moves the thing or level at `path` to another place in its list. */
export function reorder(path: Path, to: number): void {
  if (to < 0 || to >= listOf(valueAt(path.slice(0, -1))).length) return;
  edit(
    'Reorder',
    path.length === 2 ? moveLevel(root.value, path[1] as number, to) : moveAt(root.value, path, to),
  );
  select([...path.slice(0, -1), to]);
}

/** Moves the selected things. */
export function nudge(offset: Pair): void {
  edit('Move', shiftThings(root.value, selection.value, offset), `nudge ${selection.value}`);
}
