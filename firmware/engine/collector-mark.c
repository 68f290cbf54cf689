// Finds the objects that are alive. The roots are those with a count of references, and those that the stack points at.
#include "base/arena.h"
#include "engine/collector-phases.h"
#include "engine/collector.h"

// An array's elements are traced by a call each, since a long one would fill the list of waiting objects. This bounds
// the stack that those calls take.
#define MOST_NESTED_ARRAYS 3
// The id that the built-in closures of promises and proxies share.
#define BUILT_IN_HANDLER 95
// No object is smaller, so no two share a bit of `heapScratch`.
#define BYTES_PER_BIT 16

#define WAITING ((Object **)heapScratch)

extern Object *ecma_gc_objects_cp;
void ecma_gc_mark(Object *object);
void markInternalProperty(Object *owner, const Value *slot);

static struct {
  // The end of the objects that have been reached and are yet to be traced.
  Object **waitingEnd;
  // One that found no room there waits with a count of one.
  bool hasOverflowed;
} marking;

INLINE bool isUnreachedObject(const Object *object) { return (object->kindAndCount + ONE_REFERENCE) >> 16; }
INLINE void clearCount(Object *object) { object->kindAndCount &= ONE_REFERENCE - 1; }

void reachObject(Object *object) {
  if (!isUnreachedObject(object)) return;
  clearCount(object);
  if (marking.waitingEnd != WAITING + SCRATCH_WORDS) {
    *marking.waitingEnd++ = object;
  } else {
    object->kindAndCount += ONE_REFERENCE;
    marking.hasOverflowed = true;
  }
}

INLINE void reachValue(Value value) {
  if (!((value -= VALUE_OBJECT) << 29)) reachObject((Object *)value);
}

OUT_OF_LINE void traceSlots(Object *owner, const Pair *pair) {
  for (int slot = 0; slot < 2; slot++) {
    uint32_t type = pair->types[slot];
    if (type >= PROPERTY_INTERNAL) {
      markInternalProperty(owner, pair->values + slot);
    } else if (type & PROPERTY_IS_DATA) {
      reachValue(pair->values[slot]);
    } else if (type != PROPERTY_DELETED) {
      Object **accessors = (Object **)pair->values[slot];
      if (accessors[0]) reachObject(accessors[0]);
      if (accessors[1]) reachObject(accessors[1]);
    }
  }
}

static void trace(Object *object, int nesting);

// Traces what only this kind of object has. It says whether the prototype and the properties remain to be done.
OUT_OF_LINE bool traceKind(Object *object, int nesting) {
  uint32_t kind = object->kindAndCount & KIND_MASK;
  if (kind == KIND_FUNCTION && object->code) {
    reachObject((Object *)(object->taggedScope & ~VALUE_TYPE_MASK));
    if (isArrow(object)) {
      reachValue(object->self);
      reachValue(object->newTarget);
    }
    return true;
  }
  if (kind == KIND_ARRAY && isFastArray(object)) {
    if (object->prototype) reachObject(object->prototype);
    const Value *element = object->elements;
    if (!element) return false;
    for (const Value *end = element + object->length; element != end; element++) {
      Object *child = (Object *)(*element - VALUE_OBJECT);
      if ((uintptr_t)child << 29 || !isUnreachedObject(child)) continue;
      if (nesting == MOST_NESTED_ARRAYS) {
        reachObject(child);
      } else {
        clearCount(child);
        trace(child, nesting + 1);
      }
    }
    return false;
  }
  if (kind == KIND_NATIVE || (kind == KIND_BUILT_IN + KIND_NATIVE && object->builtInId != BUILT_IN_HANDLER)) return true;
  ecma_gc_mark(object);
  return false;
}

// Reaches all that an object leads to.
static void trace(Object *object, int nesting) {
  enum { BOTH = 0x101, NAME_IS_OTHER = 0x80 };
  for (Object **waitingStart = marking.waitingEnd;; object = *--marking.waitingEnd) {
    uint32_t kind = object->kindAndCount & KIND_MASK;
    if (kind == KIND_PLAIN || kind == KIND_SCOPE || traceKind(object, nesting)) {
      if (object->prototype && isUnreachedObject(object->prototype)) reachObject(object->prototype);
      for (const Pair *pair = object->pairs; pair; pair = pair->next) {
        // The second slot is filled first, so an odd count of properties leaves a first one deleted.
        uint32_t types = pair->bothTypes & BOTH * (NAME_IS_OTHER | PROPERTY_IS_DATA);
        if (types == BOTH * PROPERTY_IS_DATA) {
          reachValue(pair->values[0]);
        } else if (types >> 8 != PROPERTY_IS_DATA || pair->types[0] != PROPERTY_DELETED) {
          traceSlots(object, pair);
          continue;
        }
        reachValue(pair->values[1]);
      }
    }
    if (marking.waitingEnd == waitingStart) return;
  }
}

// Takes the roots out of the list of objects, gives them as a list, and calls the others unreached.
OUT_OF_LINE Object *separateRoots(const uint32_t *word) {
  // The bits are only ever looked up for real objects, so a word that is no pointer does no harm.
  uint8_t *bits = (uint8_t *)heapScratch;
  clearWords(bits, SCRATCH_WORDS);
  for (; word < scannedStackEnd; word++) {
    uint32_t bit = offsetInHeap((void *)*word) / BYTES_PER_BIT;
    if (bit < SCRATCH_WORDS * 32) bits[bit / 8] |= 1 << bit % 8;
  }
  Object *roots = NULL, **link = &ecma_gc_objects_cp;
  for (Object *object; (object = *link);) {
    uint32_t first = object->kindAndCount, bit = offsetInHeap(object) / BYTES_PER_BIT, nearby = bits[bit / 8];
    if (__builtin_expect(first / ONE_REFERENCE | nearby, 0) && (first >= ONE_REFERENCE || nearby >> bit % 8 & 1)) {
      *link = object->next;
      object->next = roots;
      roots = object;
    } else {
      object->kindAndCount = first - ONE_REFERENCE;
      link = &object->next;
    }
  }
  return roots;
}

void markObjects(const uint32_t *stackPointer) {
  Object *roots = separateRoots(stackPointer), **rootsEnd = &roots;
  marking.waitingEnd = WAITING;
  marking.hasOverflowed = false;
  for (; *rootsEnd; rootsEnd = &(*rootsEnd)->next) trace(*rootsEnd, 0);
  while (marking.hasOverflowed) {
    marking.hasOverflowed = false;
    for (Object *object = ecma_gc_objects_cp; object; object = object->next) {
      if (object->kindAndCount / ONE_REFERENCE != 1) continue;
      clearCount(object);
      trace(object, 0);
    }
  }
  *rootsEnd = ecma_gc_objects_cp;
  ecma_gc_objects_cp = roots;
}
