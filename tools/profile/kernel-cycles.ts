import type { Chip } from '../../host-sim/emulator/chip.ts';
import { kernelStateAt } from '../../host-sim/emulator/kernel-state.ts';
import type { Profile } from '../../host-sim/emulator/profile.ts';

/** The cycles of a profile in which the kernel was working. */
export function kernelCycles(chip: Chip, profile: Profile): number {
  let cycles = 0;
  for (const [pc, count] of profile.cyclesByPc) if (kernelStateAt(chip, pc) === 'busy') cycles += count;
  return cycles;
}
