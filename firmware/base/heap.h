// The arena's heap, and the order of a scene's items.
#pragma once
#include "base/arena.h"

typedef struct {
  uint32_t offset, bytes;
} Space;

void resetHeap(const Arena *arena);
// The content of the first of the largest free blocks: room for a result that is read at once.
Space scratchSpace(const Arena *arena);

int allocate(const Arena *arena, int bytes, int owner, int kind, int z);
void freeBlock(const Arena *arena, int block, int scene);
void order(const Arena *arena, int item, int scene, int z);
