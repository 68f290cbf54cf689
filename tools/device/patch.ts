import { Patch, PatchField, PieceField } from '../../runtime/core/files/patch-format.ts';
import { piecesOf } from './delta.ts';

/** A smaller file is written whole in one of littlefs's blocks, and the game then needs no code to piece it together. */
const MIN_FILE_BYTES = 4 * 1024;
/** The runtime keeps the table on its heap, and searches it for each read. */
const MAX_PIECES = 64;

/** A patch that makes `content` of the pack's file, unless the file would be better written whole. */
export function patchOf(content: Uint8Array, packed: Uint8Array): Uint8Array | undefined {
  if (content.length < MIN_FILE_BYTES) return undefined;
  const pieces = piecesOf(content, packed, Infinity);
  if (pieces.length > MAX_PIECES) return undefined;
  const table = [Patch.Version, PatchField.Words + pieces.length * PieceField.Words];
  const added: Uint8Array[] = [];
  let sizeBytes = 4 * table[PatchField.TableWords];
  for (const { start, end, baseStart } of pieces) {
    table.push(end, (baseStart ?? sizeBytes) - start, Number(baseStart !== undefined));
    if (baseStart !== undefined) continue;
    added.push(content.subarray(start, end));
    sizeBytes += end - start;
  }
  if (sizeBytes > content.length / 2) return undefined;
  return Buffer.concat([new Uint8Array(Int32Array.from(table).buffer), ...added]);
}
