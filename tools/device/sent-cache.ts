// What this computer has put on boards. It only saves time: with it, a push sends just the part of a file that
// changed, and need not ask the board for the checksums of its pack.
import { Shelf } from '../base/cache.ts';
import { keyOf } from './checksum.ts';

const shelf = new Shelf('sent', 500);

/** Keeps these contents. */
export function rememberContents(contents: Iterable<Uint8Array>): void {
  for (const content of contents) if (!recallContent(keyOf(content))) shelf.write(keyOf(content), content);
}

/** The content that has this `contentKey`, if it was kept. */
export function recallContent(key: string): Uint8Array | undefined {
  const content = shelf.read(key);
  return content && keyOf(content) === key ? content : undefined;
}

/** Keeps the `contentKey` of files of a pack, by their names. */
export function rememberPack(hash: string, keys: ReadonlyMap<string, string>): void {
  shelf.write(`pack1-${hash}`, JSON.stringify([...keys]));
}

/** As many of a pack's keys as were kept. */
export function recallPack(hash: string): Map<string, string> {
  return new Map(shelf.readJson<[string, string][]>(`pack1-${hash}`));
}
