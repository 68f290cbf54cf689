import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { Launcher, SlotField, SlotTable } from '../../runtime/core/kernel/layout.ts';
import type { KernelHardware } from './hardware.ts';

/** Undefined if the image has one game, or if its program has since been replaced. */
function chosenSlot({ flash, chosenSlot: choice = 0 }: KernelHardware): Int32Array | undefined {
  const wordsAt = (offset: number) => new Int32Array(flash.buffer, flash.byteOffset + offset);
  const table = wordsAt(FlashMap.Pack);
  if (table[SlotTable.Magic] !== Launcher.TableMagic || table[SlotTable.Version] !== Launcher.Version) return;
  if (wordsAt(FlashMap.Program)[0] !== Launcher.ProgramMagic) return;
  return table.subarray(SlotTable.Words + (choice < table[SlotTable.Count] ? choice : 0) * SlotField.Words);
}

/** Flash as the chosen game sees it: its own pack lies where a lone game's would. */
export function flashOfChosenGame(hardware: KernelHardware): Uint8Array {
  const { flash } = hardware;
  const slot = chosenSlot(hardware);
  if (!slot) return flash;
  const seen = Uint8Array.from(flash);
  const pack = slot[SlotField.Pack];
  seen.set(flash.subarray(FlashMap.Pack + pack, FlashMap.PackEnd + pack), FlashMap.Pack);
  return seen;
}

/** With a slot's index, restarts into that slot. With -1, runs the chosen slot's blob. */
export function launch(hardware: KernelHardware, choice: number): void {
  if (choice >= 0) return hardware.restart?.(choice);
  const slot = chosenSlot(hardware);
  if (!slot) return;
  const start = FlashMap.Program + slot[SlotField.Program];
  hardware.runScript?.(hardware.flash.subarray(start, start + slot[SlotField.ProgramBytes]));
}
