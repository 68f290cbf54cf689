// What the rest of the firmware needs of the helpers of compiled code.
#pragma once
#include "engine/kaluma.h"

// For an engine that has just started.
void resetCompiled(void);
// The blob's line in each running function, compiled or not, from the innermost. It gives how many it wrote.
uint32_t runningLines(int32_t *lines, uint32_t most);
