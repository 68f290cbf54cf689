import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { Launcher, SlotField, SlotTable } from '../../runtime/core/kernel/layout.ts';
import { PACK_CAPACITY_BYTES } from './pack.ts';
import { Fault } from '../base/fault.ts';
import type { Flashable } from './flash-image.ts';
import { FLASH_ADDRESS } from './uf2.ts';

/** One blob and its pack. */
export interface Slot {
  config: { id: string };
  pack: Uint8Array;
  /** The blob, as it is to lie at an address. */
  programAt(address: number): Uint8Array;
}

/** `Launcher.ProgramMagic`. */
const PROGRAM_START = '//LN\n';
const PROGRAM_CAPACITY_BYTES = FlashMap.Engine - FlashMap.Program;

/** The bytes that one slot takes. */
export interface SlotSize {
  packBytes: number;
  programBytes: number;
}

/** Bytecode starts on a multiple of 8. */
const aligned = (bytes: number): number => (bytes + 7) & ~7;
const padded = (bytes: Uint8Array): Uint8Array => Buffer.concat([bytes], aligned(bytes.length));
const tableWords = (slotCount: number): number => SlotTable.Words + slotCount * SlotField.Words;
/** Kaluma's program ends at the NUL. */
const programOf = (selector: string): Uint8Array => padded(Buffer.from(`${PROGRAM_START}${selector}\0`));

/** The indexes of the sizes that fill `room` best. */
function bestFill(sizes: number[], room: number): number[] {
  const ways = new Map<number, number[]>([[0, []]]);
  let best = 0;
  sizes.forEach((size, index) => {
    for (const [total, indexes] of [...ways]) {
      if (total + size > room || ways.has(total + size)) continue;
      ways.set(total + size, [...indexes, index]);
      best = Math.max(best, total + size);
    }
  });
  return ways.get(best)!;
}

/**
 * Chooses what goes in the pack's area: packs, and blobs too if it must. The packs are numbered first, and then the
 * blobs. `excess` is how much more the rest need than the program's area has.
 */
function shareOut(selector: string, slots: SlotSize[]): { chosen: number[]; excess: number } {
  const packs = slots.map(({ packBytes }) => packBytes);
  const all = [...packs, ...slots.map(({ programBytes }) => aligned(programBytes))];
  const room = PROGRAM_CAPACITY_BYTES - programOf(selector).length;
  const filling = (sizes: number[], tableBytes: number) => {
    const chosen = bestFill(sizes, PACK_CAPACITY_BYTES - tableBytes);
    return {
      chosen,
      excess: all.reduce((sum, size, index) => sum + (chosen.includes(index) ? 0 : size), -room),
    };
  };
  const tableBytes = 4 * tableWords(slots.length);
  const usual = filling(packs, tableBytes);
  return usual.excess <= 0 ? usual : filling(all, aligned(tableBytes));
}

/** Whether flash has room for the selector and slots of these sizes. */
export const fitsInFlash = (selector: string, slots: SlotSize[]): boolean =>
  shareOut(selector, slots).excess <= 0;

/** What a slot takes, wherever it lies. */
export const sizeOf = ({ pack, programAt }: Slot): SlotSize => ({
  packBytes: pack.length,
  programBytes: programAt(FLASH_ADDRESS).length,
});

/** Lays the selector and the slots out as `docs/launcher.md` describes. Too much for flash is a Fault. */
export function layOutSlots(selector: string, slots: Slot[]): Flashable {
  const sizes = slots.map(sizeOf);
  const { chosen, excess } = shareOut(selector, sizes);
  if (excess > 0) {
    const shares = sizes.map(
      ({ packBytes, programBytes }, index) => `${slots[index].config.id} (${packBytes + programBytes} bytes)`,
    );
    throw new Fault(
      `the games need ${excess} bytes more than flash has, in its areas of ${PACK_CAPACITY_BYTES} and ` +
        `${PROGRAM_CAPACITY_BYTES}; shrink one or leave it out: ${shares.slice(1).join(', ')}`,
    );
  }

  const table = new Int32Array(tableWords(slots.length));
  table.set([Launcher.TableMagic, Launcher.Version, slots.length]);
  const entryOf = (index: number) => table.subarray(tableWords(index));
  const packArea = { start: FlashMap.Pack, parts: [new Uint8Array(table.buffer)] as Uint8Array[] };
  const programArea = { start: FlashMap.Program, parts: [programOf(selector)] };
  const areaOf = (piece: number) => (chosen.includes(piece) ? packArea : programArea);
  const endOf = ({ start, parts }: ReturnType<typeof areaOf>): number =>
    parts.reduce<number>((end, { length }) => end + length, start);

  slots.forEach(({ programAt }, index) => {
    const area = areaOf(slots.length + index);
    const start = aligned(endOf(area));
    const program = programAt(FLASH_ADDRESS + start);
    entryOf(index).set([start - FlashMap.Program, program.length], SlotField.Program);
    area.parts.push(new Uint8Array(start - endOf(area)), padded(program));
  });
  slots.forEach(({ pack }, index) => {
    const area = areaOf(index);
    entryOf(index)[SlotField.Pack] = endOf(area) - FlashMap.Pack;
    area.parts.push(pack);
  });
  return { blob: Buffer.concat(programArea.parts), pack: Buffer.concat(packArea.parts) };
}

/** The blob of one slot, from what `layOutSlots` made. */
export function blobOfSlot({ blob, pack }: Flashable, index: number): Uint8Array {
  const table = new DataView(pack.buffer, pack.byteOffset);
  const at = 4 * (tableWords(index) + SlotField.Program);
  const offset = table.getInt32(at, true);
  const rest =
    offset < 0
      ? pack.subarray(FlashMap.Program + offset - FlashMap.Pack)
      : Buffer.from(blob).subarray(offset);
  return rest.subarray(0, table.getUint32(at + 4, true));
}
