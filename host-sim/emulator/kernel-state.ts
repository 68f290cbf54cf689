import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import type { Chip } from './chip.ts';
import { FLASH_BASE } from './memory-map.ts';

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
