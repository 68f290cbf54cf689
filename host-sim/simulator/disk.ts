import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { Errno, fail } from './errno.ts';

const BLOCK_BYTES = 4096;
const BLOCK_COUNT = (FlashMap.End - FlashMap.Littlefs) / BLOCK_BYTES;
/** A folder is a pair of blocks, and holds its smallest files itself. */
const FOLDER_BLOCKS = 2;
const MAX_INLINE_BYTES = 256;
/** On average, a block of a file spends two words on pointers to earlier ones. */
const BLOCK_POINTER_BYTES = 8;
const MAX_NAME_BYTES = 255;

/** A file. Its content is replaced whole, when a writer closes it. */
export interface DiskFile {
  content: Uint8Array;
}

/** A folder's entries, by name. */
export type DiskFolder = Map<string, DiskFile | DiskFolder>;

/** Stands in for littlefs: its tree, its errors and about its capacity, but not its bytes in flash. */
export class Disk {
  private readonly root: DiskFolder = new Map();

  /** What is at `path`, if anything. */
  find(path: string): DiskFile | DiskFolder | undefined {
    const { folder, name } = this.locate(path);
    return name === undefined ? folder : folder.get(name);
  }

  /** What is at `path`. */
  get(path: string): DiskFile | DiskFolder {
    return this.find(path) ?? fail(Errno.ENOENT);
  }

  /** Puts a new file or folder at `path`. */
  add<Entry extends DiskFile | DiskFolder>(path: string, entry: Entry): Entry {
    const { folder, name } = this.locate(path);
    if (name === undefined || folder.has(name)) fail(Errno.EEXIST);
    if (new TextEncoder().encode(name).length > MAX_NAME_BYTES) fail(Errno.ENAMETOOLONG);
    if (blocksOf(this.root) + blocksOf(entry) > BLOCK_COUNT) fail(Errno.ENOSPC);
    folder.set(name, entry);
    return entry;
  }

  /** Removes a file or an empty folder. */
  remove(path: string): void {
    const entry = this.get(path);
    const { folder, name } = this.locate(path);
    if (name === undefined) fail(Errno.EINVAL);
    if (entry instanceof Map && entry.size) fail(Errno.ENOTEMPTY);
    folder.delete(name);
  }

  /** Moves an entry, replacing one of the same kind. */
  rename(oldPath: string, newPath: string): void {
    const entry = this.get(oldPath);
    const from = this.locate(oldPath);
    const to = this.locate(newPath);
    if (from.name === undefined || to.name === undefined) fail(Errno.EINVAL);
    const replaced = to.folder.get(to.name);
    if (replaced === entry) return;
    if (replaced && replaced instanceof Map !== entry instanceof Map) fail(Errno.EISDIR);
    if (replaced instanceof Map && replaced.size) fail(Errno.ENOTEMPTY);
    from.folder.delete(from.name);
    to.folder.set(to.name, entry);
  }

  /** Fails unless a file of this size can be written. What it replaces stays in place meanwhile. */
  requireRoom(sizeBytes: number): void {
    if (blocksOf(this.root) + fileBlocks(sizeBytes) > BLOCK_COUNT) fail(Errno.ENOSPC);
  }

  /** The folder that holds `path`, and its name there. The root has no name. */
  private locate(path: string): { folder: DiskFolder; name?: string } {
    const steps: string[] = [];
    for (const step of path.split('/')) {
      if (step === '..') steps.pop();
      else if (step && step !== '.') steps.push(step);
    }
    const name = steps.pop();
    let folder = this.root;
    for (const step of steps) {
      const next = folder.get(step) ?? fail(Errno.ENOENT);
      folder = next instanceof Map ? next : fail(Errno.ENOTDIR);
    }
    return { folder, name };
  }
}

function fileBlocks(sizeBytes: number): number {
  return sizeBytes <= MAX_INLINE_BYTES ? 0 : Math.ceil(sizeBytes / (BLOCK_BYTES - BLOCK_POINTER_BYTES));
}

function blocksOf(entry: DiskFile | DiskFolder): number {
  if (!(entry instanceof Map)) return fileBlocks(entry.content.length);
  return [...entry.values()].reduce((sum, child) => sum + blocksOf(child), FOLDER_BLOCKS);
}
