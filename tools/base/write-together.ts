import { randomBytes } from 'node:crypto';
import {
  copyFileSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileFault, isTaken } from './files.ts';

/** New contents by path. `null` removes a file. */
export type FileChanges = Map<string, Uint8Array | string | null>;

/**
 * Makes all of the changes, in order, or leaves every file as it was. Each file is replaced in one step and keeps
 * its permissions. A symbolic link is itself replaced, so that nothing is written where it points.
 */
export function writeTogether(changes: FileChanges): void {
  const suffix = randomBytes(6).toString('hex');
  // Dotfiles, so that a build running meanwhile does not pack them.
  const aside = (path: string, role: string) => join(dirname(path), `.${basename(path)}.${suffix}.${role}`);
  const scraps: string[] = [];
  const undoSteps: (() => void)[] = [];
  const scrap = (path: string, role: string): string => scraps[scraps.push(aside(path, role)) - 1];
  let path = '';
  let content: Uint8Array | string | null;
  try {
    // Whatever needs room on the disk comes first; the rest is only renames.
    const existing = new Set<string>();
    for ([path, content] of changes) {
      // Noted first, since making nested folders can fail halfway.
      const newFolder = firstMissing(dirname(path));
      if (newFolder) undoSteps.push(() => rmSync(newFolder, { recursive: true, force: true }));
      mkdirSync(dirname(path), { recursive: true });
      const old = lstatSync(path, { throwIfNoEntry: false });
      if (old?.isSymbolicLink()) symlinkSync(readlinkSync(path), scrap(path, 'old'));
      else if (old?.isFile() || old?.isDirectory()) copyFileSync(path, scrap(path, 'old'));
      if (isTaken(aside(path, 'old'))) existing.add(path);
      const mode = old?.isFile() ? old.mode : undefined;
      if (content !== null) writeFileSync(scrap(path, 'tmp'), content, { mode });
    }
    for ([path, content] of changes) {
      const target = path;
      if (content === null) rmSync(target, { force: true });
      else renameSync(aside(target, 'tmp'), target);
      undoSteps.push(() =>
        existing.has(target) ? renameSync(aside(target, 'old'), target) : rmSync(target, { force: true }),
      );
    }
  } catch (error) {
    for (const undo of undoSteps.reverse()) attempt(undo);
    throw fileFault('write', path, error);
  } finally {
    for (const left of scraps) attempt(() => rmSync(left, { force: true }));
  }
}

/** The outermost folder that making `folder` would add, if any. */
function firstMissing(folder: string): string | undefined {
  if (isTaken(folder) || dirname(folder) === folder) return undefined;
  return firstMissing(dirname(folder)) ?? folder;
}

/** A failure while tidying up must neither hide the first fault nor stop the remaining steps. */
function attempt(step: () => void): void {
  try {
    step();
  } catch {
    return;
  }
}
