import { GifWriter } from 'omggif';
import { type Picture, widen } from '../../../host-sim/hardware/picture.ts';
import { quantise } from './quantise.ts';

/** Browsers show a frame with a shorter delay for a tenth of a second. */
const MIN_DELAY_CENTISECONDS = 2;
const MAX_DELAY_CENTISECONDS = 0xffff;
/** The first entry of each frame's palette leaves a pixel as it was. */
const UNCHANGED = 0;
const MAX_COLOURS = 255;
const PIXEL_VALUES = 0x10000;
/** A frame's disposal: the next one is drawn over it. */
const KEEP = 1;
/** More than a frame's headers and palette take. */
const FRAME_OVERHEAD_BYTES = 1024;

/** Makes a looping GIF of pictures of one size. Each frame holds only what changed, in up to 255 colours. */
export class GifRecorder {
  private readonly chunks: Uint8Array[] = [];
  private buffer!: Buffer;
  private writer: GifWriter | undefined;
  /** What the frames written so far stand for. */
  private written: Uint16Array | undefined;
  /** The picture whose delay is not known yet. */
  private waiting: Picture | undefined;
  private waitingSinceCentiseconds = 0;
  private ticks = 0;

  /** @param rate Pictures in a second. Above 50, some are left out. */
  constructor(private readonly rate: number) {}

  /** Adds the next tick's picture. */
  add(picture: Picture): void {
    const delay = this.delay;
    const isNew = this.waiting?.pixels.some((colour, index) => colour !== picture.pixels[index]);
    if (delay >= MIN_DELAY_CENTISECONDS && (isNew || delay > MAX_DELAY_CENTISECONDS / 2)) this.write(delay);
    this.waiting = picture;
    this.ticks++;
  }

  /** The file. At least one picture must have been added. */
  finish(): Uint8Array {
    this.write(Math.max(this.delay, MIN_DELAY_CENTISECONDS));
    return Buffer.concat([...this.chunks, this.buffer.subarray(0, this.writer!.end())]);
  }

  /** Rounded from the start, so that thirds of a hundredth do not add up to a drift. */
  private get delay(): number {
    return Math.round((this.ticks * 100) / this.rate) - this.waitingSinceCentiseconds;
  }

  private write(delay: number): void {
    const { width, height, pixels } = this.waiting!;
    // A code is at most 12 bits, and stands for at least a pixel.
    this.buffer ??= Buffer.alloc(pixels.length * 2 + FRAME_OVERHEAD_BYTES);
    this.writer ??= new GifWriter(this.buffer, width, height, { loop: 0 });
    const { indices, palette } = indexChanges(pixels, this.written);
    const options = { palette, delay, disposal: KEEP, transparent: UNCHANGED };
    const end = this.writer.addFrame(0, 0, width, height, indices, options);
    this.chunks.push(Buffer.from(this.buffer.subarray(0, end)));
    this.writer.setOutputBufferPosition(0);
    this.written = pixels;
    this.waitingSinceCentiseconds += delay;
  }
}

/** Its loops run for every pixel of every frame, so they go by tables with an entry for each RGB565 value. */
function indexChanges(pixels: Uint16Array, before?: Uint16Array) {
  const uses = new Uint32Array(PIXEL_VALUES);
  const changed: number[] = [];
  for (let at = 0; at < pixels.length; at++) {
    if (pixels[at] !== before?.[at] && uses[pixels[at]]++ === 0) changed.push(pixels[at]);
  }
  const counts = new Map(changed.map((pixel) => [widen(pixel), uses[pixel]]));
  const nearest = counts.size > MAX_COLOURS ? quantise(counts, MAX_COLOURS) : undefined;
  const palette = [0, ...new Set(nearest?.values() ?? counts.keys())];
  const indexOf = new Uint8Array(PIXEL_VALUES);
  for (const pixel of changed)
    indexOf[pixel] = palette.lastIndexOf(nearest?.get(widen(pixel)) ?? widen(pixel));
  const indices = Array<number>(pixels.length);
  for (let at = 0; at < pixels.length; at++) {
    indices[at] = pixels[at] === before?.[at] ? UNCHANGED : indexOf[pixels[at]];
  }
  // A palette's length is a power of two.
  while (palette.length < 2 || palette.length & (palette.length - 1)) palette.push(0);
  return { indices, palette };
}
