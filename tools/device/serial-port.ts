import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SerialPort } from 'serialport';
import { Fault } from '../base/fault.ts';
import { consoleDecoder } from '../../host-sim/console/console-text.ts';
import { choosePort, listPorts, loadSerialPort, NoBoard, portAt } from './discovery.ts';
import { type BoardPort, Disconnected } from './port.ts';

/** USB takes no notice of the rate, but for one. */
const BAUD_RATE = 115_200;
/** Setting this rate restarts the board in its boot loader. */
export const BOOTSEL_BAUD_RATE = 1200;
const POLL_MS = 50;

/** Tells a device's file from one that has taken its name. A port on Windows has no file. */
function inodeOf(path: string): number | undefined {
  return process.platform === 'win32' ? undefined : statSync(path, { throwIfNoEntry: false })?.ino;
}

/** Why a port did not open, with the remedy. `message` is that of `serialport`, which gives no codes. */
export function openFault(path: string, message: string, platform: string = process.platform): Fault {
  const place = { file: path };
  if (/no such (file|device)|not found|not configured/i.test(message)) {
    return new NoBoard('there is no such port; plug the board in, and see `picogame ports`', place);
  }
  // Windows says "Access denied" of a port that is in use.
  if (/lock|busy|access (is )?denied/i.test(message.replace(path, ''))) {
    const holders = '`picogame logs`, `push --watch`, the editor or a serial terminal';
    return new Fault(`the port is busy; close what has it open, such as ${holders}`, place);
  }
  if (/permission denied/i.test(message) && platform === 'linux') {
    const remedy = 'run `sudo usermod -aG dialout $USER` (the group is uucp on Arch), then log out and in';
    return new Fault(`permission is denied; ${remedy}`, place);
  }
  return new Fault(
    `cannot open it as a serial port (${message.replace(/^Error:? /, '')}); see \`picogame ports\``,
    place,
  );
}

/** A board's USB serial port. It starts closed. */
export class SerialBoardPort implements BoardPort {
  name: string;
  onText: (text: string) => void = () => {};
  private serial: SerialPort | undefined;
  private serialNumber: string | undefined;
  private inode: number | undefined;
  private closing: Promise<unknown> = Promise.resolve();
  private wake: () => void = () => {};

  /**
   * @param path Without one, the only board that is plugged in. Either way, later openings find the same board by
   *   its serial number, since one that restarts may come back under another name.
   * @param clock For time limits; an emulated board has its own.
   */
  constructor(
    readonly path?: string,
    private readonly clock = (): number => performance.timeOrigin + performance.now(),
  ) {
    this.name = path ?? 'the board';
  }

  get nowMs(): number {
    return this.clock();
  }

  get isOpen(): boolean {
    return this.serial !== undefined;
  }

  /** Opens it, or throws a Fault that says what to do. */
  async open(): Promise<void> {
    await this.close();
    const ports = await listPorts();
    const path = (this.name = choosePort(ports, this.path, this.serialNumber));
    const { SerialPort } = await loadSerialPort();
    this.inode = inodeOf(path);
    const serial = new SerialPort({ path, baudRate: BAUD_RATE, autoOpen: false });
    await new Promise<void>((resolve, reject) =>
      serial.open((error) => (error ? reject(openFault(path, error.message)) : resolve())),
    );
    this.serialNumber = portAt(ports, path)?.serialNumber;
    const decode = consoleDecoder();
    const lost = (): void => void (this.serial === serial && this.drop());
    this.serial = serial.on('error', lost).on('close', lost);
    serial.on('data', (bytes: Buffer) => {
      this.onText(decode(bytes));
      this.wake();
    });
  }

  /** A new port may be absent, busy or forbidden for a moment, while the system sets it up. */
  async reopen(limitMs: number): Promise<void> {
    const endMs = this.nowMs + limitMs;
    for (;;) {
      try {
        return await this.open();
      } catch (error) {
        if (!(error instanceof Fault) || this.nowMs >= endMs) throw error;
      }
      await sleep(2 * POLL_MS);
    }
  }

  write(text: string): void {
    this.serial?.write(text, 'latin1');
  }

  async waitUntil(done: () => boolean, limitMs: number): Promise<boolean> {
    const endMs = this.nowMs + limitMs;
    while (!done()) {
      if (!this.serial) throw new Disconnected('the board went away; check its cable and its power');
      if (this.nowMs >= endMs) return false;
      const heard = await new Promise<boolean>((resolve) => {
        const timer = setTimeout(resolve, Math.min(POLL_MS, endMs - this.nowMs), false);
        this.wake = () => (clearTimeout(timer), resolve(true));
      });
      // `serialport` takes a terminal that has hung up for one with nothing to say. The board may already be back.
      if (!heard && inodeOf(this.name) !== this.inode) this.drop();
    }
    return true;
  }

  /** Restarts the board in its boot loader, and closes the port. */
  async enterBootLoader(): Promise<void> {
    // The board may be gone before it has answered, which is reported as an error.
    await new Promise((resolve) =>
      this.serial ? this.serial.update({ baudRate: BOOTSEL_BAUD_RATE }, resolve) : resolve(0),
    );
    this.drop();
    await this.closing;
  }

  /** Closes it, once what was written has gone or a moment has passed. */
  async close(): Promise<void> {
    const endMs = performance.now() + 10 * POLL_MS;
    while (this.serial?.writableLength && performance.now() < endMs) await sleep(1);
    this.drop();
    await this.closing;
  }

  private drop(): void {
    const { serial } = this;
    this.serial = undefined;
    if (serial?.isOpen) this.closing = new Promise((resolve) => serial.close(resolve));
    this.wake();
  }
}

/** Opens a board's port for as long as `work` takes. */
export async function withPort<Result>(
  path: string | undefined,
  work: (port: SerialBoardPort) => Promise<Result>,
): Promise<Result> {
  const port = new SerialBoardPort(path);
  await port.open();
  return work(port).finally(() => port.close());
}
