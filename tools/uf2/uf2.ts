import { decodeBlock, encodeBlock, UF2Flags } from 'uf2';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { Fault } from '../base/fault.ts';

/** Where the RP2040 sees the first byte of flash. */
export const FLASH_ADDRESS = 0x10000000;
/** The unit of erasing. */
export const SECTOR_BYTES = 4096;

const RP2040_FAMILY = 0xe48bff56;
const BLOCK_BYTES = 512;
/** The only payload size that the boot ROM takes (datasheet 2.8.4.2). */
const PAGE_BYTES = 256;

/** Part of flash, as offsets from its start; `end` is exclusive. */
export interface FlashRange {
  start: number;
  end: number;
}

/** All 2 MB of flash, erased. */
export function erasedFlash(): Uint8Array {
  return new Uint8Array(FlashMap.End).fill(0xff);
}

/** The 2 MB of flash after `uf2` is copied to an erased board: 0xFF wherever it writes nothing. */
export function uf2ToFlash(uf2: Uint8Array): Uint8Array {
  if (uf2.length === 0 || uf2.length % BLOCK_BYTES !== 0) {
    throw new Fault(`not a UF2 file, or cut short: ${uf2.length} bytes is not a whole number of blocks`);
  }
  const flash = erasedFlash();
  for (let index = 0; index * BLOCK_BYTES < uf2.length; index++) {
    const { flags, flashAddress, payload } = readBlock(uf2, index);
    if (flags & UF2Flags.notMainFlash) continue;
    const offset = flashAddress - FLASH_ADDRESS;
    if (offset < 0 || offset + payload.length > flash.length) {
      throw new Fault(`UF2 block ${index} is for 0x${flashAddress.toString(16)}, outside the board's flash`);
    }
    flash.set(payload, offset);
  }
  return flash;
}

function readBlock(uf2: Uint8Array, index: number) {
  try {
    return decodeBlock(uf2.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES));
  } catch {
    throw new Fault(`not a UF2 file: block ${index} is malformed`);
  }
}

/**
 * A UF2 that writes `ranges` of `flash`. Each range is widened to whole sectors, because the boot ROM
 * loses data from a UF2 that fills one only partly (erratum RP2040-E14). Flashing must keep the saves,
 * so a range in Kaluma's key-value area or in littlefs is refused.
 */
export function flashToUf2(flash: Uint8Array, ranges: FlashRange[]): Uint8Array {
  const sectors = new Set<number>();
  for (const { start, end } of ranges.filter((range) => range.end > range.start)) {
    for (let sector = start - (start % SECTOR_BYTES); sector < end; sector += SECTOR_BYTES) {
      if ((sector >= FlashMap.PackEnd && sector < FlashMap.Program) || sector >= FlashMap.Littlefs) {
        throw new RangeError(`a UF2 must not write to the board's storage at 0x${sector.toString(16)}`);
      }
      sectors.add(sector);
    }
  }
  const totalBlocks = (sectors.size * SECTOR_BYTES) / PAGE_BYTES;
  const uf2 = new Uint8Array(totalBlocks * BLOCK_BYTES);
  let blockNumber = 0;
  for (const sector of [...sectors].sort((a, b) => a - b)) {
    for (let page = sector; page < sector + SECTOR_BYTES; page += PAGE_BYTES) {
      const block = encodeBlock({
        flags: UF2Flags.familyIDPresent,
        flashAddress: FLASH_ADDRESS + page,
        payload: flash.subarray(page, page + PAGE_BYTES),
        blockNumber,
        totalBlocks,
        boardFamily: RP2040_FAMILY,
      });
      uf2.set(block, blockNumber++ * BLOCK_BYTES);
    }
  }
  return uf2;
}
