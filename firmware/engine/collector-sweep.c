// Frees the objects that marking did not reach.
#include "engine/collector-phases.h"

enum { ARRAY_BYTES = 24, FUNCTION_BYTES = 24, NATIVE_BYTES = 28, ARROW_BYTES = 32 };
// An array has room for a multiple of this many elements.
#define ELEMENTS_STEP 8

extern Object *ecma_gc_objects_cp;
void ecma_gc_run(void);
uint32_t sweepList(Object **newest);
void ecma_free_value(Value value);
void derefBytecode(const uint16_t *code);

// The garbage of the kinds that are left to the engine.
static Object *rareGarbage;

// An element or an arrow has no count on an object, but owns anything else.
OUT_OF_LINE void freeIndirect(Value value) {
  uint32_t type = value & VALUE_TYPE_MASK;
  if (type == VALUE_DOUBLE) addSpare((void *)(value - VALUE_DOUBLE), sizeof(double));
  else if (type != VALUE_OBJECT && type != VALUE_DIRECT_STRING) ecma_free_value(value);
}

// Frees what only this kind of object has, and gives the object's size. One of a rare kind joins `rareGarbage`, and gives 0.
uint32_t freeKind(Object *object) {
  uint32_t kind = object->kindAndCount & KIND_MASK;
  if (kind == KIND_ARRAY && (object->arrayFlags & 3) == ARRAY_IS_FAST) {
    Value *elements = object->elements;
    if (!elements) return ARRAY_BYTES;
    object->pairs = NULL;
    for (Value *element = elements + object->length; element != elements;) {
      Value value = *--element;
      if (value << 29 && (value - VALUE_OBJECT) << 29) freeIndirect(value);
    }
    uint32_t bytes = ((object->length + ELEMENTS_STEP - 1) & -ELEMENTS_STEP) * sizeof(Value);
    if (bytes - 1 < MOST_SPARE_BYTES) addSpare(elements, bytes);
    else giveToHeap((uint8_t *)elements, bytes);
    return ARRAY_BYTES;
  }
  if (kind == KIND_FUNCTION && object->code) {
    bool isArrow = object->code[2] >> 12 >= FIRST_ARROW_KIND;
    derefBytecode(object->code);
    if (!isArrow) return FUNCTION_BYTES;
    if (object->self << 29) freeIndirect(object->self);
    return ARROW_BYTES;
  }
  if (kind == KIND_NATIVE) return NATIVE_BYTES;
  object->kindAndCount -= UNREACHED;
  object->next = rareGarbage;
  rareGarbage = object;
  return 0;
}

void sweepObjects(void) {
  rareGarbage = NULL;
  uint32_t freedBytes = sweepList(&ecma_gc_objects_cp);
  jmem_heap_stats.objects -= freedBytes;

  // The engine's freeing of an object cannot be called by itself. Its collector frees a whole list that has no roots.
  Object *living = ecma_gc_objects_cp;
  ecma_gc_objects_cp = rareGarbage;
  ecma_gc_run();
  ecma_gc_objects_cp = living;
}
