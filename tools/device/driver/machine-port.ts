import { setImmediate } from 'node:timers/promises';
import { type BoardPort, MachineError } from '../port.ts';
import type { Machine } from '../../../host-sim/hardware/machine.ts';

/** The machine runs this long at a time, so that the host's own event loop gets its turns. */
const SLICE_MS = 100;

/** A simulator's or an emulator's REPL as a port. The machine runs only during a wait, and its clock is the port's. */
export class MachinePort implements BoardPort {
  readonly name = 'the emulated board';

  constructor(private readonly machine: Machine) {}

  get nowMs(): number {
    return this.machine.timeMs;
  }

  get onText(): (text: string) => void {
    return this.machine.onSerial;
  }
  set onText(listener: (text: string) => void) {
    this.machine.onSerial = listener;
  }

  write(text: string): void {
    const { machine } = this;
    if (machine.sendBytes) machine.sendBytes(Buffer.from(text, 'latin1'));
    else for (const line of text.match(/[ -~]+/g) ?? []) machine.typeLine(line);
  }

  async waitUntil(done: () => boolean, limitMs: number): Promise<boolean> {
    const { machine } = this;
    const endMs = machine.timeMs + limitMs;
    try {
      while (!machine.runUntil(done, Math.min(SLICE_MS, endMs - machine.timeMs))) {
        // Less than a microsecond is too little for a machine to run.
        if (machine.timeMs > endMs - 0.001) return false;
        await setImmediate();
      }
      return true;
    } catch (error) {
      throw new MachineError((error as Error).message, { cause: error });
    }
  }

  /** A machine's USB comes back by itself. */
  async reopen(): Promise<void> {}
}
