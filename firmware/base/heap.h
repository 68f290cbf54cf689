// The blocks of the arena's heap. The runtime allocates and frees them; the kernel only shares free ones with the engine.
#pragma once
#include "base/arena.h"

typedef struct {
  uint32_t bytes;
  int32_t owner;
} Head;

_Static_assert(offsetof(Head, bytes) == Block_Bytes * 4 && offsetof(Head, owner) == Block_Owner * 4 &&
                   sizeof(Head) == Block_Words * 4,
               "Head must match Block");

// The size of the block at `head`, or 0 if it is damaged or the heap ends there.
INLINE uint32_t blockBytes(const Head *head, const Head *end) {
  if (head == end) return 0;
  uint32_t bytes = head->bytes;
  return bytes & 7 || bytes > (uintptr_t)end - (uintptr_t)head ? 0 : bytes;
}

INLINE Head *blockAfter(Head *head, uint32_t bytes) { return (Head *)((uint8_t *)head + bytes); }

// Visits each block up to the first damaged one, with its checked size in `size`.
#define EACH_BLOCK(arena, head, size)                                                  \
  for (Head *head = arenaAt(arena, HEAP_START), *end = arenaAt(arena, (arena)->bytes); \
       (size = blockBytes(head, end)); head = blockAfter(head, size))

typedef struct {
  uint32_t freeBytes, lentBytes;
  // The offset from which all is free.
  uint32_t end;
} HeapUse;

HeapUse heapUse(const Arena *arena);
void resetHeap(const Arena *arena);
void joinFreeBlocks(const Arena *arena);
