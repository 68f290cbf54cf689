import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, writeAtomically } from './files.ts';

/**
 * One folder of the cache, which keeps the entries that were used last. Any number of processes can share it, since
 * an entry is replaced by a rename. It only saves time, so one that cannot be read or written is no error.
 */
export class Shelf {
  constructor(
    private readonly name: string,
    private readonly maxEntries: number,
  ) {}

  /** An entry's content, if there is one. */
  read(key: string): Buffer | undefined {
    let content: Buffer | undefined;
    try {
      content = readFileSync(this.pathOf(key));
      utimesSync(this.pathOf(key), new Date(), new Date());
    } catch {
      // It is absent, or the cache is read-only.
    }
    return content;
  }

  /** The same for an entry that is JSON. A damaged one counts as absent. */
  readJson<Value>(key: string): Value | undefined {
    try {
      return JSON.parse(String(this.read(key)));
    } catch {
      return undefined;
    }
  }

  /** Adds or replaces an entry. */
  write(key: string, content: Uint8Array | string): void {
    try {
      writeAtomically(this.pathOf(key), content);
      const paths = readdirSync(this.folder).map((name) => join(this.folder, name));
      if (paths.length <= this.maxEntries) return;
      const newestFirst = paths
        .map((path) => ({ path, usedMs: statSync(path).mtimeMs }))
        .sort((a, b) => b.usedMs - a.usedMs);
      for (const { path } of newestFirst.slice(this.maxEntries)) rmSync(path, { force: true });
    } catch {
      // It is made again when it is next wanted.
    }
  }

  private get folder(): string {
    return join(cacheFolder(), this.name);
  }

  /** A key may come from a board, so it is kept from being a path. */
  private pathOf(key: string): string {
    return join(this.folder, key.replace(/[^\w-]/g, '_'));
  }
}
