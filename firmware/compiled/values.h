// JerryScript's values and objects, as the helpers of compiled code see them.
#pragma once
#include "base/rp2040.h"
#include "engine/doubles.h"

enum { VALUE_BIG_INT = 6, LEAST_INTEGER = -(1 << 27), GREATEST_INTEGER = (1 << 27) - 1 };

// The low five bits of an object: its type, and whether it is a built-in or a scope.
enum { TYPE_PLAIN, TYPE_CLASS, TYPE_ARRAY, TYPE_PSEUDO_ARRAY, TYPE_PROXY, TYPE_FUNCTION, TYPE_BOUND, TYPE_NATIVE };
enum { IS_BUILT_IN = 16, TYPE_SCOPE = 29, TYPE_HOME_SCOPE = 31, IS_EXTENSIBLE = 32, ONE_REFERENCE = 64 };

// A property's type byte. The top two bits say what its name is.
enum { IS_ENUMERABLE = 8, IS_WRITABLE = 0x10, IS_DATA = 0x20, ORDINARY_PROPERTY = 0x3c };
enum { NAME_IS_KNOWN = 0x40, NAME_IS_INDEX = 0x80, NAME_IS_INTERNAL = 0xc0, NO_PROPERTY = 0xc1 };

// The number of a string in the engine's table or the program's.
typedef uint32_t Name;

// The engine's numbers for its built-in objects.
enum { FUNCTION_PROTOTYPE = 5, OBJECT_PROTOTYPE = 42, ARRAY_PROTOTYPE, STRING_PROTOTYPE = 46, NUMBER_PROTOTYPE = 48 };
enum { FIRST_TYPED_PROTOTYPE = 61, MAP_PROTOTYPE = 73, SET_PROTOTYPE };
enum { ARRAY_ITERATOR_PROTOTYPE = 82, GENERATOR_PROTOTYPE = 87, SET_ITERATOR_PROTOTYPE = 90, MAP_ITERATOR_PROTOTYPE };

// The newest pair comes first, and its second half is the older.
typedef struct Pair {
  struct Pair *next;
  uint8_t types[2];
  Value values[2];
  Name names[2];
} Pair;

typedef struct {
  uint16_t size, references, flags;
} Code;

// The top four bits of its flags are the kind of function.
enum { CODE_CONSTRUCTOR = 2, CODE_ARROW = 9 };

typedef struct Object {
  uint16_t flags;
  // The engine uses none of these. `kind` is an `ObjectKind`. The cache of inherited properties depends on an object that
  // `isWatched`. `hasAccessors` is a hint to look in that cache first.
  uint8_t kind;
  uint8_t isWatched : 1, hasAccessors : 1;
  struct Object *next;
  union {
    Pair *pairs;
    Value *elements;
    struct Object *home;
  };
  // Of a scope, the scope around it.
  struct Object *prototype;
  union {
    // An array's elements have room for its length rounded up to 8. `shape` has the count of holes from bit 8 on.
    struct {
      uint32_t length, shape;
    };
    // The low bits of `scope` are flags. Only an arrow has the last two.
    struct {
      uintptr_t scope;
      const Code *code;
      Value self, newTarget;
    };
    struct {
      uint8_t form, elementType;
      uint16_t position;
      Value source;
      uint32_t viewOffset, viewLength;
    };
  };
} Object;

// The `form` of a pseudo-array.
enum { WHOLE_BUFFER = 1, PART_OF_BUFFER, ARRAY_ITERATOR, SET_ITERATOR, MAP_ITERATOR };

// The `shape` of an array with no holes whose length can be written. Its lowest bit says that the elements lie in a row.
enum { DENSE = 0xf1, ONE_HOLE = 0x100 };

INLINE uint32_t tagOf(Value value) { return value & VALUE_TYPE_MASK; }
INLINE bool isInteger(Value value) { return !(value << 28); }
INLINE int integerIn(Value value) { return (int32_t)value >> 4; }
INLINE bool isDouble(Value value) { return !((value - VALUE_DOUBLE) << 29); }
INLINE bool isNumber(Value value) { return isInteger(value) || isDouble(value); }
INLINE bool isString(Value value) { return (value & 3) == VALUE_STRING; }
INLINE bool isObject(Value value) { return !((value - VALUE_OBJECT) << 29); }
INLINE double *boxOf(Value value) { return (double *)(value - VALUE_DOUBLE); }
INLINE Object *objectOf(Value value) { return (Object *)(value - VALUE_OBJECT); }
INLINE Value valueOf(const Object *object) { return (uintptr_t)object + VALUE_OBJECT; }
INLINE Value booleanValue(bool truth) { return truth ? Word_True : Word_False; }
INLINE Value nameValue(Name name) { return name << 5 | 0xd; }
INLINE bool isName(Value value) { return (value & 31) == 0xd; }
INLINE uint32_t typeOf(const Object *object) { return object->flags & 31; }
INLINE bool isOfType(Value value, uint32_t type) { return isObject(value) && typeOf(objectOf(value)) == type; }
INLINE Object *scopeOf(const Object *function) { return (Object *)(function->scope & ~7); }

// Whether whatever holds the value must free it.
INLINE bool isOwned(Value value) {
  return (1 << VALUE_STRING | 1 << VALUE_DOUBLE | 1 << VALUE_SYMBOL | 1 << VALUE_BIG_INT) >> tagOf(value) & 1;
}

// A string or a symbol as the engine's functions take it.
typedef uintptr_t Key;
INLINE Key keyOf(Value value) { return tagOf(value) == VALUE_DIRECT_STRING ? value : value & ~VALUE_TYPE_MASK; }

Object *ecma_builtin_get(uint32_t id);
Object *ecma_builtin_get_global(void);
Value ecma_copy_value(Value value);
void ecma_free_value(Value value);
