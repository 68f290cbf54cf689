// The helpers' state, and what they all use. A helper takes and gives values that nobody owns: see temporaries.c.
#pragma once
#include "compiled/values.h"

// The start of a record in a frame. An exception goes to the newest.
typedef struct Handler {
  struct Handler *outer;
  // Where a `try` resumes. An iteration has a small number here.
  uintptr_t resume;
} Handler;

// A call of compiled code by the engine.
typedef struct Entry {
  const struct Entry *outer;
  const uint32_t *outerExit;
  const struct VmFrame *caller;
} Entry;

typedef struct {
  // The prototype's address and the name.
  uint32_t key;
  // The address of the value, plus a `FOUND_` number.
  uintptr_t found;
} Inherited;

typedef struct {
  Handler *handlers;
  // The registers that were pushed when compiled code last called C: r0 to r6, and the return address.
  const uint32_t *exit;
  struct Cell *freeCells;
  // `Array.prototype`, or NULL once the built-ins have changed.
  Object *plainArrayPrototype;
  Object *stringPrototype, *global;
  uint32_t builtInsChanged;
  Object *topScope;
  Value **topSlots;
  const uintptr_t *replacements;
  Value *held;
  uint32_t heldMask;
  Object *operations;
  const Entry *entry;
  Value arguments[Stub_MaxParameters];
  Inherited cache[State_CacheEntries];
  const uint32_t *places;
  Object *objectPrototype, *arrayPrototype, *functionPrototype;
} CompiledState;

_Static_assert(offsetof(CompiledState, heldMask) == State_HeldMask && offsetof(CompiledState, cache) == State_Cache &&
                   offsetof(CompiledState, arguments) == State_Arguments,
               "compiled-format.ts has the layout");

extern CompiledState compiled;

// temporaries.c
void resetTemporaries(void);
void releaseTemporaries(void);
Value jsNumber(double number);
// A temporary for a value that something else owns.
Value jsBorrow(Value value);
// A temporary for what the engine gave. If that is an exception, it does not return.
Value adopt(Value result);
// A copy for an object to own.
INLINE Value kept(Value value) { return isOwned(value) ? ecma_copy_value(value) : value; }
INLINE Value borrowed(Value value) { return isOwned(value) ? jsBorrow(value) : value; }
INLINE void release(Value value) {
  if (isOwned(value)) ecma_free_value(value);
}
// Gives a property or an element another value.
void assign(Value *slot, Value value);

// exceptions.c
_Noreturn void throwPending(void);
_Noreturn void throwUninitialized(void);
// A `%` in the format stands for the name.
_Noreturn void throwReferenceError(const char *format, Value name);

// calls.c
Value operate(Value a, Value b, Value c, uint32_t operation);
Value callEngine(Value function, Value self, const Value *arguments, uint32_t count);

// numbers.c
INLINE double numberIn(Value number) { return isDouble(number) ? *boxOf(number) : integerIn(number); }
Value jsFromInt32(int32_t number);
Value jsFromUint32(uint32_t number);
int32_t toInt32(Value value);

// properties.c
// The slot of an object's own property, or NULL. Its type goes to `type`.
Value *ownSlot(const Object *object, Name name, uint32_t *type);
Value getNamed(Value receiver, Name name);
// An object with a property of this type for each name.
Object *objectWith(uint32_t flags, Object *prototype, const uint16_t *names, const Value *values, uint32_t count);

// watch.c
void forgetInherited(void);

// elements.c
// Gives an object's `ObjectKind`, and lets it remember that.
uint32_t kindOf(Object *object);
Value getKeyed(Value receiver, Value key);

// arrays.c
Value newArray(Value, Value, const Value *values, uint32_t count);
// For an array whose elements lie in a row.
Value append(Value array, Value value);
