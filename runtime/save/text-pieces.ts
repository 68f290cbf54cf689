import { utf8 } from '../core/kernel/heap.ts';
import { hasRoom } from '../core/kernel/pool.ts';
import { tooBig } from './result.ts';
import { fitsLimit } from './weight.ts';

/** About the length of a piece. */
export const PIECE_CHARACTERS = 512;
/** Heap for the next piece, and for encoding it. */
export const PIECE_ROOM_BYTES = 6 * 1024;

function encode(text: string): Uint8Array {
  const content = utf8(text);
  // JerryScript would write half of a surrogate pair as bytes that are not UTF-8.
  if (content.length === text.length) return content;
  return utf8(text.replace(/[\ud800-\udfff]/g, (half) => `\\u${half.charCodeAt(0).toString(16)}`));
}

/** Gathers a save's JSON as short pieces of UTF-8. It throws a failure as soon as that is too long, or has no room. */
export class TextPieces {
  private readonly pieces: Uint8Array[] = [];
  private sizeBytes = 0;
  /** The next piece. */
  private parts: string[] = [];
  private characters = 0;

  add(text: string): void {
    this.parts.push(text);
    this.characters += text.length;
    if (this.characters < PIECE_CHARACTERS) return;
    this.endPiece();
    if (!fitsLimit(this.sizeBytes) || !hasRoom(PIECE_ROOM_BYTES, PIECE_ROOM_BYTES / 2)) throw tooBig();
  }

  /** All that has been added. */
  finish(): Uint8Array[] {
    if (this.characters > 0) this.endPiece();
    return this.pieces;
  }

  private endPiece(): void {
    const piece = encode(this.parts.join(''));
    this.pieces.push(piece);
    this.sizeBytes += piece.length;
    this.parts = [];
    this.characters = 0;
  }
}
