import { Program, ProgramField } from '../../firmware/program-format.ts';
import { sha256 } from '../base/sha256.ts';
import type { Build } from '../bundle/assemble.ts';
import { readNativeCode } from '../uf2/flash-image.ts';

/** What a program in flash was built from, so that a push can tell what has changed without reading it all. */
export interface Stamp {
  /** A digest of each. */
  blob: string;
  native: string;
  /** The name in the board file. */
  board: string;
}

const DIGEST_LENGTH = 24;
const MAX_BOARD_NAME_LENGTH = 24;

/** The stamp of a build. */
export function stampOf({ blob, board, isCompiled }: Pick<Build, 'blob' | 'board' | 'isCompiled'>): Stamp {
  const { kernel, engine } = readNativeCode();
  return {
    blob: sha256(blob, String(isCompiled)).slice(0, DIGEST_LENGTH),
    native: sha256(kernel, engine).slice(0, DIGEST_LENGTH),
    board: board.name.slice(0, MAX_BOARD_NAME_LENGTH),
  };
}

/** The stamp in the header of a program, unless it has none. */
export function stampIn(header: Buffer): Stamp | undefined {
  if (header.readUInt32LE(ProgramField.Magic) !== Program.Magic) return undefined;
  try {
    return JSON.parse(header.toString('utf8', ProgramField.Stamp, ProgramField.End).split('\0')[0]);
  } catch {
    return undefined;
  }
}
