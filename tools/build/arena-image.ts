import { Block } from '../../runtime/core/kernel/layout.ts';

const HEAD_BYTES = Block.Words * 4;

/** Blocks copied out of an arena and laid end to end, as they will lie from `start` in another. */
export class ArenaImage {
  private readonly parts: Uint8Array[] = [];
  /** The offset just past the last block. */
  end: number;

  constructor(
    private readonly source: ArrayBuffer,
    start: number,
  ) {
    this.end = start;
  }

  /** Copies the block at an offset of the source. Gives its new offset, and its words to be changed. */
  add(offset: number, owner: number): { offset: number; words: Int32Array } {
    const bytes = new Int32Array(this.source, offset - HEAD_BYTES)[Block.Bytes];
    const copy = this.source.slice(offset - HEAD_BYTES, offset - HEAD_BYTES + bytes);
    new Int32Array(copy)[Block.Owner] = owner;
    this.parts.push(new Uint8Array(copy));
    this.end += bytes;
    return { offset: this.end - bytes + HEAD_BYTES, words: new Int32Array(copy, HEAD_BYTES) };
  }

  get bytes(): Uint8Array {
    return Buffer.concat(this.parts);
  }
}
