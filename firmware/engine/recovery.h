// What happens when Kaluma runs out of heap, or the core faults.
#pragma once
#include "workspace.h"

// Restarts the chip through the watchdog, which keeps the scratch registers.
_Noreturn void restart(void);
// Notes the size of the allocation that the engine is about to give up on, or with 0 that there is none.
void noteRefusal(uint32_t bytes);
// Tells a newly attached runtime, by a `FaultField` record at Out0, of a fault that restarted the chip.
void reportFault(const Arena *arena);
