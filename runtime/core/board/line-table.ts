/** Which line of which file each line of a blob came from. It is two strings, since those take no heap. */
export interface LineTable {
  /** The names of the game's own files, with a NUL between them. */
  files: string;
  /** A field for each line of the blob: a file's index times `Place.LinesInFile`, plus the line; or 0 for the runtime's. */
  places: string;
}

/** How a field of `LineTable.places` is written. */
export const enum Place {
  Width = 5,
  Radix = 36,
  LinesInFile = 65536,
}

/** A line of a game's own code. */
export interface SourcePlace {
  file: string;
  line: number;
}

/** Where a line of a blob came from, unless it is the runtime's. Lines count from 1. */
export function placeOfLine(table: LineTable | undefined, blobLine: number): SourcePlace | undefined {
  const field = table && blobLine > 0 && table.places.substr((blobLine - 1) * Place.Width, Place.Width);
  const place = field && parseInt(field, Place.Radix);
  if (!place) return undefined;
  return {
    file: table.files.split('\0')[Math.floor(place / Place.LinesInFile)],
    line: place % Place.LinesInFile,
  };
}
