// Reading properties that are not quickly found, and global variables.
#include "compiled/state.h"

// A word of the global object.
enum { SCRIPT_SCOPE = 8 };

Value ecma_op_object_get_with_receiver(Object *object, Key name, Value receiver);
bool ecma_compare_ecma_strings(Key a, Key b);
Value watchedDelete(Object *object, Key name, bool throws);

// A string in memory has its hash in its second word, and so has a symbol.
INLINE bool isSameKey(Key a, Key b) {
  return a == b || (((uint32_t *)a)[1] == ((uint32_t *)b)[1] && ecma_compare_ecma_strings(a, b));
}

Value *ownSlot(const Object *object, Key key, uint32_t *type) {
  uint32_t form = key & 1 ? key >> 3 & 3 : 0, name = key >> 5;
  for (Pair *pair = object->pairs; pair; pair = pair->next) {
    int half = 0;
    if (form) {
      if ((pair->names[0] != name || pair->types[0] >> 6 != form) && (pair->names[half = 1] != name || pair->types[1] >> 6 != form)) continue;
    } else if ((pair->types[0] >> 6 || !isSameKey(pair->names[0], key)) && (pair->types[half = 1] >> 6 || !isSameKey(pair->names[1], key))) {
      continue;
    }
    *type = pair->types[half];
    return pair->values + half;
  }
  return NULL;
}

// As `findInherited`, but that the object itself is not watched. A function has some properties only once it is asked.
static uintptr_t find(Object *object, Key key) {
  uint32_t type = typeOf(object);
  bool isFunction = type == TYPE_FUNCTION || type == TYPE_NATIVE;
  // A `String` has indexes and a `length` that are stored nowhere.
  bool isOfClass = type == TYPE_CLASS && key != nameValue(EngineName_Length) && (key & 31) != 0x15;
  if (type != TYPE_PLAIN && !isFunction && !isOfClass) return 0;
  const Value *slot = ownSlot(object, key, &type);
  if (slot) return (uintptr_t)slot + (type & IS_DATA ? FOUND_WRITABLE : FOUND_ACCESSOR);
  bool mayBeLazy = key == nameValue(EngineName_Name) || key == nameValue(EngineName_Length) || key == nameValue(EngineName_Prototype);
  uintptr_t found = isFunction && mayBeLazy ? 0 : inherited(object->prototype, key);
  return isFunction && found % 4 == FOUND_ACCESSOR ? 0 : found;
}

INLINE Value valueFound(uintptr_t found, Object *object, Key key, Value receiver) {
  if (found && found % 4 != FOUND_ACCESSOR) return borrowed(*(Value *)(found & ~3));
  return adopt(ecma_op_object_get_with_receiver(object, key, receiver));
}

Value getOfObject(Object *object, Key key) { return valueFound(find(object, key), object, key, valueOf(object)); }

Value getNamed(Value receiver, Name name) {
  Key key = nameValue(name);
  if (isObject(receiver)) return kindOf(objectOf(receiver)), getOfObject(objectOf(receiver), key);
  if (!isNumber(receiver)) return operate(receiver, key, 0, Operation_Get);
  Object *prototype = ecma_builtin_get(NUMBER_PROTOTYPE);
  return valueFound(inherited(prototype, key), prototype, key, receiver);
}

Value getSuper(Value self, Name name, Value prototype) {
  if (!isObject(prototype)) return getNamed(prototype, name);
  return adopt(ecma_op_object_get_with_receiver(objectOf(prototype), nameValue(name), self));
}

// `key in value`.
bool hasKey(Value key, Value value) {
  Object *object = objectOf(value);
  if (isObject(value) && isInteger(key) && kindOf(object) == ObjectKind_Array && (int32_t)key >= 0)
    return (uint32_t)integerIn(key) < object->length && object->elements[integerIn(key)] != Word_Hole;
  uintptr_t found = isObject(value) && keyFor(key) ? find(object, keyFor(key)) : 0;
  return found ? found != (uintptr_t)&absentValue : operate(key, value, 0, Operation_In) == Word_True;
}

// Whether `for...in` is yet to visit a key that it has listed.
bool stillHas(Value key, Value value) { return !isObject(value) || hasKey(key, value); }

Value deleteKey(Value value, Value key) {
  // The interpreter has its own way to throw where this gives false.
  bool isGone = isOfType(value, TYPE_PLAIN) && keyFor(key) && watchedDelete(objectOf(value), keyFor(key), false) == Word_True;
  return isGone ? Word_True : operate(value, key, 0, Operation_Delete);
}

// A script's own `let`, `const` and classes lie in a scope before the global object's.
static Value *scriptSlot(Name name) {
  uint32_t type;
  Object *scope = ((Object **)compiled.global)[SCRIPT_SCOPE];
  Value *slot = typeOf(scope) == TYPE_SCOPE ? ownSlot(scope, nameValue(name), &type) : NULL;
  if (slot && *slot == Word_Uninitialized) throwUninitialized();
  return slot;
}

static void requireGlobal(Name name) {
  if (!hasKey(nameValue(name), valueOf(compiled.global))) throwReferenceError("% is not defined", nameValue(name));
}

Value getGlobal(Name name, bool mayBeMissing) {
  const Value *slot = scriptSlot(name);
  if (slot) return borrowed(*slot);
  uintptr_t found = findInherited(compiled.global, nameValue(name));
  if (found != (uintptr_t)&absentValue && found % 4 != FOUND_ACCESSOR) remember((uintptr_t)compiled.global + 4, name, found & ~3);
  else if (!mayBeMissing) requireGlobal(name);
  return valueFound(found, compiled.global, nameValue(name), valueOf(compiled.global));
}

void setGlobal(Name name, Value value) {
  Value *slot = scriptSlot(name);
  if (slot) return assign(slot, value);
  requireGlobal(name);
  put(compiled.global, nameValue(name), value);
}
