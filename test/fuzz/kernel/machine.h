// The chip as far as the kernel needs it, with all memory that is not the kernel's poisoned.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include "workspace.h"

#define REQUIRE(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: broken: %s\n", __FILE__, __LINE__, #condition), abort()))

void startMachine(void);
// Erases what the last input left, and gives the kernel a new arena. Says whether it took it.
bool attachArena(uint32_t bytes, int width, int height, bool rgb444);
// Each leaves out what does not fit. Only the heap can be written, since the header is the runtime's.
void writeArena(uint32_t offset, const uint8_t *bytes, uint32_t count);
void writeFlash(uint32_t offset, const uint8_t *bytes, uint32_t count);
// Takes `Script_Arguments` arguments.
int callKernel(int op, const int32_t *args);
// Does the sound interrupt's work for a block.
void playBlock(void);
