// Small free blocks, in a list for each size, so that taking one and giving one back need no search. The heap's figures
// count them as allocated until they are merged into its free runs.
#pragma once
#include "base/numbers.h"

enum { BLOCK_UNIT_BYTES = 8, SPARE_SIZES = 8, MOST_SPARE_BYTES = SPARE_SIZES * BLOCK_UNIT_BYTES };

extern struct Spares {
  // A block's first word leads to the next.
  void *first[SPARE_SIZES];
  // The largest block that freeing keeps as a spare. With 0 the lists stay empty, and no allocation is quick.
  uint32_t mostBytes;
} spares;

INLINE void **sparesOf(uint32_t bytes) { return spares.first + (bytes - 1) / BLOCK_UNIT_BYTES; }

// Gives NULL if there is none. Any size may be asked for.
INLINE void *takeSpare(uint32_t bytes) {
  if (bytes - 1 >= MOST_SPARE_BYTES) return NULL;
  void **list = sparesOf(bytes), **block = *list;
  if (block) *list = *block;
  return block;
}

INLINE void addSpare(void *block, uint32_t bytes) {
  void **list = sparesOf(bytes);
  *(void **)block = *list;
  *list = block;
}

// The size of all the spare blocks together.
uint32_t spareBytes(void);
// Makes free runs of them all.
void mergeSpares(void);
