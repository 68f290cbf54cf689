// The page keeps the game's littlefs in the browser's storage. The worker has the disk, and the page the storage.
import type { Disk, DiskFolder } from '../simulator/disk.ts';
import { latin1Bytes, latin1Text } from '../console/latin1.ts';

/** Files by their paths on littlefs. `null` is one that has been removed. */
export type KeptFiles = Map<string, Uint8Array | null>;

/** The version is in each key, so that a page never reads or replaces what another version stored. */
const prefixFor = (id: string): string => `picogame:1:${id}:`;

/** The files of the game `id`. One whose entry is damaged is left out. */
export function loadFiles(storage: Storage, id: string): KeptFiles {
  const files: KeptFiles = new Map();
  const prefix = prefixFor(id);
  for (let index = 0; index < storage.length; index++) {
    const key = storage.key(index)!;
    if (!key.startsWith(prefix)) continue;
    try {
      files.set(key.slice(prefix.length), latin1Bytes(atob(storage.getItem(key)!)));
    } catch {
      continue;
    }
  }
  return files;
}

/** Stores changes. Each file has its own key, so two tabs lose nothing unless they write the same one. */
export function storeFiles(storage: Storage, id: string, changes: KeptFiles): void {
  for (const [path, bytes] of changes) {
    if (!bytes) storage.removeItem(prefixFor(id) + path);
    else storage.setItem(prefixFor(id) + path, btoa(latin1Text(bytes)));
  }
}

/** Fills a new disk with kept files, and then tells what changes on it. */
export class DiskWatcher {
  private known: KeptFiles;

  constructor(
    private readonly disk: Disk,
    files: KeptFiles,
  ) {
    for (const [path, content] of files) {
      try {
        for (const { index } of path.matchAll(/(?<=.)\//g)) {
          if (!disk.find(path.slice(0, index))) disk.add(path.slice(0, index), new Map());
        }
        if (content) disk.add(path, { content });
      } catch {
        // Two tabs together can store more than a disk holds. What does not fit stays in the storage.
      }
    }
    this.known = this.list();
  }

  /** What has changed since the last call. A file's content is replaced whole, so identity tells. */
  takeChanges(): KeptFiles {
    const { known } = this;
    this.known = this.list();
    // Removals come last, so that a renamed file is never missing from the storage.
    const changes: KeptFiles = new Map(
      [...this.known].filter(([path, content]) => known.get(path) !== content),
    );
    for (const path of known.keys()) if (!this.known.has(path)) changes.set(path, null);
    return changes;
  }

  private list(
    folder = this.disk.get('/') as DiskFolder,
    path = '',
    files: KeptFiles = new Map(),
  ): KeptFiles {
    for (const [name, entry] of folder) {
      if (entry instanceof Map) this.list(entry, `${path}/${name}`, files);
      else files.set(`${path}/${name}`, entry.content);
    }
    return files;
  }
}
