import { config } from '../../core/board/wrapper.ts';
import type { Story } from '../engine/api.ts';
import { framed } from './framing.ts';
import { type Link, type LinkOptions, Pair } from './pair.ts';

const enum Line {
  Baud = 115_200,
  /** Kaluma's own buffer, in its C heap. It holds what comes during the longest tick. */
  BufferBytes = 512,
  Thermometer = 30,
}

/** Not the game's generator: a test gives both boards one seed, and a link must not change what a game draws. */
function noise(): number {
  let bits = micros();
  for (let i = 0; i < 6; i++) bits = (Math.imul(bits, 4099) + analogRead(Line.Thermometer) * 4096) | 0;
  return bits;
}

/**
 * Shares a story with the handheld at the other end of the link cable, whenever there is one. Call it once. On a board
 * with no link pins the story plays alone.
 */
export function linkStory(story: Story, options?: LinkOptions): Link {
  if (!config.link) return { status: 'alone', isAuthority: true, tick() {} };
  const [port, tx, rx] = config.link;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Kaluma's own loader
  const { UART } = require('uart');
  const uart = new UART(port, {
    baudrate: Line.Baud,
    bufferSize: Line.BufferBytes,
    tx,
    rx,
  });
  // Kaluma leaves the pin floating, which with no cable would read as endless noise.
  pinMode(rx, INPUT_PULLUP);
  const transport = framed((frame) => uart.write(frame));
  uart.on('data', transport.feed);
  return new Pair(story, transport, noise, options);
}
