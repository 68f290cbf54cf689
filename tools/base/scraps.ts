// The files that a write makes on its way. They are dotfiles, so that a build running meanwhile does not pack them,
// and are named after their process, so that those of a killed command can be told from those of a running one.
import { randomBytes } from 'node:crypto';
import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/** No write takes this long, so a process that has the number of an older scrap is another one. */
const LONGEST_WRITE_MS = 60_000;

/** How the names of one write's scraps begin. */
export function newScrapStem(): string {
  return `.picogame-${process.pid}-${randomBytes(4).toString('hex')}`;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** The paths of the files `STEM.extension` in `folder` that no running command is using. */
export function abandonedScraps(folder: string, extension: string): string[] {
  let names: string[];
  try {
    names = readdirSync(folder);
  } catch {
    // Whoever needs the folder reports it.
    return [];
  }
  return names.flatMap((name) => {
    const [, pid, ending] = /^\.picogame-([1-9]\d*)-[0-9a-f]{8}\.(\w+)$/.exec(name) ?? [];
    const path = join(folder, name);
    const stats = ending === extension && lstatSync(path, { throwIfNoEntry: false });
    if (!stats || !stats.isFile()) return [];
    // Writes are synchronous, so this process has none in hand.
    const isInUse = +pid !== process.pid && isRunning(+pid) && Date.now() - stats.mtimeMs < LONGEST_WRITE_MS;
    return isInUse ? [] : [path];
  });
}

/** Runs a step of tidying up, whose failure must neither hide a fault nor stop the remaining steps. */
export function tidy(step: () => void): void {
  try {
    step();
  } catch {
    return;
  }
}

/** Removes the drafts of single files that killed commands left in `folder`. */
export function removeAbandonedDrafts(folder: string): void {
  for (const path of abandonedScraps(folder, 'tmp')) tidy(() => rmSync(path));
}
