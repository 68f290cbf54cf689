#include "engine/spare-blocks.h"
#include "base/arena.h"
#include "engine/collector-phases.h"

// Blocks are first sorted into stretches of the heap of this size, so that the search for each one's place is short.
enum { STRETCH_BYTES = 1024, STRETCHES = HEAP_BYTES / STRETCH_BYTES };

struct Spares spares;

void jmem_heap_get_stats(HeapStats *stats);

uint32_t spareBytes(void) {
  uint32_t total = 0;
  for (uint32_t bytes = MOST_SPARE_BYTES; bytes; bytes -= BLOCK_UNIT_BYTES) {
    for (void **block = *sparesOf(bytes); block; block = *block) total += bytes;
  }
  return total;
}

void mergeSpares(void) {
  Run **stretches = (Run **)heapScratch;
  clearWords(stretches, STRETCHES);
  for (uint32_t bytes = MOST_SPARE_BYTES; bytes; bytes -= BLOCK_UNIT_BYTES) {
    for (Run *block; (block = takeSpare(bytes));) {
      // Blocks that were made one after another mostly die together, and are then neighbours in their list too.
      uint8_t *start = (uint8_t *)block, *end = start + bytes, *next;
      for (; (next = *sparesOf(bytes)) == end || next + bytes == start; takeSpare(bytes)) {
        if (next == end) end += bytes;
        else start = next;
      }
      Run **stretch = stretches + offsetInHeap(start) / STRETCH_BYTES;
      *(block = (Run *)start) = (Run){*stretch, end - start};
      *stretch = block;
    }
  }
  // It starts below the stretch, so no block of the stretch can swallow it.
  Run *below = &jmem_heap_first;
  for (uint32_t index = 0; index < STRETCHES; index++) {
    Run *block = stretches[index];
    if (!block) continue;
    while (offsetInHeap(below->next) < index * STRETCH_BYTES) below = below->next;
    for (Run *next; block; block = next) {
      Run *previous = below;
      while (previous->next < block) previous = previous->next;
      next = block->next;
      jmem_heap_stats.allocated -= block->bytes;
      jmem_heap_insert_block(block, previous, block->bytes);
    }
  }
}

void readHeapStats(HeapStats *stats) {
  mergeSpares();
  jmem_heap_get_stats(stats);
}
