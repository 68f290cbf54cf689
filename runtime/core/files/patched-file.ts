import { headerOf } from './byte-source.ts';
import type { GameFile } from './game-file.ts';
import { Patch, PatchField, PieceField } from './patch-format.ts';

/** A patch's table, if it is whole and each of its pieces lies in its source. */
function readTable(patch: GameFile, packed: GameFile): Int32Array | undefined {
  if (patch.size < PatchField.Words * 4) return;
  const head = headerOf(patch, PatchField.Words * 4);
  const count = head[PatchField.TableWords];
  const pieces = (count - PatchField.Words) / PieceField.Words;
  if (head[PatchField.Version] !== Patch.Version || pieces < 1 || pieces % 1) return;
  if (count * 4 > Math.min(patch.size, Patch.MostTableBytes)) return;
  const table = headerOf(patch, count * 4);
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
  return {
    address: 0,
    size,
    read(position, offset, length) {
      const end = position + length;
      for (
        let at: number = PatchField.Words, from = position;
        at <= last && from < end;
        at += PieceField.Words
      ) {
        const to = Math.min(end, table[at + PieceField.End]);
        if (to <= from) continue;
        const source = table[at + PieceField.IsPacked] ? packed : patch;
        source.read(from + table[at + PieceField.Shift], offset + from - position, to - from);
        from = to;
      }
    },
    close: patch.close,
  };
}
