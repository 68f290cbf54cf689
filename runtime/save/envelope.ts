// A slot's file, as docs/saves.md specifies it. Its bytes are handled in the arena, which can be full without harm.
import { config } from '../core/board/wrapper.ts';
import { bytes, bytesAt, textAt } from '../core/kernel/arena.ts';
import { free, tryAllocate, utf8 } from '../core/kernel/heap.ts';
import { hasRoom } from '../core/kernel/pool.ts';
import { type FoundFile, readInto, replaceFile } from './folder.ts';
import { jsonPieces, notJson } from './json-pieces.ts';
import { type KindEntry, restoreKinds } from './kinds.ts';
import { damaged, newer, tooBig, type WriteResult } from './result.ts';
import { fitsLimit, weightOf } from './weight.ts';

const enum Envelope {
  Format = 1,
  ChecksumOffset = 26,
  /** The checksum covers all from here on. */
  BodyOffset = 36,
  /** Reaches past the longest version. */
  HeadBytes = 60,
}

const ADLER_MODULUS = 65521;

/** Adler-32 over 16-bit units. An odd size must be followed by a zero. */
function checksumOf(offset: number, sizeBytes: number): string {
  let low = 1;
  let high = 0;
  for (let at = offset + Envelope.BodyOffset; at < offset + sizeBytes; at += 2) {
    low = (low + bytes[at] + (bytes[at + 1] << 8)) % ADLER_MODULUS;
    high = (high + low) % ADLER_MODULUS;
  }
  return [high, low].map((sum) => sum.toString(16).padStart(4, '0')).join('');
}

/** Lends `use` a block of the arena for a file, with a zero after it. */
function withBlock<Result>(sizeBytes: number, use: (offset: number) => Result): Result {
  const offset = fitsLimit(sizeBytes) && tryAllocate(sizeBytes + 1);
  if (!offset) throw tooBig();
  try {
    return use(offset);
  } finally {
    free(offset);
  }
}

/** What the first bytes of a file say. It throws unless they are those of a save of this format. */
function headIn(start: Uint8Array): { checksum: string; version: number } {
  // The decoder trusts its input, and these bytes may be anything.
  const head = /^{"picogame":(\d+),("checksum":"(\w{8})","version":(\d+),)?/.exec(
    String.fromCharCode.apply(0, start as unknown as number[]),
  );
  if (head && +head[1] > Envelope.Format) throw newer();
  if (!head || !head[2] || head[1] !== `${Envelope.Format}`) throw damaged();
  return { checksum: head[3], version: +head[4] };
}

/** The game's version that a file claims, from its first bytes alone. It throws a failure if they are no save's. */
export function peekVersion({ path }: FoundFile): number {
  const start = new Uint8Array(Envelope.HeadBytes);
  readInto(path, start, 0, Envelope.HeadBytes);
  return headIn(start).version;
}

function parse(text: string): { data?: unknown; kinds?: KindEntry[] } {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw error instanceof SyntaxError ? damaged() : error;
  }
}

/** Reads a file that exists, and is of the game's version or an older one. It throws a failure otherwise. */
export function readEnvelope(file: FoundFile, gameVersion: number): { data: unknown; version: number } {
  const { path, sizeBytes } = file;
  // Even a file that is too big to read can show that it is damaged, or of a newer format.
  if (!fitsLimit(sizeBytes)) peekVersion(file);
  const { version, weight, text } = withBlock(sizeBytes, (offset) => {
    readInto(path, bytes, offset, sizeBytes);
    const { checksum, version } = headIn(bytesAt(offset, Math.min(sizeBytes, Envelope.HeadBytes)));
    if (checksumOf(offset, sizeBytes) !== checksum) throw damaged();
    if (version > gameVersion) throw newer();
    const weight = weightOf(offset, sizeBytes);
    if (weight === undefined) throw damaged();
    if (weight > config.saveLimitBytes || !hasRoom(sizeBytes, sizeBytes)) throw tooBig();
    return { version, weight, text: textAt(offset, sizeBytes) };
  });
  // The text is part of the weight.
  if (!hasRoom(weight - sizeBytes, sizeBytes)) throw tooBig();
  const content = parse(text);
  restoreKinds(content);
  if (content.data === undefined) throw damaged();
  return { data: content.data, version };
}

/** Writes a file, or throws a failure. It refuses what `readEnvelope` would, so as not to lose a good save to it. */
export function writeEnvelope(file: FoundFile, version: number, data: unknown): WriteResult {
  const head = `{"picogame":${Envelope.Format},"checksum":"00000000","version":${version},"data":`;
  const pieces = jsonPieces(head, data);
  const sizeBytes = pieces.reduce((sum, piece) => sum + piece.length, 0);
  return withBlock(sizeBytes, (offset) => {
    let at = offset;
    for (const piece of pieces.splice(0)) {
      bytes.set(piece, at);
      at += piece.length;
    }
    const weight = weightOf(offset, sizeBytes);
    if (weight === undefined) throw notJson();
    if (weight > config.saveLimitBytes) throw tooBig();
    bytes.set(utf8(checksumOf(offset, sizeBytes)), offset + Envelope.ChecksumOffset);
    return replaceFile(file, bytes, offset, sizeBytes);
  });
}
