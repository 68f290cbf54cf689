// The helpers' state, and what they all use. A helper takes and gives values that nobody owns: see owning.c.
#pragma once
#include "compiled/values.h"
#include "engine/collector.h"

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
  // A row of free cells.
  double *nextCell, *cellsEnd;
  Object *stringPrototype, *global;
  uint32_t builtInsChanged;
  Object *topScope;
  Value **topSlots;
  const uintptr_t *replacements;
  // The engine's own `Array.prototype.push`.
  Value push;
  const Entry *entry;
  Inherited cache[State_CacheEntries];
  const uint32_t *places;
} CompiledState;

_Static_assert(offsetof(CompiledState, entry) == State_Entry && offsetof(CompiledState, cache) == State_Cache &&
                   offsetof(CompiledState, places) == State_Places,
               "compiled-format.ts has the layout");

// An array and an object literal start with these words. literals.S reads the second and the third.
extern struct Standard {
  uint32_t arrayWord, literalWord;
  Object *objectPrototype, *arrayPrototype, *functionPrototype, *operations;
  // Two of the well-known symbols.
  Key iterator, hasInstance;
} standard;

extern CompiledState compiled;

// cells.c
void resetCells(void);
void releaseCells(void);

// owning.c
void resetHeld(void);
void sweepHeld(void);
void releaseHeld(void);
// A temporary for a value that something else owns.
Value jsBorrow(Value value);
// A temporary for a string that has just been made.
Value adoptString(Value string);
// A temporary for what the engine gave. If that is an exception, it does not return.
Value adopt(Value result);
Value copyOwned(Value value);
void releaseOwned(Value value);
// A copy for an object to own.
INLINE Value kept(Value value) { return isOwned(value) ? copyOwned(value) : value; }
INLINE Value borrowed(Value value) { return isOwned(value) ? jsBorrow(value) : value; }
INLINE void release(Value value) {
  if (isOwned(value)) releaseOwned(value);
}
// Gives a property or an element another value.
void assign(Value *slot, Value value);

// Each word of the stack that may be a temporary, the registers included.
#define EACH_STACK_WORD(word) \
  __builtin_unwind_init();    \
  for (const uint32_t *word = stackPointer(), *end = scannedStackEnd; word < end; word++)

INLINE const uint32_t *stackPointer(void) {
  const uint32_t *pointer;
  __asm__ volatile("mov %0, sp" : "=r"(pointer));
  return pointer;
}

// exceptions.c
_Noreturn void throwPending(void);
_Noreturn void throwUninitialized(void);
// A `%` in the format stands for the name.
_Noreturn void throwReferenceError(const char *format, Value name);

// calls.c
Value operate(Value a, Value b, Value c, uint32_t operation);
Value callEngine(Value function, Value self, const Value *arguments, uint32_t count);

// doubles.S
Value jsNumber(double number);
Value jsFromInt32(int32_t number);
Value jsFromUint32(uint32_t number);
double numberIn(Value number);

// operators.c
// 0 if the values are strictly equal.
int strictOrder(Value a, Value b);

// numbers.c
int32_t toInt32(Value value);

// properties.c
// The slot of an object's own property, or NULL. Its type goes to `type`.
Value *ownSlot(const Object *object, Key key, uint32_t *type);
Value getNamed(Value receiver, Name name);
Value getOfObject(Object *object, Key key);

// inherited.c
// What is added to the address of a value that is inherited.
enum { FOUND_WRITABLE, FOUND_ACCESSOR, FOUND_READ_ONLY };
extern const Value absentValue;
// Where a key's value is, from this object on; or `&absentValue`; or 0 if only the engine can say.
uintptr_t findInherited(Object *object, Key key);
// The same through the cache, where that can hold the key.
uintptr_t inherited(Object *object, Key key);
void remember(uintptr_t object, Name name, uintptr_t found);
void forgetInherited(void);

// objects.c
// An object with an ordinary property for each name.
Object *objectWith(uint32_t flags, Object *prototype, const uint16_t *names, const Value *values, uint32_t count);
Value toKey(Value value);
// Writes to an object by any key, as an assignment does.
void put(Object *object, Key key, Value value);

// watch.c
Value watchedPut(Object *object, Key name, Value value, Value receiver, bool throws);

// kinds.c
uint32_t classify(Object *object);
// Gives an object's `ObjectKind`, and lets it remember that.
INLINE uint32_t kindOf(Object *object) { return object->kind ?: classify(object); }
INLINE bool isTypedKind(uint32_t kind) { return within(kind, ObjectKind_Typed, ObjectKind_Simple - 1); }

// elements.c
// A key as the engine takes it, or 0 if that needs a conversion.
INLINE Key keyFor(Value key) {
  if (isInteger(key)) return integerIn(key) >= 0 ? key << 1 | 0x15 : 0;
  return isString(key) || tagOf(key) == VALUE_SYMBOL ? keyOf(key) : 0;
}
Value getKeyed(Value receiver, Value key);
void setKeyed(Value receiver, Value key, Value value);
Value lengthOf(Value value);

// typed-arrays.c
enum { INT8, UINT8, CLAMPED, INT16, UINT16, INT32, UINT32, FLOAT32, FLOAT64 };
// An array of BigInts is left to the engine.
INLINE bool isTyped(const Object *object) {
  return typeOf(object) == TYPE_PSEUDO_ARRAY && within(object->form, WHOLE_BUFFER, PART_OF_BUFFER) && object->elementType <= FLOAT64;
}
bool hasExternalBytes(const Object *typed);
uint32_t typedLength(const Object *typed);
Value readTyped(const Object *typed, uint32_t index);
// It gives false if the value is one that the engine must convert.
bool writeTyped(const Object *typed, uint32_t index, Value value);

// arrays.c
Value newArray(Value, Value, const Value *values, uint32_t count);
// For an array whose elements lie in a row.
Value append(Value array, Value value);
// These take arrays that have no holes, and small integers.
Value appendRange(Value array, Value source, Value start, Value end);
void spliceArray(Value array, Value start, Value removed, Value added);

// strings.c
// As `asciiOf`, and an index has a text too. That lasts until the next call but one.
const char *textOf(Value string, uint32_t *length);
// A string's CESU-8, in which each half of a surrogate pair takes three bytes; or NULL.
const uint8_t *bytesOfText(Value string, uint32_t *bytes);
Value characterOf(uint32_t code);
