import { copyFileSync, lstatSync, mkdirSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { fileFault, isTaken } from './files.ts';
import { Journal, type Member, mendKilledWrites, putInPlace } from './journal.ts';
import { tidy } from './scraps.ts';
import { sha256 } from './sha256.ts';

/** New contents by path. `null` removes a file. */
export type FileChanges = Map<string, Uint8Array | string | null>;

/**
 * Makes all of the changes, in order, or leaves every file as it was. Each file is replaced in one step and keeps
 * its permissions. A symbolic link is itself replaced, so that nothing is written where it points.
 * If the process is killed, the next command to use the folder `home` mends the set. That is by default the outermost
 * folder that a change is in.
 */
export function writeTogether(changes: FileChanges, home?: string): void {
  if (changes.size === 0) return;
  const folders = [...new Set([...changes.keys()].map((path) => dirname(resolve(path))))].sort(
    outermostFirst,
  );
  const base = resolve(home ?? folders[0]);
  mendKilledWrites(base);
  const journal = new Journal(base, {
    files: [...changes].map(([path, content]) => ({
      path: relative(base, path),
      digest: content === null ? null : sha256(content),
    })),
    folders: [...new Set([base, ...folders].flatMap(missingFolders))]
      .sort(outermostFirst)
      .reverse()
      .map((folder) => relative(base, folder)),
  });
  const contents = [...changes.values()];
  let [member] = journal.members;
  try {
    mkdirSync(base, { recursive: true });
    journal.write();
    // Whatever needs room on the disk comes first; the rest is only renames.
    for (const [index, content] of contents.entries()) prepare((member = journal.members[index]), content);
    journal.enter('busy');
    for (member of journal.members) putInPlace(member);
    journal.enter('plan');
  } catch (error) {
    tidy(() => journal.undo());
    throw fileFault('write', member.path, error);
  } finally {
    journal.close();
  }
}

function prepare({ path, draft, old, none }: Member, content: Uint8Array | string | null): void {
  mkdirSync(dirname(path), { recursive: true });
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) symlinkSync(readlinkSync(path), old);
  else if (stats?.isFile() || stats?.isDirectory()) copyFileSync(path, old);
  else writeFileSync(none, '');
  if (content !== null) writeFileSync(draft, content, { mode: stats?.isFile() ? stats.mode : undefined });
}

const outermostFirst = (a: string, b: string): number => a.split(sep).length - b.split(sep).length;

/** The folders that making `folder` would add. */
function missingFolders(folder: string): string[] {
  return isTaken(folder) || dirname(folder) === folder ? [] : [folder, ...missingFolders(dirname(folder))];
}
