import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { Launcher, SlotField, SlotTable } from '../../runtime/core/kernel/layout.ts';
import { PACK_CAPACITY_BYTES } from '../uf2/pack.ts';
import { Fault } from '../base/fault.ts';
import type { Flashable } from '../uf2/flash-image.ts';

/** One blob and its pack. */
export interface Slot extends Flashable {
  config: { id: string };
}

/** `Launcher.ProgramMagic`. */
const PROGRAM_START = '//LN\n';
const PROGRAM_CAPACITY_BYTES = FlashMap.Littlefs - FlashMap.Program;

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

/**
 * Lays the selector and the slots out as `docs/launcher.md` describes. Packs that their own area has no room
 * for go after the blobs. Too much for flash is a Fault.
 */
export function layOutSlots(selector: string, slots: Slot[]): Required<Flashable> {
  const table = new Uint32Array(SlotTable.Words + slots.length * SlotField.Words);
  table.set([Launcher.TableMagic, Launcher.Version, slots.length]);
  const entryOf = (index: number) => table.subarray(SlotTable.Words + index * SlotField.Words);

  let blob = PROGRAM_START + selector;
  slots.forEach((slot, index) => {
    // Kaluma's program ends at the first NUL.
    blob += '\0';
    entryOf(index).set([blob.length, slot.blob.length], SlotField.Program);
    blob += slot.blob;
  });

  const programEnd = FlashMap.Program + blob.length + 1;
  const own = {
    end: FlashMap.Pack + table.byteLength,
    parts: [new Uint8Array(table.buffer)] as Uint8Array[],
  };
  const more = {
    end: programEnd + (-programEnd & 3),
    parts: [new Uint8Array(-programEnd & 3)] as Uint8Array[],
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
  if (more.end > FlashMap.Littlefs) {
    const shares = slots
      .slice(1)
      .map((slot) => `${slot.config.id} (${slot.blob.length + slot.pack.length} bytes)`);
    throw new Fault(
      `the games need ${more.end - FlashMap.Littlefs} bytes more than flash has, in its areas of ` +
        `${PACK_CAPACITY_BYTES} and ${PROGRAM_CAPACITY_BYTES}; shrink one or leave it out: ${shares.join(', ')}`,
    );
  }
  return { blob, pack: Buffer.concat(own.parts), morePacks: Buffer.concat(more.parts) };
}
