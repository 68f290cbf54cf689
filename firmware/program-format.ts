// A blob as bytecode, as it lies in flash. It is made for one address and one version of picogame-ts, and is never stored.

/** Byte offsets in the header. Addresses are absolute. */
export const enum ProgramField {
  /** What Kaluma takes for the program, ending in a NUL. It runs only if the checksum is wrong. */
  Text = 0,
  Magic = 80,
  /** Of the whole, a multiple of 8. */
  Bytes = 84,
  /** The address that it was made for. */
  Address = 88,
  /** The bytecode of the outermost script. */
  Script = 92,
  /** The table of names, in JerryScript's order: how many, their addresses, and their sizes. */
  NameCount = 96,
  Names = 100,
  NameSizes = 104,
  /** Of every word but this one. */
  Checksum = 108,
  /** JSON that says what it was built from, padded with NULs. Only the tools read it. */
  Stamp = 112,
  End = 368,
}

/** Constants of the format. */
export const enum Program {
  /** "PGBC". */
  Magic = 0x43424750,
  /** The checksum is multiplied by this before each word is added. */
  ChecksumFactor = 0x01000193,
}
