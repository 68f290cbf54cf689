import { Header, Limit } from '../../runtime/core/kernel/layout.ts';
import { Canvas } from './canvas.ts';
import type { KernelHardware } from './hardware.ts';
import { through444, wireBytes444 } from './rgb444.ts';

const CELL_WIDTH = 16;
const BAND_HEIGHT = 8;
/** The C kernel keeps a hash for each cell of a 320x240 screen, either way up. */
const MAX_CELLS = 600;

/** Whether the kernels can drive a screen of this size. */
export function canDrive(width: number, height: number): boolean {
  const cells = Math.ceil(width / CELL_WIDTH) * Math.ceil(height / BAND_HEIGHT);
  return [width, height].every((side) => side > 0 && side <= Limit.Screen) && cells <= MAX_CELLS;
}

/** Sends the panel the parts of each frame that differ from the last. */
export class Display {
  private readonly setup: Int32Array;
  private shown: Uint16Array | undefined;

  /** Copies what it needs from the arena's header. */
  constructor(
    private readonly hardware: KernelHardware,
    header: Int32Array,
  ) {
    this.setup = header.slice(0, Header.Words);
  }

  /** An empty canvas the size of the screen. */
  canvas(): Canvas {
    return new Canvas(0, 0, this.setup[Header.Width], this.setup[Header.Height]);
  }

  /** Changes a canvas to the colours that the panel would show. */
  matchPanel({ pixels }: Canvas): void {
    if (this.setup[Header.Rgb444]) pixels.set(pixels.map(through444));
  }

  /** Sends each run of changed cells, band by band. */
  present(frame: Canvas, everything: boolean): void {
    const before = everything ? undefined : this.shown;
    const { width, height, pixels } = frame;
    this.hardware.writePin(this.setup[Header.CsPin], false);
    for (let top = 0; top < height; top += BAND_HEIGHT) {
      const bottom = Math.min(height, top + BAND_HEIGHT);
      const changed = (left: number): boolean => {
        if (!before) return true;
        for (let y = top; y < bottom; y++) {
          const end = y * width + Math.min(width, left + CELL_WIDTH);
          for (let at = y * width + left; at < end; at++) if (pixels[at] !== before[at]) return true;
        }
        return false;
      };
      for (let left = 0; left < width; left += CELL_WIDTH) {
        const start = left;
        while (left < width && changed(left)) left += CELL_WIDTH;
        if (left > start) this.send(frame, start, top, Math.min(left, width), bottom);
      }
    }
    this.shown = pixels;
  }

  /** `Op.Finish`. */
  finish(): void {
    this.hardware.writePin(this.setup[Header.CsPin], true);
  }

  private send(frame: Canvas, left: number, top: number, right: number, bottom: number): void {
    const range = (first: number, last: number): Uint8Array =>
      Uint8Array.of(first >> 8, first, last >> 8, last);
    const column = this.setup[Header.ColumnOffset];
    const row = this.setup[Header.RowOffset];
    this.command(0x2a);
    this.write(range(column + left, column + right - 1));
    this.command(0x2b);
    this.write(range(row + top, row + bottom - 1));
    this.command(0x2c);
    const strip = new Canvas(left, top, right - left, bottom - top);
    for (let y = top; y < bottom; y++) {
      const start = y * frame.width;
      strip.pixels.set(frame.pixels.subarray(start + left, start + right), (y - top) * strip.width);
    }
    this.write(this.setup[Header.Rgb444] ? wireBytes444(strip.pixels) : strip.wireBytes());
  }

  private command(command: number): void {
    this.hardware.writePin(this.setup[Header.DcPin], false);
    this.write(Uint8Array.of(command));
    this.hardware.writePin(this.setup[Header.DcPin], true);
  }

  private write(bytes: Uint8Array): void {
    this.hardware.writeSpi(this.setup[Header.Bus], bytes);
  }
}
