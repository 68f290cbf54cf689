#include "engine/free-runs.h"

void jmem_heap_stat_alloc(uint32_t bytes);

INLINE uint8_t *endOf(Run *run) { return (uint8_t *)run + run->bytes; }

uint8_t *highestRunEnd(uint32_t bytes) {
  uint8_t *end = NULL;
  EACH_RUN(run) {
    if (run->bytes >= bytes) end = endOf(run);
  }
  return end;
}

uint8_t *freeUpTo(uint8_t *address) {
  EACH_RUN(run) {
    if ((uint8_t *)run <= address && address < endOf(run)) return endOf(run);
  }
  return address;
}

void takeFromHeap(uint8_t *start, uint32_t bytes) {
  Run *previous = &jmem_heap_first;
  while (endOf(previous->next) <= start) previous = previous->next;
  Run *run = previous->next, *next = run->next, *above = (Run *)(start + bytes);
  if ((uint8_t *)above < endOf(run)) {
    *above = (Run){next, endOf(run) - (uint8_t *)above};
    next = above;
  }
  if ((uint8_t *)run < start) *run = (Run){next, start - (uint8_t *)run};
  else previous->next = next;
  jmem_heap_list_skip_p = &jmem_heap_first;
  jmem_heap_stat_alloc(bytes);
}

void giveToHeap(uint8_t *start, uint32_t bytes) {
  if (!bytes) return;
  jmem_heap_insert_block(start, jmem_heap_find_prev(start), bytes);
  jmem_heap_stats.allocated -= bytes;
}
