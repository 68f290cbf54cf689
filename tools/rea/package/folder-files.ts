import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath, fileFault, liesInside, readBytes } from '../../base/files.ts';
import {
  folderOf,
  isLitter,
  isText,
  MAX_PACKAGE_MEGABYTES,
  type PackageFiles,
  tooLarge,
} from './package-files.ts';
import { refusal } from './records.ts';

/** Under `story/` and `deck/`. It is ten times an archive's limit, so that a large deck can keep a file to a card. */
const MAX_FOLDER_ENTRIES = 5000;

/** A package that is a folder. Only `story/`, `deck/` and the files that the story names are looked at. */
export class FolderFiles implements PackageFiles {
  readonly shown: string;
  readonly pathsRead = new Set<string>();

  /** Each folder's entries by their composed names, since macOS may store accents decomposed. */
  private readonly listings = new Map<string, Map<string, Dirent>>();
  private foundTexts: string[] | undefined;
  private bytesRead = 0;

  constructor(private readonly root: string) {
    this.shown = displayPath(root);
  }

  get texts(): string[] {
    return (this.foundTexts ??= this.findTexts());
  }

  read(name: string): Uint8Array | undefined {
    const path = this.locate(name);
    const stats = path && statOf(path);
    if (!stats || !stats.isFile()) return undefined;
    if (!this.pathsRead.has(path)) this.bytesRead += stats.size;
    if (this.bytesRead > MAX_PACKAGE_MEGABYTES * 2 ** 20) throw tooLarge(this.show(name));
    this.pathsRead.add(path);
    return readBytes(path, MAX_PACKAGE_MEGABYTES);
  }

  beside(name: string): string[] {
    const path = this.locate(folderOf(name));
    return path ? [...this.list(path).keys()].map((other) => folderOf(name) + other) : [];
  }

  show(name: string): string {
    return displayPath(join(this.root, name));
  }

  private findTexts(): string[] {
    const names = this.beside('');
    const waiting = ['story', 'deck'];
    const seen = new Set([realpathSync(this.root)]);
    let entryCount = 0;
    for (const folder of waiting) {
      const path = this.locate(folder);
      // A link may lead back up.
      if (!path || !statOf(path)?.isDirectory() || seen.has(realpathSync(path))) continue;
      seen.add(realpathSync(path));
      const inside = this.beside(`${folder}/`).filter((name) => !isLitter(name));
      if ((entryCount += inside.length) > MAX_FOLDER_ENTRIES) {
        const message = `story/ and deck/ hold over ${MAX_FOLDER_ENTRIES} files; put several cards in one file`;
        throw refusal('too-many-entries', message, { file: this.shown });
      }
      names.push(...inside);
      waiting.push(...inside.filter((name) => !isText(name)));
    }
    return names.filter((name) => isText(name) && statOf(this.locate(name)!)?.isFile()).sort();
  }

  private list(path: string): Map<string, Dirent> {
    if (!this.listings.has(path)) {
      try {
        const entries = statOf(path)?.isDirectory() ? readdirSync(path, { withFileTypes: true }) : [];
        this.listings.set(path, new Map(entries.map((entry) => [entry.name.normalize(), entry])));
      } catch (error) {
        throw fileFault('read', path, error);
      }
    }
    return this.listings.get(path)!;
  }

  /** Where a file or folder is on disk. A link out of the root refuses the package. */
  private locate(name: string): string | undefined {
    let path = this.root;
    for (const step of name.split('/').filter(Boolean)) {
      const entry = this.list(path).get(step);
      if (!entry) return undefined;
      path = join(path, entry.name);
      if (entry.isSymbolicLink() && statOf(path) && !liesInside(this.root, path)) {
        const message = "this link leads out of the story's folder; put a copy here instead";
        throw refusal('path-traversal', message, { file: displayPath(path) });
      }
    }
    return path;
  }
}

/** Undefined for a link that leads nowhere or in a circle. */
function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
