// Stands in for firmware/base/core.h.
#pragma once
#include "base/numbers.h"

// Registers are plain memory. AddressSanitizer keeps the addresses from 2 GB up for itself.
#define REGISTER(address) (*(volatile uint32_t *)(uintptr_t)((address) & 0x7fffffff))

INLINE void barrier(void) {}
INLINE void synchronize(void) {}
// In machine.c: runs the display's interrupt.
void waitForEvent(void);
