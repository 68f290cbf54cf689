// The game's own folder on littlefs. Kaluma's `readFile` and `writeFile` are not used: the first takes
// any amount of heap, and the second leaks its descriptor on a full disk.
import { config } from '../core/board/wrapper.ts';
import { pauseForFlash } from '../core/kernel/flash-write.ts';
import { failure, failureOf, type WriteResult } from './result.ts';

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

/** The path of a file in the game's folder, or with no name that of the folder. */
export function pathOf(name: string): string {
  return `/saves/${config.id}/${name}`;
}

/** Reads part of a file that exists, into a view's buffer. Gives how many bytes there were. */
export function readInto(
  path: string,
  target: Uint8Array,
  offset: number,
  lengthBytes: number,
  position = 0,
): number {
  const fs = require('fs');
  const descriptor = fs.open(path);
  try {
    return fs.read(descriptor, target, offset, lengthBytes, position);
  } finally {
    fs.close(descriptor);
  }
}

/** Makes a file hold some bytes of a view's buffer. A power cut leaves it as it was or as it should be. */
export function replaceFile(
  path: string,
  source: Uint8Array,
  offset: number,
  lengthBytes: number,
): WriteResult {
  const fs = require('fs');
  const full = failure('disk-full', 'There is no room to save: the disk is full.');
  // A new file is empty until it is closed, so even the first is written under another name.
  const draft = pathOf(Name.Draft);
  if (clogged) return full;
  return pauseForFlash(() => {
    let leaking = false;
    try {
      if (!fs.exists(pathOf(''))) {
        if (!fs.exists('/saves')) fs.mkdir('/saves');
        fs.mkdir(pathOf(''));
      }
      // A draft that a power cut left behind would keep its blocks until this one was complete.
      if (fs.exists(draft)) fs.unlink(draft);
      leaking = true;
      const descriptor = fs.open(draft, 'w');
      try {
        fs.write(descriptor, source, offset, lengthBytes);
      } finally {
        fs.close(descriptor);
        leaking = false;
      }
      fs.rename(draft, path);
      return { ok: true };
    } catch (error) {
      try {
        if (fs.exists(draft)) fs.unlink(draft);
      } catch {
        // The next write removes it, and the first error is the one to report.
      }
      if ((error as { errno?: number }).errno !== Errno.NoSpace) return failureOf(error);
      clogged = leaking;
      return full;
    }
  });
}

/** Removes a file if there is one. */
export function removeFile(path: string): WriteResult {
  const fs = require('fs');
  try {
    if (fs.exists(path)) {
      pauseForFlash(() => fs.unlink(path));
      clogged = false;
    }
    return { ok: true };
  } catch (error) {
    return failureOf(error);
  }
}
