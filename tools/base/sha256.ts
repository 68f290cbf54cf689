import { createHash } from 'node:crypto';

/** The SHA-256 of some contents one after another, in hex. */
export function sha256(...contents: (Uint8Array | string)[]): string {
  const hash = createHash('sha256');
  for (const content of contents) hash.update(content);
  return hash.digest('hex');
}
