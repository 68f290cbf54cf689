import { encodeCall } from '../compiler/thumb/encode.ts';

/** A program with its header, as it would lie at address 0. */
export interface Unplaced {
  bytes: Buffer;
  /** The offset of each word that holds one of its own addresses. */
  pointers: number[];
  /** The offset of each call of a helper in the engine's area, and the helper's name. */
  helperCalls: [offset: number, name: string][];
}

/** Some bytes of a program. */
export interface Part {
  copy: Buffer;
  /** Its offset in the program. */
  at: number;
  /** Makes one of its words the address of something else in the program. */
  point(offset: number, to: number): void;
}

/** Writes a `bl` that goes so many bytes from its own address. */
export function writeCall(bytes: Buffer, offset: number, distance: number): void {
  encodeCall(distance).forEach((halfword, index) => bytes.writeUInt16LE(halfword, offset + 2 * index));
}

/** Puts a program's parts one after another. */
export class Layout {
  end = 0;
  readonly helperCalls: Unplaced['helperCalls'] = [];
  private readonly parts: Buffer[] = [];
  private readonly pointers: number[] = [];

  /** Adds a copy of some bytes, aligned as the heap aligns them. */
  add(bytes: Uint8Array): Part {
    const [copy, at] = [Buffer.concat([bytes], (bytes.length + 7) & ~7), this.end];
    this.parts.push(copy);
    this.end += copy.length;
    const point = (offset: number, to: number): void => {
      copy.writeUInt32LE(to, offset);
      this.pointers.push(at + offset);
    };
    return { copy, point, at };
  }

  finish(): Unplaced {
    return { bytes: Buffer.concat(this.parts), pointers: this.pointers, helperCalls: this.helperCalls };
  }
}
