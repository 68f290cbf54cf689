/** A byte on the wire, with the rate that it was sent at. */
export interface Word {
  byte: number;
  baud: number;
}

/** A start bit, eight of data and a stop bit. */
export const WORD_BITS = 10;

/** The pins that Kaluma allows on each UART. The last of each list is the default. */
export const UART_PINS = [
  { tx: [12, 16, 0], rx: [13, 17, 1] },
  { tx: [4, 8], rx: [5, 9] },
];

/** Half a bit over the length of a word. */
const RATE_TOLERANCE = 0.05;

/** The rate that the SDK's divider, with its six bits of fraction, makes of the one asked for. */
export function uartBaud(asked: number): number {
  return (4 * 125e6) / Math.min(Math.max(Math.round((4 * 125e6) / asked), 64), 65_535 * 64);
}

/** What a receiver at `baud` makes of a word: it samples the line in the middle of its own bits. */
export function sample(word: Word, baud: number): number {
  if (Math.abs(word.baud / baud - 1) < RATE_TOLERANCE) return word.byte;
  const line = (word.byte << 1) | (-1 << 9);
  let byte = 0;
  for (let bit = 0; bit < 8; bit++) {
    byte |= ((line >> Math.min(31, Math.floor(((bit + 1.5) * word.baud) / baud))) & 1) << bit;
  }
  return byte;
}

/**
 * A board's link connector. It outlives resets. Words wait here until the board runs, and then come in at the
 * line's own speed, whether or not a UART is listening.
 */
export class Socket {
  /** Called as each word starts to leave. */
  onSend: (word: Word) => void = () => {};
  /** Called when a word is added to `incoming`. */
  onIncoming: () => void = () => {};
  readonly incoming: Word[] = [];

  /** Puts a word on the board's receiving pin. */
  deliver(word: Word): void {
    this.incoming.push(word);
    this.onIncoming();
  }
}
