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

/** The packs, of those given, that fill `room` best. Sizes are multiples of 4. */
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

function layOut(selector: string, slots: Slot[]): Flashable {
  const table = new Uint32Array(SlotTable.Words + slots.length * SlotField.Words);
  table.set([Launcher.TableMagic, Launcher.Version, slots.length]);
  const entryOf = (index: number) => table.subarray(SlotTable.Words + index * SlotField.Words);

  // Kaluma's program ends at the NUL. Bytecode starts on a multiple of 8.
  const padded = (bytes: Uint8Array): Uint8Array => Buffer.concat([bytes], (bytes.length + 7) & ~7);
  const more = { end: FlashMap.Program, parts: [padded(Buffer.from(`${PROGRAM_START}${selector}\0`))] };
  more.end += more.parts[0].length;
  slots.forEach((slot, index) => {
    const program = slot.programAt(FLASH_ADDRESS + more.end);
    entryOf(index).set([more.end - FlashMap.Program, program.length], SlotField.Program);
    more.parts.push(padded(program));
    more.end += more.parts.at(-1)!.length;
  });

  const own = {
    end: FlashMap.Pack + table.byteLength,
    parts: [new Uint8Array(table.buffer)] as Uint8Array[],
  };
  const fitting = bestFill(
    slots.map(({ pack }) => pack.length),
    PACK_CAPACITY_BYTES - table.byteLength,
  );
  slots.forEach(({ pack }, index) => {
    const area = fitting.includes(index) ? own : more;
    entryOf(index)[SlotField.Pack] = area.end - FlashMap.Pack;
    area.parts.push(pack);
    area.end += pack.length;
  });
  return { blob: Buffer.concat(more.parts), pack: Buffer.concat(own.parts) };
}

/** How much more the selector and the slots need than flash has. */
export const excessBytes = (selector: string, slots: Slot[]): number =>
  layOut(selector, slots).blob.length - PROGRAM_CAPACITY_BYTES;

/**
 * Lays the selector and the slots out as `docs/launcher.md` describes. Packs that their own area has no room
 * for go after the blobs. Too much for flash is a Fault.
 */
export function layOutSlots(selector: string, slots: Slot[]): Flashable {
  const whole = layOut(selector, slots);
  const excess = whole.blob.length - PROGRAM_CAPACITY_BYTES;
  if (excess <= 0) return whole;
  const shares = slots
    .slice(1)
    .map(
      ({ config, pack, programAt }) =>
        `${config.id} (${programAt(FLASH_ADDRESS).length + pack.length} bytes)`,
    );
  throw new Fault(
    `the games need ${excess} bytes more than flash has, in its areas of ` +
      `${PACK_CAPACITY_BYTES} and ${PROGRAM_CAPACITY_BYTES}; shrink one or leave it out: ${shares.join(', ')}`,
  );
}

/** The blob of one slot, from what `layOutSlots` made. */
export function blobOfSlot({ blob, pack }: Flashable, index: number): Uint8Array {
  const table = new DataView(pack.buffer, pack.byteOffset);
  const at = 4 * (SlotTable.Words + index * SlotField.Words + SlotField.Program);
  const offset = table.getUint32(at, true);
  return Buffer.from(blob).subarray(offset, offset + table.getUint32(at + 4, true));
}
