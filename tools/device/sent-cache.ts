// What this computer has put on boards. It only saves time: with it, a push sends just the part of a file that
// changed, and need not ask the board for the checksums of its pack.
import { Cache } from '../base/cache.js';
import { keyOf } from './checksum.ts';

const contentsInBase64 = new Cache<string>('sent', 500);
const packs = new Cache<[name: string, key: string][]>('sent-packs', 100);

/** Keeps these contents. */
export function rememberContents(contents: Iterable<Uint8Array>): void {
  for (const content of contents) {
    const key = keyOf(content);
    if (!recallContent(key)) contentsInBase64.set(key, Buffer.from(content).toString('base64'));
  }
}

/** The content that has this `contentKey`, if it was kept. */
export function recallContent(key: string): Uint8Array | undefined {
  const content = Buffer.from(contentsInBase64.get(key) ?? '', 'base64');
  return keyOf(content) === key ? content : undefined;
}

/** Keeps the `contentKey` of files of a pack, by their names. */
export function rememberPack(hash: string, keys: ReadonlyMap<string, string>): void {
  packs.set(hash, [...keys]);
}

/** As many of a pack's keys as were kept. */
export function recallPack(hash: string): Map<string, string> {
  return new Map(packs.get(hash));
}
