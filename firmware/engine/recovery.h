// What happens when Kaluma runs out of heap, or the core faults.
#pragma once
#include "workspace.h"

// Restarts the chip through the watchdog, which keeps the scratch registers.
_Noreturn void restart(void);
// Tells a newly attached runtime, in Out0 and Out1, of a fault that restarted the chip.
void reportFault(const Arena *arena);
