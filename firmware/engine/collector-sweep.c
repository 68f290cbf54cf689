// Frees the objects that marking did not reach.
#include "engine/collector-phases.h"

enum { OBJECT_BYTES = 16, ARRAY_BYTES = 24, FUNCTION_BYTES = 24, NATIVE_BYTES = 28, ARROW_BYTES = 32 };
// An array has room for a multiple of this many elements.
#define ELEMENTS_STEP 8

extern Object *ecma_gc_objects_cp;
void ecma_gc_run(void);
void ecma_gc_free_properties(Object *object);
void ecma_free_value(Value value);
void derefBytecode(const uint16_t *code);
void releaseBlock(void *block, uint32_t bytes);

OUT_OF_LINE void freeIndirect(Value value) {
  uint32_t type = value & VALUE_TYPE_MASK;
  if (type == VALUE_DOUBLE) addSpare((void *)(value - VALUE_DOUBLE), sizeof(double));
  else if (type != VALUE_OBJECT && type != VALUE_DIRECT_STRING) ecma_free_value(value);
}

// A property or an element has no count on an object, but owns anything else.
INLINE void freeHeld(Value value) {
  if (value << 29) freeIndirect(value);
}

// Gives the bytes that are still to be taken off the heap's figure for objects.
INLINE uint32_t freePairs(Object *object) {
  enum { BOTH = 0x101, COMMON = PROPERTY_NAME_IS_ID | PROPERTY_IS_DATA, NAME_AND_DATA = 0xe0 };
  uint32_t bytes = 0;
  for (Pair *pair = object->pairs, *next; pair; pair = next, bytes += sizeof(Pair)) {
    uint32_t types = pair->bothTypes & BOTH * NAME_AND_DATA;
    if (types == BOTH * COMMON) {
      freeHeld(pair->values[0]);
    } else if (types >> 8 != COMMON || pair->types[0] != PROPERTY_DELETED) {
      object->pairs = pair;
      ecma_gc_free_properties(object);
      break;
    }
    freeHeld(pair->values[1]);
    next = pair->next;
    addSpare(pair, sizeof(Pair));
  }
  return bytes;
}

// Frees what only this kind of object has, and gives the object's size; or 0 if the kind is left to the engine.
OUT_OF_LINE uint32_t freeKind(Object *object) {
  uint32_t kind = object->kindAndCount & KIND_MASK;
  if (kind == KIND_ARRAY && isFastArray(object)) {
    Value *elements = object->elements;
    if (!elements) return ARRAY_BYTES;
    for (uint32_t index = object->length; index;) freeHeld(elements[--index]);
    releaseBlock(elements, ((object->length + ELEMENTS_STEP - 1) & -ELEMENTS_STEP) * sizeof(Value));
    object->pairs = NULL;
    return ARRAY_BYTES;
  }
  if (kind == KIND_NATIVE) return NATIVE_BYTES;
  if (kind != KIND_FUNCTION || !object->code) return 0;
  bool wasArrow = isArrow(object);
  derefBytecode(object->code);
  if (!wasArrow) return FUNCTION_BYTES;
  freeHeld(object->self);
  return ARROW_BYTES;
}

void sweepObjects(void) {
  Object **link = &ecma_gc_objects_cp, *rare = NULL;
  uint32_t freedBytes = 0;
  for (Object *object = *link, *next; object; object = next) {
    next = object->next;
    uint32_t first = object->kindAndCount, bytes = OBJECT_BYTES;
    if (!((first + ONE_REFERENCE) >> 16)) {
      *link = object;
      link = &object->next;
    } else if (!(first &= KIND_MASK) || first == KIND_SCOPE || (bytes = freeKind(object))) {
      freedBytes += bytes + freePairs(object);
      addSpare(object, bytes);
    } else {
      object->kindAndCount -= UNREACHED;
      object->next = rare;
      rare = object;
    }
  }
  *link = NULL;
  jmem_heap_stats.objects -= freedBytes;

  // The engine's freeing of an object cannot be called by itself. Its collector frees a whole list that has no roots.
  Object *living = ecma_gc_objects_cp;
  ecma_gc_objects_cp = rare;
  ecma_gc_run();
  ecma_gc_objects_cp = living;
}
