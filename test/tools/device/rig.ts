// An emulated board with a small game on it, and a line to it that can be made to fail.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Emulator } from '../../../host-sim/emulator/emulator.ts';
import { createNoise } from '../../../host-sim/emulator/noise.ts';
import { MachinePort } from '../../../tools/device/driver/machine-port.ts';
import { serialLines } from '../../../host-sim/console/serial-lines.ts';
import type { Agent } from '../../../tools/device/agent.ts';
import { Connection, interruptGame } from '../../../tools/device/connection.ts';
import { Disconnected } from '../../../tools/device/port.ts';
import { forBoard } from '../../../tools/bytecode/program.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { flashImage } from '../../../tools/uf2/flash-image.ts';
import type { Build } from '../../../tools/bundle/assemble.ts';
import { requireFirmware } from '../../../tools/uf2/firmware.ts';

/** Prints its code's name, its files' first words and its save, which it makes on its first boot. A spins; B throws. */
export const mainOf = (code: string) => `import { buttons, readText, run, writeText } from 'picogame-ts';
function word(name: string): string {
  try {
    return readText(name).split(' ')[0];
  } catch {
    return 'missing';
  }
}
console.log('game', '${code}', word('a.txt'), word('b.txt'), word('save.txt'));
if (word('save.txt') === 'missing') writeText('save.txt', 'saved');
run(() => {
  while (buttons.held('a')) word('a.txt');
  if (buttons.held('b')) throw Error('b is forbidden');
});
`;

const filler = (seed: number) => Array.from({ length: 300 }, (_, n) => (n * seed) % 997).join(' ');

export const OLD = { 'main.ts': mainOf('old'), 'a.txt': `old ${filler(7)}`, 'b.txt': 'old' };
export const NEW_DATA = { ...OLD, 'a.txt': `nový ${filler(7)}`, 'b.txt': `nový ${filler(11)}` };
export const NEW_CODE = { ...NEW_DATA, 'main.ts': mainOf('new') };
export const [OLD_LINE, NEW_DATA_LINE, NEW_CODE_LINE] = ['old old old', 'old nový nový', 'new nový nový'].map(
  (words) => `game ${words} saved`,
);

const folder = mkdtempSync(join(tmpdir(), 'picogame-rig-'));
process.once('exit', () => rmSync(folder, { recursive: true, force: true }));

/** Builds these files as the game "rig". One folder serves all, so that equal code is compiled once. */
export async function buildOf(files: Record<string, string | Uint8Array>, board?: string): Promise<Build> {
  const project = join(folder, 'rig');
  rmSync(project, { recursive: true, force: true });
  mkdirSync(project);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(project, name), content);
  return buildProject(project, { board });
}

/** A port whose traffic passes through hooks, and whose cable can be pulled. */
export class FaultyPort extends MachinePort {
  written: string[] = [];
  pulled = false;
  alter = (text: string): string => text;

  override write(text: string): void {
    if (this.pulled) return;
    this.written.push(text);
    super.write(this.alter(text));
  }

  override async waitUntil(done: () => boolean, limitMs: number): Promise<boolean> {
    const held = await super.waitUntil(() => this.pulled || done(), limitMs);
    if (this.pulled) throw new Disconnected('the board went away');
    return held;
  }

  /** Pulls the cable halfway through the write that has this index. */
  pullAt(index: number): this {
    this.alter = (text) => {
      this.pulled = this.written.length > index;
      return this.pulled ? text.slice(0, text.length >> 1) : text;
    };
    return this;
  }

  /** The agent's requests so far, as text. */
  requests(): string[] {
    return this.written.map((text) => atob(/\$\('([^']*)'/.exec(text)?.[1] ?? ''));
  }
}

export class Rig {
  readonly emulator: Emulator;

  constructor(
    readonly flash: Uint8Array,
    readonly build: Build,
  ) {
    this.emulator = new Emulator({ flash, board: build.board });
  }

  /** A board as `flash` leaves it. It runs, and has its save. */
  static async flashed(build: Build): Promise<Rig> {
    const rig = new Rig(flashImage(await forBoard(build, requireFirmware()), requireFirmware()), build);
    rig.reboot();
    rig.run(600);
    return rig;
  }

  /** Another board with the same flash, running. */
  copy(): Rig {
    const rig = new Rig(this.flash.slice(), this.build);
    rig.reboot();
    return rig;
  }

  port(): FaultyPort {
    return new FaultyPort(this.emulator);
  }

  run(ms: number): void {
    this.emulator.runUntil(() => false, ms);
  }

  /** Cuts the power, and gives the game's line, its error, or "no game". */
  reboot(): string {
    let result: string | undefined;
    this.emulator.reset();
    this.emulator.onSerial = serialLines((line) => {
      if (/^game |picogame: error/.test(line)) result ??= line;
      if (/'prompt'/.test(line)) result ??= 'no game';
    });
    // Kaluma reads this only once it has run the program.
    this.emulator.typeLine("'pro'+'mpt'");
    this.emulator.runUntil(() => result !== undefined, 10_000);
    return result ?? 'a dead board';
  }

  async withAgent<Result>(work: (agent: Agent) => Promise<Result>): Promise<Result> {
    return (await interruptGame(new Connection(this.port()), work, () => '')).result;
  }

  /** Runs `work`, and gives the flash as a power cut would leave it in the middle of each of its flash operations. */
  async tornFlashes(
    work: () => Promise<unknown>,
    keep: (index: number) => boolean = () => true,
  ): Promise<Uint8Array[]> {
    const { norFlash } = this.emulator.chip;
    const { onStart } = norFlash;
    const torn: Uint8Array[] = [];
    const noise = createNoise(1);
    let index = 0;
    norFlash.onStart = () => {
      onStart();
      if (keep(index++)) torn.push(norFlash.torn([0.02, 0.5, 0.98][index % 3], noise));
    };
    await work();
    return torn;
  }
}
