// JerryScript's heap, from which the arena takes its room. The engine allocates the first free run that fits, so its
// objects gather at the bottom.
#pragma once
#include "engine/kaluma.h"

// A free run, which starts with these words. They are listed by rising address.
typedef struct Run {
  struct Run *next;
  uint32_t bytes;
} Run;

typedef struct {
  uint32_t size, allocated, peak, waste, peakWaste, code, peakCode, strings, peakStrings, objects, peakObjects,
      properties;
} HeapStats;

extern Run jmem_heap_first;
extern HeapStats jmem_heap_stats;

#define EACH_RUN(run) for (Run *run = jmem_heap_first.next; run != (Run *)UINT32_MAX; run = run->next)

INLINE uint8_t *heapEnd(void) { return (uint8_t *)(&jmem_heap_first + 1) + jmem_heap_stats.size; }

// Garbage is not counted as free until it has been collected.
INLINE uint32_t freeHeapBytes(void) { return jmem_heap_stats.size - jmem_heap_stats.allocated; }

// Runs the collector, and returns to the list of free runs what the engine keeps for its smallest objects.
void collectGarbage(void);
// The end of the highest free run of at least that size, or NULL.
uint8_t *highestRunEnd(uint32_t bytes);
// The end of the free run that an address lies in, or else that address.
uint8_t *freeUpTo(uint8_t *address);
// The bytes must be free. Addresses and sizes are multiples of 8.
void takeFromHeap(uint8_t *start, uint32_t bytes);
void giveToHeap(uint8_t *start, uint32_t bytes);
