// The arena, and the checks that turn its offsets and addresses into pointers. Nothing read from it is
// trusted: read a field once, check the copy, and use only the copy.
#pragma once
#include "layout.h"
#include "base/numbers.h"

#define HEAP_START (Header_Words * 4)

typedef struct {
  int32_t *header;
  uint32_t bytes;
  // How far from the start of its area of flash this game's pack lies.
  uint32_t packShift;
} Arena;

INLINE void *arenaAt(const Arena *arena, uint32_t offset) { return (uint8_t *)arena->header + offset; }

// Whether a run of bytes lies wholly in the heap.
INLINE bool inHeap(const Arena *arena, uint32_t offset, uint32_t bytes) {
  return offset >= HEAP_START && offset <= arena->bytes && bytes <= arena->bytes - offset;
}

// `words` must be below 2^30.
INLINE bool isRecord(const Arena *arena, uint32_t offset, uint32_t words) {
  return !(offset & 3) && inHeap(arena, offset, words * 4);
}

// Each gives NULL unless all that is asked for lies in the heap or, for an address, in flash.
uint8_t *spanAt(const Arena *arena, uint32_t offset, uint32_t bytes);
int32_t *recordAt(const Arena *arena, uint32_t offset, uint32_t words);
const uint8_t *bytesAt(const Arena *arena, uint32_t address, uint32_t bytes);

// A walk over a scene's items, bottom first. A list that loops ends where no sound one could go on.
typedef struct {
  uint32_t offset, next, allowance;
} Walk;

INLINE Walk walkScene(const Arena *arena, const int32_t *scene) {
  return (Walk){0, scene[SceneField_First], arena->bytes / 32};
}

INLINE int32_t *nextItem(const Arena *arena, Walk *walk) {
  uint32_t offset = walk->next;
  if (!walk->allowance || offset & 3 || offset < HEAP_START) return NULL;
  if (offset > arena->bytes - ItemField_Words * 4) return NULL;
  int32_t *item = arenaAt(arena, offset);
  *walk = (Walk){offset, item[ItemField_Next], walk->allowance - 1};
  return item;
}

// Whether the item that a walk has reached has room for a record of its kind.
INLINE bool itemHolds(const Arena *arena, const Walk *walk, uint32_t words) {
  return walk->offset + words * 4 <= arena->bytes;
}

// The runs may overlap.
void copyBytes(void *to, const void *from, uint32_t bytes);
void clearWords(void *to, uint32_t words);
