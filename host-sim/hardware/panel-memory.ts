import { from444 } from '../reference-kernel/rgb444.ts';
import { Madctl } from './panel-models.ts';

/** A controller's frame memory, with the window and the cursor through which it is written. */
export class PanelMemory {
  /** The address order, as command 36 sets it. */
  madctl = 0;
  bitsPerPixel = 18;
  /** The window's first and last column. */
  columns!: number[];
  /** The window's first and last row. */
  rows!: number[];

  /** RGB565, laid out so that the upright address order runs along it. */
  private readonly pixels: Uint16Array;
  private row = 0;
  private index = 0;
  private leftInRow = 0;
  private columnStep = 1;
  private queued = 0;
  private queuedBits = 0;

  /** `uprightMadctl` is the address order in which the glass is the right way up. */
  constructor(
    private readonly shortSide: number,
    private readonly longSide: number,
    private readonly uprightMadctl: number,
  ) {
    this.pixels = new Uint16Array(shortSide * longSide);
    this.reset();
    // Real memory powers up as noise, so a pixel that was never sent must not pass for black.
    for (let index = 0; index < this.pixels.length; index++) {
      this.pixels[index] = (Math.imul(index + 1, 0x9e3779b1) >>> 16) | 1;
    }
  }

  /** Columns that the present address order has. */
  get columnCount(): number {
    return this.madctl & Madctl.Exchange ? this.longSide : this.shortSide;
  }

  /** Rows that the present address order has. */
  get rowCount(): number {
    return this.madctl & Madctl.Exchange ? this.shortSide : this.longSide;
  }

  /** Restores the settings. The pixels stay. */
  reset(): void {
    this.madctl = 0;
    this.bitsPerPixel = 18;
    this.columns = [0, this.shortSide - 1];
    this.rows = [0, this.longSide - 1];
    this.leftInRow = 0;
  }

  /** Starts a run of pixels, at the window's corner or where the last run ended. */
  beginWrite(fromCorner: boolean): void {
    this.queuedBits = 0;
    if (fromCorner || this.leftInRow === 0) this.startRow(this.rows[0]);
  }

  /** Takes one byte of pixel data. */
  writeByte(byte: number): void {
    this.queued = (this.queued << 8) | byte;
    this.queuedBits += 8;
    // An 18-bit pixel travels as three whole bytes, and so do two of 12 bits. Half of a pair is never shown.
    const { bitsPerPixel, queued } = this;
    if (this.queuedBits < (bitsPerPixel === 16 ? 16 : 24)) return;
    this.queuedBits = 0;
    if (bitsPerPixel === 12) {
      this.put(from444(queued >> 12));
      this.put(from444(queued));
    } else {
      this.put(bitsPerPixel === 16 ? queued : from666(queued));
    }
  }

  /** Takes many bytes of pixel data; whole 16-bit pixels go a row at a time. */
  writeBytes(bytes: Uint8Array): void {
    const { pixels } = this;
    let offset = 0;
    if (this.bitsPerPixel === 16) {
      if (this.queuedBits) this.writeByte(bytes[offset++]);
      while (offset + 1 < bytes.length) {
        const count = Math.min(this.leftInRow, (bytes.length - offset) >> 1);
        const { columnStep } = this;
        let { index } = this;
        for (const end = offset + 2 * count; offset < end; offset += 2, index += columnStep) {
          pixels[index] = (bytes[offset] << 8) | bytes[offset + 1];
        }
        this.index = index;
        this.leftInRow -= count;
        if (this.leftInRow === 0) this.startRow(this.row + 1);
      }
    }
    while (offset < bytes.length) this.writeByte(bytes[offset++]);
  }

  /** Copies a rectangle out, upright. */
  read(left: number, top: number, width: number, height: number): Uint16Array {
    const stride = this.uprightMadctl & Madctl.Exchange ? this.longSide : this.shortSide;
    const copy = new Uint16Array(width * height);
    for (let y = 0; y < height; y++) {
      const start = (top + y) * stride + left;
      copy.set(this.pixels.subarray(start, start + width), y * width);
    }
    return copy;
  }

  private put(color: number): void {
    this.pixels[this.index] = color;
    this.index += this.columnStep;
    if (--this.leftInRow === 0) this.startRow(this.row + 1);
  }

  private startRow(row: number): void {
    const [firstColumn, lastColumn] = this.columns;
    this.row = row > this.rows[1] ? this.rows[0] : row;
    this.index = this.indexOf(firstColumn, this.row);
    this.columnStep = this.indexOf(firstColumn + 1, this.row) - this.index;
    this.leftInRow = lastColumn - firstColumn + 1;
  }

  private indexOf(column: number, row: number): number {
    const differences = this.madctl ^ this.uprightMadctl;
    let short = this.madctl & Madctl.Exchange ? row : column;
    let long = this.madctl & Madctl.Exchange ? column : row;
    if (differences & Madctl.MirrorColumns) short = this.shortSide - 1 - short;
    if (differences & Madctl.MirrorRows) long = this.longSide - 1 - long;
    return this.uprightMadctl & Madctl.Exchange
      ? short * this.longSide + long
      : long * this.shortSide + short;
  }
}

/** Three bytes, each with a channel in its top six bits, as RGB565. */
function from666(value: number): number {
  return ((value >> 8) & 0xf800) | ((value >> 5) & 0x07e0) | ((value >> 3) & 0x1f);
}
