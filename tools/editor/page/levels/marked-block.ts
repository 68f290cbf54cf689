// The block of cells that was last marked out on a map, and what the keys for editing do to it.
import { computed, effect, signal } from '@preact/signals';
import { frameCountOf } from '../../model/assets.ts';
import { placesIn } from '../../model/grid.ts';
import { blockOf, cellsOf, inMap, paint } from '../../model/maps.ts';
import { fitsTileset, patternOf, type Stamp } from '../../model/stamp.ts';
import { type Box, objectOf, type Pair, textOf } from '../../model/values.ts';
import { edit, root, valueAt } from '../state/game.ts';
import { complain, tell } from '../state/notices.ts';
import { isShown, isTileTool, mapPath, stamp, takeTool, toggleShown, tool } from '../state/selection.ts';

/** The marked cells of the map that is being painted. */
export const markedBlock = signal<Box | undefined>();

/** The tiles that were copied, and the mark that they were last taken from or put at. */
export interface CopiedBlock {
  tiles: Stamp;
  mark?: Box;
}

const tileset = computed(() => textOf(mapPath.value && valueAt([...mapPath.value, 'asset'])));
const tileCount = computed(() => frameCountOf(objectOf(valueAt(['assets', tileset.value]))));

/** Keeps the mark and the tiles in hand to the map that is being painted. Gives a function that stops it. */
export function followMap(): () => void {
  const painted = computed(() => {
    if (!isTileTool(tool.value) || !mapPath.value) return undefined;
    const { columns, rows } = cellsOf(root.value, mapPath.value);
    return `${mapPath.value} ${columns} ${rows.length}`;
  });
  const stops = [
    effect(() => void (painted.value, (markedBlock.value = undefined))),
    effect(() => {
      if (painted.value && !fitsTileset(stamp.value, tileCount.value))
        stamp.value = [[Math.min(1, tileCount.value - 1)]];
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

/** Shows the map that is being painted if it is hidden, so that nothing is painted unseen. */
export function showMap(): void {
  const index = mapPath.value![3] as number;
  if (!isShown(index)) toggleShown(index);
}

/** The marked tiles. If there are none, it says how to mark some. */
export function copyBlock(): CopiedBlock | undefined {
  const mark = markedBlock.value;
  if (!mark) tell('Mark a block of tiles first, with Stamp or the right button.');
  return mark && { tiles: blockOf(root.value, mapPath.value!, mark), mark };
}

/** Erases the marked tiles, and gives them. */
export function cutBlock(): CopiedBlock | undefined {
  const block = copyBlock();
  if (!block) return undefined;
  edit(
    'Erase the block',
    paint(root.value, mapPath.value!, placesIn(block.mark!), () => 0),
  );
  return block;
}

/** Takes tiles in hand, and puts them on a block that has been marked since, or else at `cell` if that is in the map. */
export function pasteBlock(block: CopiedBlock, cell?: Pair): void {
  const [map, mark, { tiles }] = [mapPath.value, markedBlock.value, block];
  if (!map) return complain([{ message: 'this level has no map to paste tiles on; add one under Layers' }]);
  if (!fitsTileset(tiles, tileCount.value))
    return complain([
      { message: `"${tileset.value}" lacks some of the copied tiles; paste them on another map` },
    ]);
  takeTool('brush');
  showMap();
  stamp.value = tiles;
  const [x, y] = mark && mark !== block.mark ? [mark.x, mark.y] : (cell ?? [-1, -1]);
  if (!inMap(root.value, map, { x, y, width: 1, height: 1 }))
    return tell('Click in the map to put the tiles down.');
  const cells = inMap(root.value, map, { x, y, width: tiles[0].length, height: tiles.length })!;
  edit('Paste', paint(root.value, map, placesIn(cells), patternOf(tiles, [x, y])));
  markedBlock.value = block.mark = cells;
}
