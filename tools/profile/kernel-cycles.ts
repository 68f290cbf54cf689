import type { Chip } from '../../host-sim/emulator/chip.ts';
import { FLASH_BASE } from '../../host-sim/emulator/memory-map.ts';
import type { Profile } from '../../host-sim/emulator/profile.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';

/** Kaluma's few functions in RAM lie below this, and the kernel's workspace above. */
const WORKSPACE_RAM = 0x2001_0000;
const WFE = 0xbf20;

/** What the core is doing for the kernel at an address: working, waiting for the wire, or nothing. */
export function kernelStateAt(chip: Chip, pc: number): 'busy' | 'waiting' | undefined {
  if (pc >= WORKSPACE_RAM) return 'busy';
  const offset = pc - FLASH_BASE;
  if (offset < FlashMap.Kernel || offset >= FlashMap.Pack) return undefined;
  return (chip.flash[offset - 2] | (chip.flash[offset - 1] << 8)) === WFE ? 'waiting' : 'busy';
}

/** The cycles of a profile in which the kernel was working. */
export function kernelCycles(chip: Chip, profile: Profile): number {
  let cycles = 0;
  for (const [pc, count] of profile.cyclesByPc) if (kernelStateAt(chip, pc) === 'busy') cycles += count;
  return cycles;
}
