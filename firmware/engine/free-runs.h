// JerryScript's heap, from which the arena takes its room. The engine allocates the first free run that fits, so its
// objects gather at the bottom.
#pragma once
#include "engine/kaluma.h"

// A free run, which starts with these words. They are listed by rising address.
typedef struct Run {
  struct Run *next;
  uint32_t bytes;
} Run;

// `objects` and `properties` mean something only as a sum, since our own code counts both in the first.
typedef struct {
  uint32_t size, allocated, peak, waste, peakWaste, code, peakCode, strings, peakStrings, objects, peakObjects,
      properties;
} HeapStats;

extern Run jmem_heap_first;
extern HeapStats jmem_heap_stats;
// Where the search for a freed block's place in the list starts.
extern Run *jmem_heap_list_skip_p;
Run *jmem_heap_find_prev(const void *block);
void jmem_heap_insert_block(void *block, Run *previous, uint32_t bytes);

// The heap's size, with the head of its list of runs.
#define HEAP_BYTES (180 * 1024)
#define NO_RUN ((Run *)UINT32_MAX)
#define EACH_RUN(run) for (Run *run = jmem_heap_first.next; run != NO_RUN; run = run->next)

INLINE uint32_t offsetInHeap(const void *address) { return (uintptr_t)address - (uintptr_t)&jmem_heap_first; }

INLINE uint8_t *heapEnd(void) { return (uint8_t *)(&jmem_heap_first + 1) + jmem_heap_stats.size; }

// Garbage and spare blocks are not counted as free until `collectGarbage` has run.
INLINE uint32_t freeHeapBytes(void) { return jmem_heap_stats.size - jmem_heap_stats.allocated; }

// The end of the highest free run of at least that size, or NULL.
uint8_t *highestRunEnd(uint32_t bytes);
// The end of the free run that an address lies in, or else that address.
uint8_t *freeUpTo(uint8_t *address);
// The bytes must be free. Addresses and sizes are multiples of 8.
void takeFromHeap(uint8_t *start, uint32_t bytes);
void giveToHeap(uint8_t *start, uint32_t bytes);
