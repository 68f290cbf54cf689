import type { Machine } from './machine.ts';
import type { Socket, Word } from './socket.ts';

/** How far one board may run ahead of the other: three bytes at 115,200 baud. */
const SLICE_MS = 0.25;

/** Crosses the link pins of two boards. It starts plugged in. */
export class Cable {
  /** Stands for noise: it is given each byte and the end that sent it, and gives the bytes that arrive. */
  disturb: (byte: number, from: number) => number[] = (byte) => [byte];
  /** Bytes that each end has sent, plugged in or not. */
  readonly sentBytes = [0, 0];
  private readonly sockets: Socket[];
  private plugged = true;

  constructor(private readonly machines: readonly [Machine, Machine]) {
    if (machines[0] === machines[1]) throw new Error('a cable needs two boards; boot the game twice');
    this.sockets = machines.map(({ socket }) => socket);
    this.sockets.forEach((socket, from) => (socket.onSend = (word) => this.carry(word, from)));
  }

  /** Puts it back in. */
  plug(): void {
    this.plugged = true;
  }

  /** Pulls it out, in mid-frame if one is under way. */
  unplug(): void {
    this.plugged = false;
    for (const { incoming } of this.sockets) incoming.length = 0;
  }

  /** Runs both boards side by side until `done()` holds, or for `limitMs`, and says whether it held. */
  runUntil(done: () => boolean, limitMs: number): boolean {
    const startsMs = this.machines.map(({ timeMs }) => timeMs);
    for (let ms = 0; !done();) {
      if (ms >= limitMs) return false;
      ms = Math.min(ms + SLICE_MS, limitMs);
      this.machines.forEach((machine, end) =>
        machine.runUntil(() => false, startsMs[end] + ms - machine.timeMs),
      );
    }
    return true;
  }

  private carry({ byte, baud }: Word, from: number): void {
    this.sentBytes[from]++;
    if (!this.plugged) return;
    for (const heard of this.disturb(byte, from)) this.sockets[1 - from].deliver({ byte: heard, baud });
  }
}
