// Allocating from JerryScript's heap. The engine's own calls are patched to come here, so a block, an object or a box
// may be made on one side and freed on the other. Any allocation may collect garbage.
#pragma once
#include "engine/free-runs.h"
#include "engine/spare-blocks.h"

// The newest object, whose second word leads to the next.
extern void *ecma_gc_objects_cp;

// `jmem_heap_alloc_block`. It restarts the board if there is no room. No bytes give NULL.
void *allocateBlock(uint32_t bytes);
// The same, but it gives NULL if there is no room.
void *allocateBlockOrNull(uint32_t bytes);
// `jmem_heap_free_block`.
void releaseBlock(void *block, uint32_t bytes);
// `jmem_heap_realloc_block`. Shrinking neither moves the block nor collects.
void *resizeBlock(void *block, uint32_t oldBytes, uint32_t newBytes);

// `allocateBlock` without the call, for a size that is known when the C is compiled.
INLINE void *allocateInline(uint32_t bytes) {
  void *block = takeSpare(bytes);
  return __builtin_expect(block != NULL, 1) ? block : allocateBlock(bytes);
}

// An object or an environment with no properties. `firstWord` has its type, its flags and its count of references.
// All from byte 16 on is noise, and must be set before the next allocation.
INLINE void *newObject(uint32_t firstWord, void *prototype, uint32_t bytes) {
  void **object = allocateInline(bytes);
  object[0] = (void *)firstWord;
  object[1] = ecma_gc_objects_cp;
  object[2] = NULL;
  object[3] = prototype;
  jmem_heap_stats.objects += bytes;
  return ecma_gc_objects_cp = object;
}

// `ecma_alloc_property_pair`: 24 bytes of noise.
INLINE void *newPair(void) {
  void *pair = allocateInline(24);
  jmem_heap_stats.objects += 24;
  return pair;
}

// `ecma_alloc_number` and `ecma_dealloc_number`.
INLINE double *newNumberBox(void) { return allocateInline(sizeof(double)); }

INLINE void releaseNumberBox(double *box) {
  if (spares.mostBytes) addSpare(box, sizeof *box);
  else releaseBlock(box, sizeof *box);
}
