// Reading a script, as `script.ts` describes and writes it.
#pragma once
#include <string.h>
#include "layout.h"
#include "base/numbers.h"

typedef struct {
  const uint8_t *at, *end;
} Input;

typedef struct {
  uint32_t arenaBytes;
  int width, height;
  bool rgb444;
} Setup;

typedef struct {
  int kind;
  // The op, the place to write, or the blocks to play.
  uint32_t number;
  // The arguments, or the bytes to write.
  Input data;
} Step;

// Little-endian, with zeros past the input's end.
static inline uint32_t take(Input *input, int bytes) {
  uint32_t value = 0;
  for (int i = 0; i < bytes && input->at != input->end; i++) value |= (uint32_t)*input->at++ << 8 * i;
  return value;
}

static inline Setup takeSetup(Input *input) {
  Setup setup;
  setup.arenaBytes = take(input, 2) % Script_ArenaLimit & ~7u;
  setup.width = take(input, 2);
  setup.height = take(input, 2);
  setup.rgb444 = take(input, 1) & 1;
  return setup;
}

static inline Step takeStep(Input *input) {
  int kind = take(input, 1) % Step_Count;
  bool writes = kind == Step_WriteArena || kind == Step_WriteFlash;
  uint32_t number = take(input, writes ? 2 : 1);
  int count = writes ? take(input, 2) : kind == Step_Play ? 0 : Script_Arguments * 4, left = input->end - input->at;
  Step step = {kind, number, {input->at, input->at + lesser(count, left)}};
  input->at = step.data.end;
  return step;
}
