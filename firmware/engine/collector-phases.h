// What marking and sweeping share: JerryScript's objects, as far as they handle them without the engine's help.
#pragma once
#include "engine/free-runs.h"
#include "engine/spare-blocks.h"

// Two properties.
typedef struct Pair {
  struct Pair *next;
  union {
    uint8_t types[2];
    uint16_t bothTypes;
  };
  Value values[2];
  uint32_t names[2];
} Pair;

// A property's type. Its top two bits say how its name is stored.
enum { PROPERTY_IS_DATA = 0x20, PROPERTY_NAME_IS_ID = 0x40, PROPERTY_DELETED = 0xc1, PROPERTY_INTERNAL = 0xe0 };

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
      const uint16_t *code;
      // Only an arrow has these.
      Value self, newTarget;
    };
    uint8_t builtInId;
  };
} Object;

// An object's type, with the flag of a built-in or an environment.
enum { KIND_MASK = 31, KIND_PLAIN = 0, KIND_ARRAY = 2, KIND_FUNCTION = 5, KIND_NATIVE = 7, KIND_BUILT_IN = 16, KIND_SCOPE = 29 };
// The count of references is in the top 10 bits. During a collection, the highest means that nothing has led here yet.
enum { ONE_REFERENCE = 0x40, UNREACHED = 0xffc0 };

// The second flag is that of a tagged template's strings, which the engine treats apart.
INLINE bool isFastArray(const Object *array) { return (array->arrayFlags & 3) == 1; }
// The function must have `code`. Kaluma's own functions do not.
INLINE bool isArrow(const Object *function) { return function->code[2] >> 12 >= 9; }

// Leaves `UNREACHED` in all the garbage, and in nothing else.
void markObjects(const uint32_t *stackPointer);
// Notes that an object is alive, and so is all that it leads to.
void reachObject(Object *object);
// Frees the garbage. Small blocks become spares.
void sweepObjects(void);
