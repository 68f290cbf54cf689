// What marking and sweeping share: JerryScript's objects, as far as they handle them without the engine's help.
#pragma once

// A bit for every 16 bytes of the heap.
#define SCRATCH_WORDS 360

// A property's type. Its top two bits say how its name is stored.
#define PROPERTY_IS_DATA 0x20
#define PROPERTY_NAME_IS_ID 0x40
#define PROPERTY_NAME_IS_OTHER 0x80
#define PROPERTY_DELETED 0xc1
#define PROPERTY_INTERNAL 0xe0

// An object's type, with the flag of a built-in or an environment. That of a plain object is 0.
#define KIND_MASK 31
#define KIND_ARRAY 2
#define KIND_FUNCTION 5
#define KIND_NATIVE 7
#define KIND_BUILT_IN 16
#define KIND_SCOPE 29
// The count of references is in the top 10 bits. During a collection, the highest means that nothing has led here yet.
#define ONE_REFERENCE 0x40
#define UNREACHED 0xffc0

#define OBJECT_BYTES 16
#define PAIR_BYTES 24
// The low two bits of an array's flags. The second marks a tagged template's strings, which the engine treats apart.
#define ARRAY_IS_FAST 1
// In the top four bits of the flags of bytecode.
#define FIRST_ARROW_KIND 9

#ifndef __ASSEMBLER__
#include "engine/free-runs.h"
#include "engine/spare-blocks.h"

// Two properties.
typedef struct Pair {
  struct Pair *next;
  uint8_t types[2];
  Value values[2];
  uint32_t names[2];
} Pair;

typedef struct Object {
  uint16_t kindAndCount;
  struct Object *next;
  union {
    Pair *pairs;
    Value *elements;
  };
  // An environment has the one around it here.
  struct Object *prototype;
  union {
    struct {
      uint32_t length, arrayFlags;
    };
    struct {
      uintptr_t taggedScope;
      // Its third halfword has its flags. A function of Kaluma's own modules has NULL.
      const uint16_t *code;
      // Only an arrow has these.
      Value self, newTarget;
    };
    uint8_t builtInId;
  };
} Object;

// Finding the roots, marking and merging spares use it in turn.
extern uint32_t heapScratch[SCRATCH_WORDS];
_Static_assert(SCRATCH_WORDS * 32 * OBJECT_BYTES == HEAP_BYTES, "the scratch must cover the heap");

// Leaves `UNREACHED` in all the garbage, and in nothing else.
void markObjects(const uint32_t *stackPointer);
// Notes that an object is alive, and so is all that it leads to.
void reachObject(Object *object);
// Frees the garbage. Small blocks become spares.
void sweepObjects(void);
#endif
