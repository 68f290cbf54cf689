import { ProgramField } from '../../firmware/program-format.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { DAMAGED_TEXT } from '../bytecode/place.ts';
import { type Stamp, stampIn } from '../bytecode/stamp.ts';
import { SECTOR_BYTES } from '../uf2/uf2.ts';
import type { Agent } from './agent.ts';
import { keyOf } from './checksum.ts';
import { Garbled } from './port.ts';

const PAGE_BYTES = 256;
const BURN_BYTES = 2 * PAGE_BYTES;
const ERASED = 0xff;

/** The stamp of the bytecode at an offset in the board's flash, if there is any. */
export async function readStamp(agent: Agent, offset: number): Promise<Stamp | undefined> {
  return stampIn(await agent.read(offset, ProgramField.End));
}

/** Whether the board's program is bytecode, and its checksum holds. */
export async function hasWholeProgram(agent: Agent): Promise<boolean> {
  const sizeBytes = Number((await agent.repl.command('.flash -s')).at(-1));
  if (!Number.isInteger(sizeBytes) || sizeBytes < 0) throw new Garbled("the program's size was garbled");
  // Kaluma measures a program up to its first NUL.
  return sizeBytes === DAMAGED_TEXT.length;
}

/**
 * Replaces Kaluma's program. Its first byte is cleared first and written last, after `beforeLastByte`, and Kaluma
 * sees no program in between. Its own `.flash -w` could leave half of one, and erases the whole area. The agent's
 * engine was started by `.reset`, so it uses nothing of the program that is being replaced.
 */
export async function writeProgram(
  agent: Agent,
  program: Uint8Array,
  beforeLastByte: () => Promise<void>,
): Promise<void> {
  const image = Buffer.alloc(Math.ceil(program.length / SECTOR_BYTES) * SECTOR_BYTES, ERASED);
  image.set(program.subarray(1), 1);
  const burnFirstByte = (byte: number): Promise<void> =>
    agent.call(['burn', FlashMap.Program], Buffer.alloc(PAGE_BYTES, ERASED).fill(byte, 0, 1));

  await burnFirstByte(0);
  // An erase that is cut short sets bits at random, and a whole page of zeros will not come out as code.
  await agent.call(['burn', FlashMap.Program], Buffer.alloc(PAGE_BYTES));
  for (let start = 0; start < image.length; start += SECTOR_BYTES) {
    agent.showShare('Copying the code', start, image.length);
    await writeSector(agent, FlashMap.Program + start, image.subarray(start, start + SECTOR_BYTES));
  }
  await beforeLastByte();
  await burnFirstByte(program[0]);
}

async function writeSector(agent: Agent, offset: number, content: Uint8Array): Promise<void> {
  const isInPlace = async (): Promise<boolean> => (await agent.key(offset, SECTOR_BYTES)) === keyOf(content);
  if (await isInPlace()) return;
  await agent.makeRoom();
  await agent.call(['erase', offset]);
  for (let at = 0; at < SECTOR_BYTES; at += BURN_BYTES) {
    const pages = content.subarray(at, at + BURN_BYTES);
    if (pages.some((byte) => byte !== ERASED)) await agent.call(['burn', offset + at], pages);
  }
  if (!(await isInPlace())) throw new Garbled('the code did not reach the board whole');
}
