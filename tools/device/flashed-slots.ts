import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { Launcher, SlotField, SlotTable } from '../../runtime/core/kernel/layout.ts';
import type { Agent } from './agent.ts';

/** Where one game of an image with a launcher lies in flash. */
export interface FlashedSlot {
  packOffset: number;
  blobOffset: number;
}

const MAX_SLOTS = 256;

/** The slots of the board's launcher, or undefined if it has none. */
export async function readSlots(agent: Agent): Promise<FlashedSlot[] | undefined> {
  const head = await agent.read(FlashMap.Pack, 4 * SlotTable.Words);
  const [magic, version, count] = [SlotTable.Magic, SlotTable.Version, SlotTable.Count].map((word) =>
    head.readUInt32LE(4 * word),
  );
  if (magic !== Launcher.TableMagic || version !== Launcher.Version || count > MAX_SLOTS) return undefined;
  const table = await agent.read(FlashMap.Pack + head.length, 4 * count * SlotField.Words);
  return Array.from({ length: count }, (_, slot) => {
    const field = (word: SlotField): number => table.readInt32LE(4 * (slot * SlotField.Words + word));
    return {
      packOffset: FlashMap.Pack + field(SlotField.Pack),
      blobOffset: FlashMap.Program + field(SlotField.Program),
    };
  });
}
