import { runInNewContext } from 'node:vm';
import { GifReader } from 'omggif';
import { Fault } from '../../base/fault.ts';
import { MAX_SQUARE_SIDE } from './limits.ts';
import type { RgbaImage } from './png.ts';

/** What becomes of a frame before the next is drawn (GIF89a, section 23). Otherwise it stays. */
const enum Disposal {
  Clear = 2,
  Restore = 3,
}

/** Some fifty times what decoding takes. */
const timeLimitMs = (pixels: number) => 2000 + Math.ceil(pixels / 1000);

/** Decodes a GIF. The frames of an animated one lie side by side, each as a browser shows it. */
export function decodeGif(file: Uint8Array): RgbaImage {
  // omggif tells of pixels that are missing only by logging, and a wrong code can make it loop for ever.
  const { log } = console;
  console.log = (message) => {
    throw Error(message);
  };
  try {
    const gif = new GifReader(file);
    const strip = blankStrip(gif.width, gif.height, gif.numFrames());
    const timeout = timeLimitMs(strip.width * strip.height);
    runInNewContext('draw()', { draw: () => drawFrames(gif, strip) }, { timeout });
    return strip;
  } catch (error) {
    throw error instanceof Fault ? error : new Fault('the GIF is damaged or incomplete; export it again');
  } finally {
    console.log = log;
  }
}

function blankStrip(width: number, height: number, frames: number): RgbaImage {
  const pixels = width * height * frames;
  if (pixels === 0) throw Error('it has no picture');
  if (pixels > MAX_SQUARE_SIDE ** 2) {
    throw new Fault(
      `side by side the GIF's frames are ${width * frames}x${height}, and the limit is the area of ` +
        `${MAX_SQUARE_SIDE}x${MAX_SQUARE_SIDE}; scale it down or split it`,
    );
  }
  return { width: width * frames, height, data: new Uint8Array(pixels * 4) };
}

function drawFrames(gif: GifReader, strip: RgbaImage): void {
  const { width, height } = gif;
  let canvas = new Uint8Array(width * height * 4);
  for (let frame = 0; frame < gif.numFrames(); frame++) {
    const box = gif.frameInfo(frame);
    if (box.x + box.width > width || box.y + box.height > height) throw Error('a frame is outside');
    const next = box.disposal === Disposal.Restore ? canvas.slice() : canvas;
    gif.decodeAndBlitFrameRGBA(frame, canvas);
    for (let y = 0; y < height; y++) {
      strip.data.set(
        canvas.subarray(y * width * 4, (y + 1) * width * 4),
        (y * strip.width + frame * width) * 4,
      );
    }
    canvas = next;
    for (let y = box.y; box.disposal === Disposal.Clear && y < box.y + box.height; y++) {
      canvas.fill(0, (y * width + box.x) * 4, (y * width + box.x + box.width) * 4);
    }
  }
}
