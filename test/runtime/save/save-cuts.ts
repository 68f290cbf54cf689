// Power cuts during saves, on the emulator: for save-power.test.ts and test/soak/power-cuts.ts.
import { fileURLToPath } from 'node:url';
import { Emulator } from '../../../host-sim/emulator/emulator.ts';
import { createNoise } from '../../../host-sim/emulator/noise.ts';
import { TYPICAL_FLASH_TIMES } from '../../../host-sim/emulator/nor-flash.ts';
import { forBoard } from '../../../tools/bytecode/program.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { flashImage } from '../../../tools/uf2/flash-image.ts';
import { requireFirmware } from '../../../tools/uf2/firmware.ts';

const GAME = fileURLToPath(new URL('save-game', import.meta.url));
const LIMIT_MS = 5000;
/** littlefs keeps a file of up to 256 bytes in its folder's metadata. */
const SMALL_LENGTH = 40;
/** More than a block of 4,096 bytes. */
const LARGE_LENGTH = 4300;

/** How far an operation has got at the cut: a few of its bits have changed, half, all but a few, or all. */
export const TEARS = [0.005, 0.5, 0.995, 1];

type Operation = 'erase' | 'program';

/** A save to interrupt, and the flash before it. */
export interface Scenario {
  name: string;
  flash: Uint8Array;
  /** The serial number in the slot beforehand. With none, no slot exists yet. */
  oldSerial?: number;
  length: number;
  /** What the save does to flash when it is left alone. */
  operations: Operation[];
}

/** Where to cut: in which operation, from 0, and how far through it. */
export interface Cut {
  operation: number;
  tear: number;
}

/** An emulated board with the save game on it. */
export class Bench {
  /** Power cuts so far. */
  cuts = 0;
  private output = '';
  private operations: Operation[] = [];

  private constructor(
    private readonly emulator: Emulator,
    private readonly flash: Uint8Array,
  ) {
    emulator.onSerial = (text) => (this.output += text);
  }

  static async create(): Promise<Bench> {
    const build = await buildProject(GAME);
    const flash = flashImage(await forBoard(build, requireFirmware()), requireFirmware());
    return new Bench(new Emulator({ flash, board: build.board }), flash);
  }

  /** A first save, a small one, one of two blocks, and two that make littlefs compact the folder's metadata. */
  scenarios(): Scenario[] {
    let serial = 0;
    const record = (name: string, length: number): Scenario => {
      const flash = this.flash.slice();
      const oldSerial = serial || undefined;
      return { name, flash, oldSerial, length, operations: this.save('game', ++serial, length) };
    };
    this.boot();
    const first = record('first save', SMALL_LENGTH);
    this.save('other', 99, SMALL_LENGTH);
    const small = record('small save', SMALL_LENGTH);
    const compactions = ['first compaction', 'later compaction'].map((name) => {
      let scenario;
      // A small save needs no block of its own, so it erases only to compact.
      do scenario = record(name, SMALL_LENGTH);
      while (!scenario.operations.includes('erase'));
      return scenario;
    });
    this.save('game', ++serial, LARGE_LENGTH);
    return [first, small, ...compactions, record('two blocks', LARGE_LENGTH)];
  }

  /**
   * Cuts a save, and then the save after it, which is the one that repairs the file system. `again` picks
   * that second cut from the number of its operations. It throws unless each cut leaves the old save or the new
   * one, and a third save works. Gives what the first cut left.
   */
  cutTwice(scenario: Scenario, cut: Cut, again: (operations: number) => Cut[]): 'old' | 'new' {
    const { oldSerial, length } = scenario;
    const listing = (serial?: number): string =>
      [serial && `game:${serial}`, oldSerial && 'other:99'].filter(Boolean).join();
    const expect = (when: string, ...allowed: string[]): string => {
      const found = this.ask('check()');
      if (allowed.includes(found)) return found;
      throw new Error(`${when} the slots were "${found}", not "${allowed.join('" or "')}"`);
    };
    this.boot(scenario.flash);
    this.interrupt(101, length, cut);
    const torn = this.flash.slice();
    const survivor = expect('after the cut', listing(oldSerial), listing(101));
    const recovery = this.save('game', 102, length);
    expect('after the next save', listing(102));
    for (const second of again(recovery.length)) {
      const when = `after a second cut at ${JSON.stringify(second)}`;
      this.boot(torn);
      this.interrupt(102, length, second);
      expect(when, survivor, listing(102));
      this.save('game', 103, length);
      expect(`${when} and a save`, listing(103));
    }
    return survivor === listing(101) ? 'new' : 'old';
  }

  /** Cuts the power, and boots on the flash as it is then or on another image. */
  private boot(flash?: Uint8Array): void {
    this.emulator.reset();
    if (flash) this.flash.set(flash);
    const { norFlash } = this.emulator.chip;
    const { erase, program } = norFlash;
    norFlash.erase = (...args) => (this.operations.push('erase'), erase.apply(norFlash, args));
    norFlash.program = (...args) => (this.operations.push('program'), program.apply(norFlash, args));
    this.output = '';
    this.answer('its boot');
  }

  private save(slot: string, serial: number, length: number): Operation[] {
    const answer = this.ask(`save('${slot}',${serial},${length})`);
    if (answer !== 'saved') throw new Error(`save ${serial} failed: ${answer}`);
    return this.operations;
  }

  private interrupt(serial: number, length: number, { operation, tear }: Cut): void {
    const { emulator } = this;
    this.type(`save('game',${serial},${length})`);
    emulator.runUntil(() => this.operations.length > operation, LIMIT_MS);
    const { sectorEraseMs, pageProgramMs } = TYPICAL_FLASH_TIMES;
    emulator.runUntil(
      () => false,
      tear * (this.operations[operation] === 'erase' ? sectorEraseMs : pageProgramMs),
    );
    if (tear === 1) emulator.runUntil(() => !emulator.flashBusy, pageProgramMs);
    if ((tear < 1 && !emulator.flashBusy) || this.operations.length !== operation + 1) {
      throw new Error(`operation ${operation} of save ${serial} was not where the cut should find it`);
    }
    this.cuts++;
    this.boot();
  }

  private type(line: string): void {
    this.output = '';
    this.operations = [];
    this.emulator.typeLine(line);
  }

  private ask(line: string): string {
    this.type(line);
    return this.answer(line);
  }

  private answer(what: string): string {
    const find = () => /<(.*)>\r?\n/.exec(this.output)?.[1];
    this.emulator.runUntil(() => find() !== undefined, LIMIT_MS);
    const found = find();
    if (found === undefined) throw new Error(`no answer to ${what}: ${JSON.stringify(this.output)}`);
    return found;
  }
}

/** Gives a seeded cut in one of so many operations, on each call. */
export function randomCuts(seed: number): (operations: number) => Cut {
  const noise = createNoise(seed);
  const below = (count: number): number => Math.floor((noise() / 2 ** 32) * count);
  return (operations) => ({ operation: below(operations), tear: TEARS[below(TEARS.length)] });
}
