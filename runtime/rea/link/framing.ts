// Lines over a stream of bytes, as docs/linking.md specifies them.
import type { Transport } from './transport.ts';

const enum Frame {
  Break = 10,
  ChecksumDigits = 6,
  /** Three of the longest. What comes when it is full is dropped, and sent again. */
  BufferBytes = 512,
}

/** CRC-24 as in RFC 4880. */
const enum Crc {
  Polynomial = 0x1864cfb,
  Start = 0xb704ce,
  Carry = 0x1000000,
}

function checksum(bytes: Uint8Array, start: number, end: number): string {
  let crc: number = Crc.Start;
  for (let at = start; at < end; at++) {
    crc ^= bytes[at] << 16;
    for (let bit = 0; bit < 8; bit++) {
      crc <<= 1;
      if (crc & Crc.Carry) crc ^= Crc.Polynomial;
    }
  }
  return crc.toString(16).padStart(Frame.ChecksumDigits, '0');
}

/** A transport over bytes that may be lost or changed. */
export interface FramedTransport extends Transport {
  /** Takes bytes as they come, in pieces of any size. */
  feed(bytes: Uint8Array): void;
}

/** Frames and checksums lines. `write` takes a frame, one character a byte. */
export function framed(write: (frame: string) => void): FramedTransport {
  const buffer = new Uint8Array(Frame.BufferBytes);
  let length = 0;

  return {
    send(line) {
      // The first break ends whatever noise came before.
      write(`\n${checksum(new TextEncoder().encode(line), 0, line.length)}${line}\n`);
    },
    feed(bytes) {
      if (length + bytes.length > Frame.BufferBytes) return;
      buffer.set(bytes, length);
      length += bytes.length;
    },
    receive() {
      while (length) {
        const end = buffer.subarray(0, length).indexOf(Frame.Break);
        if (end < 0) {
          // No frame is this long.
          if (length > Frame.BufferBytes / 2) length = 0;
          return;
        }
        // Noise never reaches the decoder, which would make a broken string of it.
        const line =
          end > Frame.ChecksumDigits &&
          checksum(buffer, Frame.ChecksumDigits, end) ===
            String.fromCharCode(...buffer.subarray(0, Frame.ChecksumDigits)) &&
          new TextDecoder().decode(buffer.subarray(Frame.ChecksumDigits, end));
        buffer.copyWithin(0, end + 1, length);
        length -= end + 1;
        if (line) return line;
      }
    },
  };
}
