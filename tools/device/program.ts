import type { BuildConfig } from '../../runtime/core/board/build-config.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import type { Build } from '../bundle/assemble.ts';
import { readKernel } from '../uf2/flash-image.ts';
import { SECTOR_BYTES } from '../uf2/uf2.ts';
import type { Agent } from './agent.ts';
import { keyOf } from './checksum.ts';
import { Garbled } from './port.ts';

/** What `flash` and `push` leave after the program's NUL, so that the next push need not checksum 80 kB. */
export interface Stamp {
  version: number;
  /** The `contentKey` of each. */
  blob: string;
  kernel: string;
  /** The name in the board file. */
  board: string;
}

const STAMP_VERSION = 1;
const MAX_STAMP_BYTES = 256;
const MAX_BOARD_NAME_LENGTH = 32;
const PAGE_BYTES = 256;
const BURN_BYTES = 2 * PAGE_BYTES;
const ERASED = 0xff;

/** The stamp of a build. */
export function stampOf({ blob, board }: Build): Stamp {
  return {
    version: STAMP_VERSION,
    blob: keyOf(Buffer.from(blob)),
    kernel: keyOf(readKernel()),
    board: board.name.slice(0, MAX_BOARD_NAME_LENGTH),
  };
}

/** A build's blob, a NUL, and its stamp as JSON. Kaluma reads no further than the NUL. */
export function stampedBlob(build: Build): string {
  return `${build.blob}\0${JSON.stringify(stampOf(build))}`;
}

/** The length of the board's program, and its stamp. One from a UF2 that `build` made has none. */
export async function readStamp(agent: Agent): Promise<{ sizeBytes: number; stamp?: Stamp }> {
  const printed = await agent.repl.command('.flash -s');
  const sizeBytes = Number(printed.at(-1));
  if (!Number.isInteger(sizeBytes) || sizeBytes < 0) throw new Garbled("the program's size was garbled");
  if (sizeBytes === 0 || sizeBytes > FlashMap.Littlefs - FlashMap.Program) return { sizeBytes };
  const bytes = await agent.read(FlashMap.Program + sizeBytes + 1, MAX_STAMP_BYTES);
  try {
    const stamp: Stamp = JSON.parse(bytes.toString().split('\0')[0]);
    // What follows a program that ends with its sector may be left from an older one.
    const isOwn = stamp.version === STAMP_VERSION && stamp.blob.startsWith(`${sizeBytes}-`);
    return { sizeBytes, stamp: isOwn ? stamp : undefined };
  } catch {
    return { sizeBytes };
  }
}

/** Whether the board's program, which has no stamp to name its board, was built for other pins than `build`. */
export async function hasOtherPins(agent: Agent, sizeBytes: number, build: Build): Promise<boolean> {
  if (sizeBytes > FlashMap.Littlefs - FlashMap.Program) return false;
  const text = (await agent.read(FlashMap.Program, sizeBytes, 'the code')).toString('latin1');
  const pinsOf = ({ panel: { spi, dc, cs, reset, backlight }, buttons }: BuildConfig): string =>
    [spi.sck, spi.mosi, dc, cs, reset, backlight, ...buttons].join();
  try {
    return pinsOf(JSON.parse(/var PICOGAME_CONFIG=(\{.*?\});try\{/.exec(text)![1])) !== pinsOf(build.config);
  } catch {
    return false;
  }
}

/**
 * Replaces Kaluma's program. Its first byte is cleared first and written last, after `beforeLastByte`, and Kaluma
 * sees no program in between. Its own `.flash -w` could leave half of one, and erases all 512 kB.
 */
export async function writeProgram(
  agent: Agent,
  build: Build,
  beforeLastByte: () => Promise<void>,
): Promise<void> {
  const text = Buffer.from(`${stampedBlob(build)}\0`);
  const image = Buffer.alloc(Math.ceil(text.length / SECTOR_BYTES) * SECTOR_BYTES, ERASED);
  text.copy(image, 1, 1);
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
  await burnFirstByte(text[0]);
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
