import { statSync } from 'node:fs';
import { Fault } from '../../base/fault.ts';
import { displayPath, readBytes } from '../../base/files.ts';
import { quote } from '../../base/suggest.ts';
import {
  folderOf,
  isLitter,
  isText,
  MAX_PACKAGE_MEGABYTES,
  nameInPackage,
  type PackageFiles,
  tooLarge,
} from './package-files.ts';
import { refusal } from './records.ts';
import { zipEntries, type ZipEntry } from './zip.ts';

/** The most files that an archive may hold. */
const MAX_ARCHIVE_FILES = 500;
/** With the folders, and the shadow of each entry that macOS adds. */
const MAX_ENTRIES = 4 * MAX_ARCHIVE_FILES;
/** An archive that is not compressed is larger than what it holds. */
const MAX_ARCHIVE_MEGABYTES = MAX_PACKAGE_MEGABYTES + 2;

/** Opens a `.reast`. Its limits and paths are judged from its directory, before anything is unpacked. */
export function archiveFiles(path: string): PackageFiles {
  const shown = displayPath(path);
  if (statSync(path).size > MAX_ARCHIVE_MEGABYTES * 2 ** 20) throw tooLarge(shown);
  const bytes = readBytes(path, MAX_ARCHIVE_MEGABYTES);
  const entries = withoutWrapper(unlessDamaged(shown, () => listFiles(bytes, shown)));
  const names = [...entries.keys()].sort();
  const show = (name: string) => `${shown}/${name}`;
  return {
    shown,
    texts: names.filter(isText),
    pathsRead: new Set([path]),
    read: (name) => unlessDamaged(show(name), () => entries.get(name)?.unpack()),
    beside: (name) => names.filter((other) => folderOf(other) === folderOf(name)),
    show,
  };
}

function unlessDamaged<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Fault) throw error;
    // Node's own errors, from reading past the end or from zlib, have codes.
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code ? 'it is damaged' : message;
    throw refusal('invalid-archive', `cannot unpack it: ${reason}; zip the story's folder again`, { file });
  }
}

function listFiles(bytes: Uint8Array, file: string): Map<string, ZipEntry> {
  const files = new Map<string, ZipEntry>();
  let [entryCount, totalBytes] = [0, 0];
  for (const entry of zipEntries(bytes)) {
    const name = nameInPackage(entry.name);
    if (name === undefined || entry.isLink) {
      const what = entry.isLink ? 'is a link' : "leaves the package's root";
      const message = `the entry ${quote(entry.name)} ${what}; zip only files that are inside the story's folder`;
      throw refusal('path-traversal', message, { file });
    }
    if ((totalBytes += entry.sizeBytes) > MAX_PACKAGE_MEGABYTES * 2 ** 20) throw tooLarge(file);
    if (!/[/\\]$/.test(entry.name) && !isLitter(name)) {
      if (files.has(name)) throw Error(`it holds ${quote(name)} twice`);
      files.set(name, entry);
    }
    if (files.size > MAX_ARCHIVE_FILES || ++entryCount > MAX_ENTRIES) {
      const message = `the archive has over ${MAX_ARCHIVE_FILES} files; put several cards in one file, or remove what it does not use`;
      throw refusal('too-many-entries', message, { file });
    }
  }
  return files;
}

/** File managers zip a folder with its own name in front of everything. */
function withoutWrapper(files: Map<string, ZipEntry>): Map<string, ZipEntry> {
  const names = [...files.keys()];
  const wrapper = names[0]?.slice(0, names[0].indexOf('/') + 1);
  if (!wrapper || !names.every((name) => name.startsWith(wrapper))) return files;
  return new Map([...files].map(([name, entry]) => [name.slice(wrapper.length), entry]));
}
