export const enum PatchName {
  /** A loose file whose stored name ends in this is a patch to the pack's file. */
  Suffix = '.patch',
}

/** A patch starts with these words. Its pieces follow, and then the bytes that the pack lacks. */
export const enum PatchField {
  Version,
  /** The words up to the end of the last piece. */
  TableWords,
  Words,
}

/** The words of each piece, in the order of the patched file. */
export const enum PieceField {
  /** Where it ends in the patched file. */
  End,
  /** What to add to a position there to get one in its source. */
  Shift,
  /** 1 if its source is the pack's file, and 0 if it is the patch. */
  IsPacked,
  Words,
}

export const enum Patch {
  Version = 1,
  MostTableBytes = 4096,
}
