import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Fault, type Problem } from '../../base/fault.ts';
import { rewriteTarget } from '../../base/files.ts';
import { ProjectFolder } from '../../project/read/folder.ts';
import { assembleProject } from '../../project/read/project.ts';
import { type FileChanges, writeTogether } from '../../base/write-together.ts';
import type { Draft, Saved } from '../model/protocol.ts';
import { readDisk, type Site } from './disk.ts';
import { copiesOf } from './kept-work.ts';
import { openDraft } from './open-draft.ts';

/**
 * Writes a draft's pictures and sounds, the sidecars that `art` would, and the text that `fmt` would: all or none.
 * With that it takes away the packed files of what was deleted. A file that is broken on disk, or has changed there
 * since the draft began, is a Fault. What `art` would refuse is a warning.
 */
export function saveDraft(site: Site, draft: Draft): Saved {
  const { fault, stamps } = readDisk(site);
  if (fault) throw new Fault(fault);
  const { opened, files, dropped } = openDraft(site, draft);
  const [then, now] = [new Map(draft.base), new Map(stamps)];
  const changed = [...files.keys()].filter(
    (name) => then.get(name.normalize()) !== now.get(name.normalize()),
  );
  if (changed.length > 0)
    throw new Fault(
      changed.map((file) => ({ file, message: 'this has changed on disk; choose which version to keep' })),
    );

  const faults: Problem[] = [];
  const { sidecars, sounds } = assembleProject(opened, faults);
  const changes: FileChanges = new Map();
  for (const { stale, path, bytes } of [...sidecars, ...sounds]) if (stale) changes.set(path, bytes);
  for (const [name, bytes] of files) {
    const path = rewriteTarget(site.folder, join(site.folder, opened.folder.find(name) ?? name));
    if (!existsSync(path) || !readFileSync(path).equals(bytes)) changes.set(path, bytes);
  }
  const onDisk = new ProjectFolder(site.folder);
  for (const { name } of dropped) changes.set(onDisk.pathOf(name), null);
  const originals = dropped.flatMap(({ name, isOriginal }) =>
    isOriginal ? [[name, onDisk.read(name)] as const] : [],
  );
  const copies = originals.length > 0 ? copiesOf(site, 'deleted', originals) : undefined;
  writeTogether(new Map([...(copies?.changes ?? []), ...changes]), site.folder);
  const moved = originals.map(([file]) => ({
    file,
    message: `the game no longer has it, so it is now in ${copies!.place}`,
  }));
  return { warnings: [...faults, ...moved], removed: originals.map(([name, bytes]) => [name, { bytes }]) };
}
