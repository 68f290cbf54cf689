/** Why a save could not be read or written. */
export type SaveProblem = 'missing' | 'damaged' | 'newer' | 'level-gone' | 'too-big' | 'disk-full' | 'failed';

/** A read or a write that did not happen, and changed nothing. */
export interface SaveFailure {
  ok: false;
  problem: SaveProblem;
  /** A sentence or two for the player. */
  message: string;
}

/** What writing gives. */
export type WriteResult = { ok: true } | SaveFailure;

/** What reading gives. `version` is the game's own, as it was when it saved. */
export type ReadResult<Data> = { ok: true; data: Data; version: number } | SaveFailure;

/** A failure, which is thrown inside this folder and returned at its edge. */
export function failure(problem: SaveProblem, message: string): SaveFailure {
  return { ok: false, problem, message };
}

/** The failure of a file that is not as it was written. */
export function damaged(): SaveFailure {
  return failure('damaged', 'The save is damaged.');
}

/** The failure of a file that a later build wrote. */
export function newer(): SaveFailure {
  return failure('newer', 'The save is from a newer version of the game.');
}

/** The failure of data that may not fit the heap or the arena. */
export function tooBig(): SaveFailure {
  return failure('too-big', 'The save is too big for the memory.');
}

/** The failure of a file for which littlefs has no room. */
export function diskFull(): SaveFailure {
  return failure('disk-full', 'There is no room to save: the disk is full.');
}

/** Whatever was thrown, as a failure. */
export function failureOf(error: unknown): SaveFailure {
  const thrown = error as SaveFailure;
  return thrown.problem ? thrown : failure('failed', `The save failed: ${thrown.message}.`);
}
