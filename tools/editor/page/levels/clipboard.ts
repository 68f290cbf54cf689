// Copy, cut, paste, duplicate and delete as keys: with a tile tool they act on tiles, and otherwise on things.
import { effect } from '@preact/signals';
import { type Clip, clipOf, followRenames, pasteInto } from '../../model/clipboard.ts';
import { bringInside } from '../../model/extent.ts';
import { positionOf } from '../../model/things.ts';
import { duplicateSelected, removeSelected } from '../state/actions.ts';
import { edit, root } from '../state/game.ts';
import { isTileTool, levelPath, look, selectAll, selection, tileSize, tool } from '../state/selection.ts';
import { type CopiedBlock, copyBlock, cutBlock, markedBlock, pasteBlock } from './marked-block.ts';
import { cellAt } from './tile-tools.ts';
import { cursor, reveal } from './viewport.ts';

let clipboard: Clip | CopiedBlock = [];

/** A map that is chosen in the list is in hand as a whole, until the focus leaves its line. */
const copiesTiles = () =>
  isTileTool(tool.value) && (markedBlock.value || !document.activeElement?.closest('.row'));

/** Makes the names in what was copied follow the game's. */
export function keepClipboardCurrent(): void {
  let before = root.value;
  effect(() => {
    const after = root.value;
    if (Array.isArray(clipboard)) clipboard = followRenames(clipboard, before, after);
    before = after;
  });
}

/** Copies the marked tiles or the selected things. */
export function copy(): void {
  if (copiesTiles()) clipboard = copyBlock() ?? clipboard;
  else if (selection.value.length > 0) clipboard = clipOf(root.value, selection.value);
}

/** Removes them. A level or a map goes only by its button, since a stray key or taking up a tool selects it. */
export function remove(): void {
  if (isTileTool(tool.value)) cutBlock();
  else if (selection.value.length > 0) removeSelected();
}

/** Copies and removes them. */
export function cut(): void {
  copy();
  remove();
}

/** Puts a copy of them beside them. */
export function duplicate(): void {
  if (!copiesTiles()) return duplicateSelected();
  const block = copyBlock();
  if (block) pasteBlock(block, [block.mark!.x + block.mark!.width, block.mark!.y]);
}

/** Adds what was copied to the level that is shown. */
export function paste(): void {
  if (!Array.isArray(clipboard)) return pasteBlock(clipboard, cursor.value && cellAt(cursor.value));
  if (clipboard.length === 0) return;
  const [next, paths] = pasteInto(root.value, levelPath.value, clipboard);
  edit('Paste', bringInside(next, paths, look.value.world, tileSize.value));
  selectAll(paths);
  const place = paths.map((path) => positionOf(root.value, path)).find(Boolean);
  if (place) reveal(place);
}
