import type { ButtonName } from '../../runtime/core/board/board.ts';
import type { Socket } from './socket.ts';
import type { Picture } from './picture.ts';
import type { Recording } from './sound-track.ts';

/** A handheld as seen from outside. The simulator and the emulator are both one. */
export interface Machine {
  /** The machine's own clock, in milliseconds since the last reset. */
  readonly timeMs: number;
  /** Called with everything that arrives on USB serial, escape codes included. */
  onSerial: (text: string) => void;
  /** Called when an output pin changes. */
  onPin: (pin: number, high: boolean) => void;
  /** Bytes that the panel has taken as pixels since the last reset. */
  readonly pixelBytes: number;
  /** Where a `Cable` plugs in. It leads to the board's link pins, if it has any. */
  readonly socket: Socket;
  /** Cuts the power and restores it. Flash and held buttons stay; nothing runs until `runUntil`. */
  reset(): void;
  /** Presses or releases a button at its pin. */
  setButton(button: ButtonName, held: boolean): void;
  /** Types a line of JavaScript, at most 1,000 ASCII characters, at the REPL. It runs during `runUntil`. */
  typeLine(line: string): void;
  /** Sends any bytes over USB serial, Ctrl+C included. The simulator takes only whole lines, and lacks this. */
  sendBytes?(bytes: Uint8Array): void;
  /** Runs until `done()` holds, or for `limitMs` of its own time, and says whether it held. Throws on a hardware fault. */
  runUntil(done: () => boolean, limitMs: number): boolean;
  /** What the panel shows: black while it is asleep, off or unlit. */
  screen(): Picture;
  /** What the speaker has played since the last call or reset, silence included; at most the last 95 s. */
  takeSound(): Recording;
}
