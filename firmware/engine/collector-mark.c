// Finds the objects that are alive. The roots are those with a count of references, and those that the stack points at.
#include "base/arena.h"
#include "engine/collector-phases.h"
#include "engine/collector.h"

// The id that the built-in closures of promises and proxies share.
#define BUILT_IN_HANDLER 95
#define WAITING ((Object **)heapScratch)

extern Object *ecma_gc_objects_cp;
void traceObject(Object *object);
void ecma_gc_mark(Object *object);
void markInternalProperty(Object *owner, const Value *slot);

// collector-trace.S uses these too.
struct {
  // The end of the objects that have been reached and are yet to be traced.
  Object **waitingEnd;
  // An object that found no room there waits with a count of one.
  uint32_t hasOverflowed;
} marking;

INLINE void clearCount(Object *object) { object->kindAndCount &= ONE_REFERENCE - 1; }

void reachObject(Object *object) {
  if (object->kindAndCount < UNREACHED) return;
  clearCount(object);
  if (marking.waitingEnd != WAITING + SCRATCH_WORDS) {
    *marking.waitingEnd++ = object;
  } else {
    object->kindAndCount += ONE_REFERENCE;
    marking.hasOverflowed = true;
  }
}

// For a pair that has an accessor, an index or one of the engine's own properties.
void traceSlots(Object *owner, const Pair *pair) {
  for (int slot = 0; slot < 2; slot++) {
    uint32_t type = pair->types[slot];
    if (type >= PROPERTY_INTERNAL) {
      markInternalProperty(owner, pair->values + slot);
    } else if (type & PROPERTY_IS_DATA) {
      Value value = pair->values[slot];
      if ((value & VALUE_TYPE_MASK) == VALUE_OBJECT) reachObject((Object *)(value - VALUE_OBJECT));
    } else if (type != PROPERTY_DELETED) {
      Object **accessors = (Object **)pair->values[slot];
      if (accessors[0]) reachObject(accessors[0]);
      if (accessors[1]) reachObject(accessors[1]);
    }
  }
}

// Says whether the prototype and the properties remain to be traced.
bool traceRareKind(Object *object) {
  uint32_t kind = object->kindAndCount & KIND_MASK;
  if (kind == KIND_NATIVE || (kind == KIND_BUILT_IN + KIND_NATIVE && object->builtInId != BUILT_IN_HANDLER)) return true;
  ecma_gc_mark(object);
  return false;
}

// Takes the roots out of the list of objects, gives them as a list, and calls the others unreached.
OUT_OF_LINE Object *separateRoots(const uint32_t *word) {
  // No object is so small that two share a bit. The bits are only ever looked up for real objects, so a word that
  // is no pointer does no harm.
  uint8_t *bits = (uint8_t *)heapScratch;
  clearWords(bits, SCRATCH_WORDS);
  for (; word < scannedStackEnd; word++) {
    uint32_t bit = offsetInHeap((void *)*word) / OBJECT_BYTES;
    if (bit < SCRATCH_WORDS * 32) bits[bit / 8] |= 1 << bit % 8;
  }
  Object *roots = NULL;
  // The head of the list stands in for an object's link.
  Object *last = (Object *)(&ecma_gc_objects_cp - 1);
  for (Object *object; (object = last->next);) {
    uint32_t first = object->kindAndCount, bit = offsetInHeap(object) / OBJECT_BYTES;
    if (first < ONE_REFERENCE && (!bits[bit / 8] || !(bits[bit / 8] >> bit % 8 & 1))) {
      object->kindAndCount = first - ONE_REFERENCE;
      last = object;
    } else {
      last->next = object->next;
      object->next = roots;
      roots = object;
    }
  }
  return roots;
}

void markObjects(const uint32_t *stackPointer) {
  Object *roots = separateRoots(stackPointer), **rootsEnd = &roots;
  marking.hasOverflowed = false;
  for (; *rootsEnd; rootsEnd = &(*rootsEnd)->next) traceObject(*rootsEnd);
  while (marking.hasOverflowed) {
    marking.hasOverflowed = false;
    for (Object *object = ecma_gc_objects_cp; object; object = object->next) {
      if (object->kindAndCount / ONE_REFERENCE != 1) continue;
      clearCount(object);
      traceObject(object);
    }
  }
  *rootsEnd = ecma_gc_objects_cp;
  ecma_gc_objects_cp = roots;
}
