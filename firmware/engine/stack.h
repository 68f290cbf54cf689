// The guard of the stack, which grows down toward the C heap and may use whatever that heap has not taken.
#pragma once

// What is kept free between the C heap and any frame that passes a guard. It is for all that no guard covers: the
// kernel's deepest call, or littlefs, or making an error while the collector marks, with every interrupt on top.
// test/engine/stack.test.ts measures how much of it is used.
#define STACK_MARGIN_BYTES 4096

#ifndef __ASSEMBLER__
#include "engine/kaluma.h"

// Bytes that the caller may still put on the stack. It is negative inside the margin.
int stackRoom(void);
#endif
