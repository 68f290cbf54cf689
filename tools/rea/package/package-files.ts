import type { Fault } from '../../base/fault.ts';
import { refusal } from './records.ts';

/** The most that a package may hold, unpacked. */
export const MAX_PACKAGE_MEGABYTES = 50;

/** A package's files, wherever they lie. Names are paths from its root, composed, with `/` between folders. */
export interface PackageFiles {
  /** The package itself, as messages show it. */
  readonly shown: string;
  /** The `.rea` files at the root and under `story/` and `deck/`, sorted. */
  readonly texts: string[];
  /** The files on disk that have been read. */
  readonly pathsRead: Set<string>;
  /** A file's bytes, or undefined if there is none. Names match by exact case on every system. */
  read(name: string): Uint8Array | undefined;
  /** The names of the files in the folder that would hold `name`. */
  beside(name: string): string[];
  /** A file as messages show it. */
  show(name: string): string;
}

/** A written path as a name in the package, or undefined if it leaves the root. */
export function nameInPackage(path: string): string | undefined {
  const steps = path.normalize().split(/[/\\]/);
  if (/^([/\\]|[a-z]:)|\0/i.test(path) || steps.includes('..')) return undefined;
  return steps.filter((step) => step !== '' && step !== '.').join('/');
}

/** Hidden files, editors' locks and what macOS adds to an archive. */
export function isLitter(name: string): boolean {
  return /(^|\/)([.#]|__MACOSX(\/|$))/.test(name);
}

/** Whether a file belongs in `PackageFiles.texts`. */
export function isText(name: string): boolean {
  return /^((story|deck)\/.+|[^/]+)\.[rR][eE][aA]$/s.test(name) && !isLitter(name);
}

/** The folder of a name, ending in `/` unless it is the root. */
export function folderOf(name: string): string {
  return name.slice(0, name.lastIndexOf('/') + 1);
}

/** Refuses a package for its size. */
export function tooLarge(file: string): Fault {
  const message = `the package holds over ${MAX_PACKAGE_MEGABYTES} MB; shrink its pictures, or remove what it does not use`;
  return refusal('size-exceeded', message, { file });
}
