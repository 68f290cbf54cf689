import { recordAt, words } from '../kernel/arena.ts';
import type { GameFile } from './game-file.ts';
import { Patch, PatchField, PieceField } from './patch-format.ts';

/** A patch's table, if it fits in the first window and each of its pieces lies in its source. */
function readTable(patch: GameFile, packed: GameFile): Int32Array | undefined {
  const [start, heldBytes] = patch.window!(0);
  const count = words[(start >> 2) + PatchField.TableWords];
  const pieces = (count - PatchField.Words) / PieceField.Words;
  if (words[start >> 2] !== Patch.Version || pieces < 1 || pieces % 1 || count * 4 > heldBytes) return;
  const table = recordAt(start, count).slice();
  for (let at: number = PatchField.Words, position = 0; at < count; at += PieceField.Words) {
    const end = table[at];
    const shift = table[at + PieceField.Shift];
    const source = table[at + PieceField.IsPacked] ? packed : patch;
    if (end <= position || position + shift < 0 || end + shift > source.size) return;
    position = end;
  }
  return table;
}

/** The pack's file as a loose patch has changed it. */
export function patchedFile(patch: GameFile, packed: GameFile): GameFile {
  const table = readTable(patch, packed);
  if (!table) {
    patch.close();
    throw Error('its patch is damaged, or has another version; flash the game again');
  }
  const last = table.length - PieceField.Words;
  const size = table[last];
  // The file, the position in it, and how many bytes follow there.
  const locate = (position: number): [GameFile, number, number] => {
    let at: number = PatchField.Words;
    while (at < last && position >= table[at]) at += PieceField.Words;
    const source = table[at + PieceField.IsPacked] ? packed : patch;
    return [source, position + table[at + PieceField.Shift], table[at] - position];
  };
  return {
    address: 0,
    size,
    read(position, offset, length) {
      while (length > 0 && position < size) {
        const piece = locate(position);
        const count = Math.min(length, piece[2]);
        piece[0].read(piece[1], offset, count);
        position += count;
        offset += count;
        length -= count;
      }
    },
    window(position) {
      const piece = locate(position);
      if (piece[0] === packed) return [packed.address + piece[1], piece[2]];
      const held = patch.window!(piece[1]);
      return [held[0], Math.min(held[1], piece[2])];
    },
    close: patch.close,
  };
}
