import type { Circuit } from './circuit.ts';
import type { Disk, DiskFile } from './disk.ts';
import { Errno, fail } from './errno.ts';
import type { Native } from './native.ts';

/** Each failed `open` leaks 100 bytes of C heap; about this many use it up. */
const MAX_FAILED_OPENS = 550;

const enum EntryType {
  File = 1,
  Folder = 2,
}

interface OpenFile {
  file: DiskFile;
  /** What this descriptor sees. Others see it once it is closed. */
  content: Uint8Array;
  position: number;
  flags: string;
  changed: boolean;
  /** After a failed write, littlefs drops the descriptor's changes. */
  failed: boolean;
}

class Stats {
  constructor(
    readonly type: EntryType,
    readonly size: number,
  ) {}

  isFile(): boolean {
    return this.type === EntryType.File;
  }

  isDirectory(): boolean {
    return this.type === EntryType.Folder;
  }
}

/** `require('fs')`. What would corrupt the board's memory is a fault of the machine. */
export function fsModule(native: Native, disk: Disk, circuit: Circuit): object {
  const descriptors: (OpenFile | undefined)[] = [];
  let failedOpens = 0;

  const corrupt = (reason: string): never =>
    circuit.watch(() => {
      throw new Error(`fs: ${reason}`);
    });
  const opened = (descriptor: number): OpenFile => descriptors[descriptor] ?? fail(Errno.EBADF);

  function findFile(path: string, flags: string): DiskFile {
    const file =
      flags === 'w' ? (disk.find(path) ?? disk.add(path, { content: new Uint8Array() })) : disk.get(path);
    if (flags.includes('x')) fail(Errno.EEXIST);
    return file instanceof Map ? fail(Errno.EISDIR) : file;
  }

  function open(path: string, flags = 'r'): number {
    let file: DiskFile;
    try {
      file = findFile(path, flags);
    } catch (error) {
      if (++failedOpens >= MAX_FAILED_OPENS)
        corrupt(`${failedOpens} failed opens used up the C heap; ask exists first`);
      throw error;
    }
    const changed = flags.startsWith('w');
    const content = changed ? new Uint8Array() : file.content;
    const free = descriptors.indexOf(undefined);
    const descriptor = free < 0 ? descriptors.length : free;
    descriptors[descriptor] = { file, content, position: 0, flags, changed, failed: false };
    return descriptor;
  }

  /** Seeks, and gives the memory that a transfer starts at. Kaluma ignores the view's own offset. */
  function prepare(handle: OpenFile, args: unknown[]): { memory: Uint8Array; length: number } {
    const [view] = args;
    if (!ArrayBuffer.isView(view))
      throw new native.builtins.TypeError('"buffer" argument must be a TypedArray');
    const offset = native.number(args, 1, 'offset', 0) | 0;
    const length = native.number(args, 2, 'length', view.byteLength) | 0;
    const position = native.number(args, 3, 'position', -1) | 0;
    if (offset < 0 || length < 0) corrupt('a negative offset or length reaches outside the buffer');
    if (position >= 0) handle.position = position;
    return { memory: new Uint8Array(view.buffer).subarray(offset), length };
  }

  function read(descriptor: number, ...args: unknown[]): number {
    const handle = opened(descriptor);
    if (!/[r+]/.test(handle.flags)) corrupt(`littlefs cannot read a file opened with "${handle.flags}"`);
    const { memory, length } = prepare(handle, args);
    const bytes = handle.content.subarray(handle.position, handle.position + length);
    if (bytes.length > memory.length)
      corrupt(`read put ${bytes.length - memory.length} bytes past the buffer's end`);
    memory.set(bytes);
    handle.position += bytes.length;
    return bytes.length;
  }

  function write(descriptor: number, ...args: unknown[]): number {
    const handle = opened(descriptor);
    // Kaluma does not ask littlefs for write access in its append modes.
    if (!/w|r.*\+/.test(handle.flags)) corrupt(`littlefs cannot write a file opened with "${handle.flags}"`);
    const { memory, length } = prepare(handle, args);
    if (length > memory.length)
      corrupt(`write took ${length - memory.length} bytes from past the buffer's end`);
    const sizeBytes = Math.max(handle.content.length, handle.position + length);
    handle.failed = true;
    disk.requireRoom(sizeBytes);
    const content = new Uint8Array(sizeBytes);
    content.set(handle.content);
    content.set(memory.subarray(0, length), handle.position);
    Object.assign(handle, { content, position: handle.position + length, changed: true, failed: false });
    return length;
  }

  function close(descriptor: number): void {
    const { file, content, changed, failed } = opened(descriptor);
    if (changed && !failed) file.content = content;
    descriptors[descriptor] = undefined;
  }

  function stat(path: string): Stats {
    const entry = disk.get(path);
    return entry instanceof Map
      ? new Stats(EntryType.Folder, 0)
      : new Stats(EntryType.File, entry.content.length);
  }

  const remove = (path: string): void => disk.remove(path);
  const functions = {
    open,
    read,
    write,
    close,
    stat,
    unlink: remove,
    rmdir: remove,
    rm: remove,
    rename: (oldPath: string, newPath: string) => disk.rename(oldPath, newPath),
    mkdir: (path: string) => void disk.add(path, new Map()),
    exists(path: string): boolean {
      try {
        return disk.find(path) !== undefined;
      } catch {
        return false;
      }
    },
    readdir(path: string): string[] {
      const folder = disk.get(path);
      return folder instanceof Map ? native.builtins.Array.from(folder.keys()).sort() : fail(Errno.ENOTDIR);
    },
    readFile: (path: string) => native.bytes(findFile(path, 'r').content),
    writeFile(path: string, data: Uint8Array): void {
      const descriptor = open(path, 'w');
      write(descriptor, data, 0, data.length, 0);
      close(descriptor);
    },
  };
  return Object.fromEntries(
    Object.entries(functions).map(([name, work]) => [
      name,
      (...args: unknown[]) => native.system(() => Reflect.apply(work, undefined, args)),
    ]),
  );
}
