import { sha256 } from '../../base/sha256.ts';

/** Two of these and their endings make a file's name, which may have 255 bytes. */
const MAX_IDENTIFIER_BYTES = 80;
const DIGEST_LENGTH = 6;

/**
 * Text as lower-case letters of any script, digits and `_`, which is also safe as a file's name. Latin letters lose
 * their accents. Text that is too long, or has no letter or digit, gets a digest, so that two never become one.
 */
export function identifier(text: string, fallback: string): string {
  const unaccented = text
    .toLowerCase()
    .normalize('NFD')
    .replace(/(^|[a-z]|[^\p{L}\p{M}])\p{M}+/gu, '$1')
    .normalize();
  const name = unaccented.replace(/[^\p{L}\p{M}\p{N}]/gu, '_');
  const digest = () => sha256(text.normalize()).slice(0, DIGEST_LENGTH);
  if (!/[^_]/.test(name)) return text ? `${fallback}_${digest()}` : fallback;
  if (Buffer.byteLength(name) <= MAX_IDENTIFIER_BYTES) return name;
  const { read } = new TextEncoder().encodeInto(
    name,
    new Uint8Array(MAX_IDENTIFIER_BYTES - DIGEST_LENGTH - 1),
  );
  return `${name.slice(0, read)}_${digest()}`;
}

/** Hands out names, each once. */
export class Names {
  private readonly taken: Set<string>;
  private readonly nextNumbers = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    this.taken = new Set(taken);
  }

  /** `wanted` if it is free, else the first of `wanted_2`, `wanted_3` and so on that is. */
  claim(wanted: string): string {
    let name = wanted;
    let number = this.nextNumbers.get(wanted) ?? 2;
    while (this.taken.has(name)) name = `${wanted}_${number++}`;
    this.nextNumbers.set(wanted, number);
    this.taken.add(name);
    return name;
  }
}
