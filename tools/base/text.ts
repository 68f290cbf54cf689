import { Fault } from './fault.ts';
import { positionsIn } from './json-places.ts';

/** A text file's text, less any BOM. Anything but UTF-8 is a Fault. `file` is its name in messages. */
export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Fault('the text is not UTF-8; save the file as UTF-8', { file, ...firstBadByte(bytes) });
  }
}

/** Buffer replaces what is not UTF-8, so its text encodes back to the same bytes up to the first bad one. */
function firstBadByte(bytes: Uint8Array): { line: number; col: number } {
  const buffer = Buffer.from(bytes);
  const offsetBytes = Buffer.from(buffer.toString()).findIndex((byte, index) => byte !== buffer[index]);
  const before = buffer.toString('utf8', 0, offsetBytes).replace(/^\ufeff/, '');
  return positionsIn(before)(before.length);
}

/**
 * Whether a file holds an ASCII `pattern`, to tell what the file is for. Nothing is decoded and zero bytes are
 * skipped, so that a file in the wrong encoding is recognised too, and `decodeText` gets to say what is wrong with it.
 */
export function holdsAscii(bytes: Uint8Array, pattern: RegExp): boolean {
  return pattern.test(Buffer.from(bytes).toString('latin1').replaceAll('\0', ''));
}
