import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Fault, type Problem } from '../../base/fault.ts';
import { rewriteTarget } from '../../base/files.ts';
import { assembleProject } from '../../project/read/project.ts';
import { type FileChanges, writeTogether } from '../../base/write-together.ts';
import type { Draft } from '../model/protocol.ts';
import { readDisk, type Site } from './disk.ts';
import { openDraft } from './open-draft.ts';

/**
 * Writes a draft's pictures and sounds, the sidecars that `art` would, and the text that `fmt` would: all or none.
 * A file that is broken on disk, or has changed there since the draft began, is a Fault. Gives what `art` would refuse.
 */
export function saveDraft(site: Site, draft: Draft): Problem[] {
  const { fault, stamps } = readDisk(site);
  if (fault) throw new Fault(fault);
  const { opened, files } = openDraft(site, draft);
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
  writeTogether(changes);
  return faults;
}
