#include "base/heap.h"

void resetHeap(const Arena *arena) {
  *(Head *)arenaAt(arena, HEAP_START) = (Head){arena->bytes - HEAP_START, 0};
}

HeapUse heapUse(const Arena *arena) {
  HeapUse use = {0, 0, arena->bytes};
  uint32_t size;
  EACH_BLOCK (arena, head, size) {
    if (head->owner == Block_Lent) use.lentBytes += size;
    if (head->owner) continue;
    use.freeBytes += size;
    if (blockAfter(head, size) == end) use.end = arena->bytes - size;
  }
  return use;
}

void joinFreeBlocks(const Arena *arena) {
  Head *freeRun = NULL;
  uint32_t size;
  EACH_BLOCK (arena, head, size) {
    if (head->owner) freeRun = NULL;
    else if (freeRun) freeRun->bytes += size;
    else freeRun = head;
  }
}
