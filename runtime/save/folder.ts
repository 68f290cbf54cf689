// The game's own folder on littlefs. Kaluma's `readFile` and `writeFile` are not used: the first takes
// any amount of heap, and the second leaks its descriptor on a full disk. Each call that takes a path costs several
// milliseconds, in which littlefs reads and checks every folder on the way, so few are made.
import { config } from '../core/board/wrapper.ts';
import { pauseForFlash } from '../core/kernel/flash-write.ts';
import { diskFull, failureOf, type WriteResult } from './result.ts';

const enum Errno {
  NoSpace = -28,
}

const enum Name {
  /** No slot and no text file can have it. */
  Draft = '.new',
}

/**
 * Whether an `open` or a `close` has failed for want of room. Each such failure leaks C heap, so there is
 * no further try until a file is removed.
 */
let clogged = false;
/** Whether the folder is known to be there, with no draft that a power cut has left in it. */
let prepared = false;

/** What the folder has under a name. */
export interface FoundFile {
  path: string;
  exists: boolean;
  sizeBytes: number;
}

/** The path of a file in the game's folder, or with no name that of the folder. */
function pathOf(name: string): string {
  return `/saves/${config.id}/${name}`;
}

/** Looks for a file in the game's folder. */
export function findFile(name: string): FoundFile {
  const path = pathOf(name);
  try {
    return { path, exists: true, sizeBytes: require('fs').stat(path).size };
  } catch (error) {
    if (errnoOf(error) === undefined) throw error;
    return { path, exists: false, sizeBytes: 0 };
  }
}

/** The names in the game's folder. */
export function fileNames(): string[] {
  const fs = require('fs');
  return fs.exists(pathOf('')) ? fs.readdir(pathOf('')) : [];
}

/** Reads the start of a file that exists, into a view's buffer. */
export function readInto(path: string, target: Uint8Array, offset: number, lengthBytes: number): void {
  const fs = require('fs');
  const descriptor = fs.open(path);
  try {
    fs.read(descriptor, target, offset, lengthBytes, 0);
  } finally {
    fs.close(descriptor);
  }
}

/** littlefs's number for an error, unless it is the engine's. */
function errnoOf(error: unknown): number | undefined {
  return (error as { errno?: number }).errno;
}

function removeDraft(): void {
  const fs = require('fs');
  if (fs.exists(pathOf(Name.Draft))) fs.unlink(pathOf(Name.Draft));
}

function prepareFolder(): void {
  const fs = require('fs');
  if (fs.exists(pathOf(''))) {
    removeDraft();
  } else {
    if (!fs.exists('/saves')) fs.mkdir('/saves');
    fs.mkdir(pathOf(''));
  }
}

/** Runs an `open` or a `close`, and notes if it has leaked. */
function watchForLeak<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    if (errnoOf(error) === Errno.NoSpace) clogged = true;
    throw error;
  }
}

/** littlefs keeps a file's old content until it is closed, and for good if it has failed a write. */
function writeWhole(path: string, source: Uint8Array, offset: number, lengthBytes: number): void {
  const fs = require('fs');
  const descriptor = watchForLeak(() => fs.open(path, 'w'));
  const close = (): void => watchForLeak(() => fs.close(descriptor));
  try {
    fs.write(descriptor, source, offset, lengthBytes);
  } catch (error) {
    // littlefs does not know of the engine's errors, such as a full stack. Closing after one would empty the file.
    if (errnoOf(error) !== undefined) close();
    throw error;
  }
  close();
}

/** Makes a file hold some bytes of a view's buffer. A power cut leaves it as it was or as it should be. */
export function replaceFile(
  { path, exists }: FoundFile,
  source: Uint8Array,
  offset: number,
  lengthBytes: number,
): WriteResult {
  const fs = require('fs');
  if (clogged) return diskFull();
  return pauseForFlash(() => {
    try {
      if (!exists || !prepared) prepareFolder();
      prepared = true;
      // A new file is empty until it is closed, so it is written under another name.
      writeWhole(exists ? path : pathOf(Name.Draft), source, offset, lengthBytes);
      if (!exists) fs.rename(pathOf(Name.Draft), path);
      return { ok: true };
    } catch (error) {
      try {
        removeDraft();
      } catch {
        // The next write removes it, and the first error is the one to report.
        prepared = false;
      }
      return errnoOf(error) === Errno.NoSpace ? diskFull() : failureOf(error);
    }
  });
}

/** Removes a file if there is one. */
export function removeFile({ path, exists }: FoundFile): WriteResult {
  const fs = require('fs');
  try {
    if (exists) {
      pauseForFlash(() => fs.unlink(path));
      clogged = false;
    }
    return { ok: true };
  } catch (error) {
    return failureOf(error);
  }
}
