// What only the chip's own core can do. It is included as <core.h>, so that the fuzzer can put its own first.
#pragma once
#include "base/numbers.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))

// Keeps the compiler from moving memory accesses across it. The core does not reorder them.
INLINE void barrier(void) { __asm__ volatile("" ::: "memory"); }
// Makes a change to the interrupt controller take effect before the next instruction.
INLINE void synchronize(void) { __asm__ volatile("dsb\nisb" ::: "memory"); }
// Returns at once if an interrupt has run since the last call, so a test before it cannot go stale.
INLINE void waitForEvent(void) { __asm__ volatile("wfe" ::: "memory"); }
