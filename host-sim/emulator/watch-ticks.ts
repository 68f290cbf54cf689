// Tells where a game's ticks start and end by what the core reads. It costs the emulated board nothing.
import type { Chip } from './chip.ts';
import { PC, SP } from './core.ts';
import { kernelStateAt } from './kernel-state.ts';
import { SRAM_BASE, SRAM_BYTES } from './memory-map.ts';

/** Kaluma's event loop reads the timer with less than this on the stack, and whatever it has called with more. */
const EVENT_LOOP_STACK_BYTES = 128;

/** What to call as a game runs. */
export interface TickListener {
  /** The kernel is about to read the pad. */
  onStart(): void;
  /** The frame has been handed to the kernel, and Kaluma's event loop goes on. */
  onEnd?(): void;
}

/** Follows the ticks of the game on `chip`, until the function that it returns is called. */
export function watchTicks(chip: Chip, listener: TickListener): () => void {
  const { sio, stock } = chip;
  const { registers } = chip.core;
  const { onGpioRead } = sio;
  const { onTimerRead } = stock;
  let isTicking = false;
  sio.onGpioRead = () => {
    onGpioRead();
    if (!kernelStateAt(chip, registers[PC] >>> 0)) return;
    isTicking = true;
    listener.onStart();
  };
  stock.onTimerRead = () => {
    onTimerRead();
    if (!isTicking || SRAM_BASE + SRAM_BYTES - registers[SP] >= EVENT_LOOP_STACK_BYTES) return;
    isTicking = false;
    listener.onEnd?.();
  };
  return () => {
    sio.onGpioRead = onGpioRead;
    stock.onTimerRead = onTimerRead;
  };
}
