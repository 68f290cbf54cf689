import type { Problem } from '../../base/fault.ts';
import { readProject } from '../read/project.ts';
import { writeTogether, type FileChanges } from '../../base/write-together.ts';

/** The paths of a project's `.pal8` and `.pgsnd` files, by what happened to them. */
export interface ArtResult {
  written: string[];
  unchanged: string[];
  /** Present if there are any. */
  warnings?: Problem[];
}

/** Brings the sidecar of each asset's picture and each WAV up to date. If any file is at fault, none is written. */
export function writeArt(path: string): ArtResult {
  const result: ArtResult = { written: [], unchanged: [] };
  const { folder, sidecars, sounds, warnings } = readProject(path);
  if (warnings.length > 0) result.warnings = warnings;
  const changes: FileChanges = new Map();
  for (const sidecar of [...sidecars, ...sounds]) {
    if (sidecar.stale) changes.set(sidecar.path, sidecar.bytes);
    result[sidecar.stale ? 'written' : 'unchanged'].push(sidecar.path);
  }
  writeTogether(changes, folder);
  return result;
}
