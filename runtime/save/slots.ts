import { peekVersion, readEnvelope, writeEnvelope } from './envelope.ts';
import { fileNames, findFile, type FoundFile, removeFile } from './folder.ts';
import { failure, failureOf, type ReadResult, type SaveFailure, type WriteResult } from './result.ts';

/** How a slot is read. */
export interface ReadOptions {
  /** The version of the game's own data: a whole number, 1 by default. A save with a higher one is `newer`. */
  version?: number;
}

/** How a slot is written. */
export interface WriteOptions extends ReadOptions {
  /** Replace even a save that a later build wrote. Set it only when the player has asked to. */
  overwrite?: boolean;
}

function isSlot(name: string): boolean {
  return /^\w[\w.-]{0,31}$/.test(name);
}

function findSlot(slot: string): FoundFile {
  if (!isSlot(slot)) throw Error(`"${slot}" is not a slot; use up to 32 of A-Z a-z 0-9 _ and then . -`);
  return findFile(slot);
}

function versionIn({ version = 1 }: ReadOptions): number {
  if (version >>> 0 !== version) throw Error(`a save's version must be a whole number, not ${version}`);
  return version;
}

/** Whether a slot has a file. It is not read, so it may yet prove damaged or newer. */
export function hasSave(slot: string): boolean {
  return findSlot(slot).exists;
}

/** The names of the game's slots that have a file, sorted. */
export function listSaves(): string[] {
  return fileNames().filter(isSlot).sort();
}

/** Empties a slot, if it is not empty already. */
export function removeSave(slot: string): WriteResult {
  return removeFile(findSlot(slot));
}

/** What a slot holds, or why it cannot be used. Reading never changes it. */
export function readSave<Data = unknown>(slot: string, options: ReadOptions = {}): ReadResult<Data> {
  const version = versionIn(options);
  const file = findSlot(slot);
  if (!file.exists) return failure('missing', 'There is no save.');
  try {
    const saved = readEnvelope(file, version);
    return { ok: true, data: saved.data as Data, version: saved.version };
  } catch (error) {
    return failureOf(error);
  }
}

/** Why a file must not be replaced unasked, if it must not. */
function reasonToKeep(file: FoundFile, version: number): SaveFailure | undefined {
  try {
    // One that claims to be newer is read whole, since it may only be damaged.
    if (peekVersion(file) > version) readEnvelope(file, version);
    return undefined;
  } catch (error) {
    const old = failureOf(error);
    return old.problem === 'damaged' ? undefined : old;
  }
}

/**
 * Puts data in a slot: JSON, with any `Set`, `Map`, `Date`, typed array, `NaN` or `Infinity` in it. A failure leaves
 * the old save, and a power cut the old or the new.
 */
export function writeSave(slot: string, data: unknown, options: WriteOptions = {}): WriteResult {
  const version = versionIn(options);
  const file = findSlot(slot);
  const refusal = file.exists && !options.overwrite && reasonToKeep(file, version);
  if (refusal) return refusal;
  try {
    return writeEnvelope(file, version, data);
  } catch (error) {
    return failureOf(error);
  }
}
