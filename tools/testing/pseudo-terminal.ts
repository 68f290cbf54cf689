import { type ChildProcessWithoutNullStreams, execFile, spawn, spawnSync } from 'node:child_process';
import { lstatSync, rmSync, symlinkSync } from 'node:fs';
import type { Socket } from 'node:net';
import { Fault } from '../base/fault.ts';
import { fileFault } from '../base/files.ts';

/** How to get what a pseudo-terminal needs, for messages and the titles of skipped tests. */
export const INSTALL_SOCAT = 'install socat';

const START_LIMIT_MS = 60_000;

/** Whether socat is installed. */
export function hasSocat(): boolean {
  return !spawnSync('socat', ['-V']).error;
}

/** The far end of a serial port that other programs can open, made by socat. It keeps no process alive. */
export class PseudoTerminal {
  onData: (bytes: Uint8Array) => void = () => {};

  private constructor(
    private readonly socat: ChildProcessWithoutNullStreams,
    private readonly device: string,
    private readonly link: string,
  ) {
    socat.stdout.on('data', (bytes) => this.onData(bytes));
    socat.stdin.on('error', () => {});
    for (const handle of [socat, socat.stdin, socat.stdout, socat.stderr]) (handle as Socket).unref();
  }

  /** Makes one, and a link to it at `link`. */
  static async open(link: string): Promise<PseudoTerminal> {
    const socat = spawn('socat', ['-d', '-d', 'pty,raw,echo=0', 'stdio']);
    let timer: NodeJS.Timeout | undefined;
    try {
      const device = await new Promise<string>((resolve, reject) => {
        let log = '';
        const fail = (): void =>
          reject(new Fault(`socat made no pseudo-terminal: ${log.trim() || 'it said nothing'}`));
        timer = setTimeout(fail, START_LIMIT_MS);
        socat
          .on('close', fail)
          .on('error', () => reject(new Fault(`an emulated board's port needs socat; ${INSTALL_SOCAT}`)));
        socat.stderr.on('data', (text) => {
          const found = /PTY is (\S+)\n[^]*transfer loop/.exec((log += text));
          if (found) resolve(found[1]);
        });
      });
      if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(link);
      symlinkSync(device, link);
      return new PseudoTerminal(socat, device, link);
    } catch (error) {
      socat.kill();
      throw error instanceof Fault ? error : fileFault('make', link, error);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Sends bytes to whoever has it open. They are lost if nobody has read for long. */
  write(bytes: Uint8Array): void {
    if (!this.socat.stdin.writableNeedDrain) this.socat.stdin.write(bytes);
  }

  /** The baud rate that it was last given. */
  baudRate(): Promise<number> {
    const option = process.platform === 'linux' ? '-F' : '-f';
    return new Promise((resolve) =>
      execFile('stty', [option, this.device, 'speed'], (_, text) => resolve(Number(text))),
    );
  }

  /** Takes it away, as pulling a cable does. */
  close(): void {
    this.onData = () => {};
    rmSync(this.link, { force: true });
    this.socat.kill('SIGKILL');
  }
}
