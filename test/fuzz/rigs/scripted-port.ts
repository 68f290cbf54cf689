import type { BoardPort } from '../../../tools/device/port.ts';

/** A board that prints what it is given, a piece whenever it is waited for, and is then silent. It touches no real port. */
export class ScriptedPort implements BoardPort {
  readonly name = 'port';
  nowMs = 0;
  onText = (_text: string): void => {};

  constructor(readonly pieces: string[]) {}

  write(): void {}

  async waitUntil(done: () => boolean, limitMs: number): Promise<boolean> {
    while (!done() && this.pieces.length) this.onText(this.pieces.shift()!);
    if (!done()) this.nowMs += limitMs;
    return done();
  }

  async reopen(): Promise<void> {}
}
