import { existsSync } from 'node:fs';
import type { Build } from '../bundle/assemble.ts';
import { FETCH_COMMAND, firmwarePath, requireFirmware } from '../uf2/firmware.ts';
import type { Machine } from '../../host-sim/hardware/machine.ts';
import { hasSocat, INSTALL_SOCAT } from './pseudo-terminal.ts';
import { emulatorFor, simulatorFor } from '../device/driver/machines.ts';

/** The back ends that need no serial port: the host simulator, and the real image on the emulator. */
export const BACK_ENDS = ['sim', 'emu'] as const;

/** Those, and a board on a serial port. */
export const ALL_BACK_ENDS = [...BACK_ENDS, 'board'] as const;

/** One of `ALL_BACK_ENDS`. */
export type BackEnd = (typeof ALL_BACK_ENDS)[number];

/** Whether the Kaluma image, which the emulator needs, has been fetched. */
export const hasEmulator: boolean = existsSync(firmwarePath());

/** A test runner's `test`, such as ava's. */
export interface TestFunction<Body> {
  (title: string, body: Body): void;
  skip(title: string, body: Body): void;
  serial?(title: string, body: Body): void;
}

/** What it takes to run on a back end, if it cannot run now. */
function missingFor(on: BackEnd): string | undefined {
  if (on === 'sim' || (on === 'board' && process.env.PICOGAME_PORT)) return undefined;
  if (!hasEmulator) return `enable with \`${FETCH_COMMAND}\``;
  return on === 'board' && !hasSocat() ? `${INSTALL_SOCAT}, or set PICOGAME_PORT` : undefined;
}

/**
 * Declares tests for one back end: `testOn('emu', test)(title, body)`. Titles end with its name, and where it
 * cannot run they are skipped and say what enables it. Those for a board run one at a time.
 */
export function testOn<Test extends TestFunction<never>>(on: BackEnd, test: Test): Test {
  const missing = missingFor(on);
  const run = (on === 'board' && test.serial) || test;
  const skip = (title: string, body: never): void =>
    test.skip(`${title} (${on}${missing ? `; ${missing}` : ''})`, body);
  const declare = (title: string, body: never): void =>
    missing ? skip(title, body) : run(`${title} (${on})`, body);
  return Object.assign(declare, { skip }) as unknown as Test;
}

/** What is particular to one back end or the other. */
export interface MachineOptions {
  /** `'sim'` by default; for `boot`, `PICOGAME_ON` comes before that. */
  on?: BackEnd;
  /** For the emulator: Raspberry Pi's own boot ROM, in place of the stand-in. */
  bootRom?: Uint8Array;
  /** For the simulator: the real time after which a tick counts as an endless loop. 10 s by default. */
  hangLimitMs?: number;
}

/** A machine with `build` freshly flashed. */
export async function createMachine(build: Build, options: MachineOptions): Promise<Machine> {
  const { on = 'sim', bootRom, hangLimitMs } = options;
  if (on === 'sim') return simulatorFor(build, hangLimitMs);
  if (on !== 'emu')
    throw new Error(`${JSON.stringify(on)} is not a back end; use ${ALL_BACK_ENDS.join(', ')}`);
  return emulatorFor(build, requireFirmware(), bootRom);
}
