// Running a blob from flash, as the bytecode that firmware/program-format.ts describes.
#pragma once
#include "engine/kaluma.h"

// Runs what lies at `text` as Kaluma runs its program: bytecode where it lies, or else a script.
Value runProgram(const char *text, uint32_t bytes);
