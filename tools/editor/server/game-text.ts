// Between the editor's tree and the text of a game, by way of the parser and `fmt`.
import { canonicalText } from '../../project/format/canonical-text.ts';
import { formatGameJson } from '../../project/write/fmt.ts';
import { END, type Notes, parseJsonFile, WHOLE_FILE } from '../../base/json-file.ts';
import { type NoteKey, notesOf } from '../model/tree.ts';
import { eachContainer, OuterNote, type PackedTree, packTree, unpackTree } from '../model/wire.ts';

/** The tree of a game's text, as `fmt` would leave it. */
export function treeOf(text: string, fileName: string): PackedTree {
  const { root, notes } = parseJsonFile(Buffer.from(formatGameJson(text, fileName)), fileName);
  for (const [container, members] of notes) {
    const owner = container === WHOLE_FILE ? root : container;
    const keyOf = (key: string | number | typeof END): NoteKey =>
      container === WHOLE_FILE
        ? key === END
          ? OuterNote.AtEnd
          : OuterNote.Around
        : key === END
          ? null
          : key;
    for (const [key, note] of members)
      notesOf.set(owner, (notesOf.get(owner) ?? new Map()).set(keyOf(key), note));
  }
  return packTree(root);
}

/** The text of a tree, in `fmt`'s layout. */
export function plainTextOf(tree: PackedTree): string {
  const root = unpackTree(tree);
  const notes: Notes = new Map();
  eachContainer(root, (container) =>
    notesOf.get(container)?.forEach((note, key) => {
      const isOuter = key === OuterNote.Around || key === OuterNote.AtEnd;
      const owner = isOuter ? WHOLE_FILE : container;
      const place = key === null || key === OuterNote.AtEnd ? END : isOuter ? 0 : key;
      notes.set(owner, (notes.get(owner) ?? new Map()).set(place, note));
    }),
  );
  return canonicalText(root, notes);
}

/** The text that Save writes: what `fmt` makes of the tree. */
export function savedTextOf(tree: PackedTree, fileName: string): string {
  return formatGameJson(plainTextOf(tree), fileName);
}
