// Properties that are not quickly found, the cache of inherited ones, and object literals.
#include "compiled/state.h"
#include "engine/allocate.h"

// Added to the address of a value in the cache.
enum { FOUND_WRITABLE, FOUND_ACCESSOR, FOUND_READ_ONLY };
// This and the next number say that an object has no such property.
enum { NOT_FOUND = 0xc0 };
// A word of the global object.
enum { SCRIPT_SCOPE = 8 };

uint8_t ecma_op_object_get_own_property(Object *object, Key name, void *found, uint32_t options);
Value ecma_op_object_get_with_receiver(Object *object, Key name, Value receiver);
Value ecma_builtin_helper_def_prop(Object *object, Key name, Value value, uint32_t flags);
Key ecma_op_to_property_key(Value value);
bool ecma_prop_name_is_symbol(Key name);
Value ecma_make_string_value(Key string);
Value watchedPut(Object *object, Key name, Value value, Value receiver, bool throws);

static const Value absent = Word_Undefined;

Value *ownSlot(const Object *object, Name name, uint32_t *type) {
  for (Pair *pair = object->pairs; pair; pair = pair->next) {
    for (int half = 0; half < 2; half++) {
      if (pair->names[half] != name || pair->types[half] >> 6 != NAME_IS_KNOWN >> 6) continue;
      *type = pair->types[half];
      return pair->values + half;
    }
  }
  return NULL;
}

// What the cache is to say of a name from this object on, or 0 if it cannot say. Asking the engine makes a built-in's property.
static uintptr_t findInherited(Object *object, Name name) {
  for (; object; object = object->prototype) {
    if (typeOf(object) == TYPE_PROXY || kindOf(object) == ObjectKind_Array) return 0;
    object->isWatched = true;
    uint32_t type;
    const Value *slot = ownSlot(object, name, &type);
    if (!slot && typeOf(object) != TYPE_PLAIN) {
      if ((ecma_op_object_get_own_property(object, nameValue(name), NULL, 0) & ~1) == NOT_FOUND) continue;
      if (!(slot = ownSlot(object, name, &type))) return 0;
    }
    if (slot) return (uintptr_t)slot + (!(type & IS_DATA) ? FOUND_ACCESSOR : type & IS_WRITABLE ? FOUND_WRITABLE : FOUND_READ_ONLY);
  }
  return (uintptr_t)&absent;
}

static void remember(uintptr_t prototype, Name name, uintptr_t found) {
  if (found) compiled.cache[(prototype >> 3 ^ name) % State_CacheEntries] = (Inherited){(prototype << 14) + name, found};
}

static uintptr_t inherited(Object *prototype, Name name) {
  uintptr_t found = findInherited(prototype, name);
  remember((uintptr_t)prototype, name, found);
  return found;
}

Value getNamed(Value receiver, Name name) {
  if (isObject(receiver)) {
    Object *object = objectOf(receiver);
    uint32_t type;
    bool isQuick = kindOf(object) == ObjectKind_Array || (typeOf(object) < TYPE_PROXY && !ownSlot(object, name, &type));
    if (isQuick) inherited(object->prototype, name);
    return adopt(ecma_op_object_get_with_receiver(object, nameValue(name), receiver));
  }
  uintptr_t found = isString(receiver) ? inherited(compiled.stringPrototype, name) : 0;
  if (found && found % 4 == FOUND_WRITABLE) return borrowed(*(Value *)found);
  return operate(receiver, nameValue(name), 0, Operation_Get);
}

Value getSuper(Value self, Name name, Value prototype) {
  if (!isObject(prototype)) return getNamed(prototype, name);
  inherited(objectOf(prototype), name);
  return adopt(ecma_op_object_get_with_receiver(objectOf(prototype), nameValue(name), self));
}

static void putNamed(Object *object, Name name, Value value) {
  adopt(watchedPut(object, nameValue(name), value, valueOf(object), true));
}

// For a plain object that has no such property, and inherits nothing that forbids one.
void addProperty(Object *object, Name name, Value value) {
  if (object->isWatched || !(object->flags & IS_EXTENSIBLE)) return putNamed(object, name, value);
  value = kept(value);
  Pair *pair = object->pairs;
  int half = !pair || pair->types[0] != NO_PROPERTY;
  if (half) {
    pair = newPair();
    pair->next = object->pairs;
    pair->types[0] = NO_PROPERTY;
    pair->names[0] = NAME_OF_NO_PROPERTY;
    object->pairs = pair;
  }
  pair->types[half] = ORDINARY_PROPERTY | NAME_IS_KNOWN;
  pair->names[half] = name;
  pair->values[half] = value;
}

void setNamed(Value receiver, Name name, Value value) {
  if (!isObject(receiver)) {
    operate(receiver, nameValue(name), value, Operation_Set);
    return;
  }
  Object *object = objectOf(receiver);
  if (typeOf(object) == TYPE_PLAIN) inherited(object->prototype, name);
  putNamed(object, name, value);
}

// A script's own `let`, `const` and classes lie in a scope before the global object's.
static Value *scriptSlot(Name name, uint32_t *type) {
  Value *slot = NULL;
  Object *scope = ((Object **)compiled.global)[SCRIPT_SCOPE];
  if (typeOf(scope) == TYPE_SCOPE) slot = ownSlot(scope, name, type);
  if (slot && *slot == Word_Uninitialized) throwUninitialized();
  return slot;
}

static bool hasGlobal(Name name) { return operate(nameValue(name), valueOf(compiled.global), 0, Operation_In) == Word_True; }

Value getGlobalOrNot(Name name, bool mayBeMissing) {
  uint32_t type;
  const Value *slot = scriptSlot(name, &type);
  if (slot) return borrowed(*slot);
  uintptr_t found = findInherited(compiled.global, name);
  if (found && found != (uintptr_t)&absent && found % 4 != FOUND_ACCESSOR) {
    remember((uintptr_t)compiled.global + 4, name, found & ~3);
    return borrowed(*(Value *)(found & ~3));
  }
  if (!mayBeMissing && !hasGlobal(name)) throwReferenceError("% is not defined", nameValue(name));
  return getNamed(valueOf(compiled.global), name);
}

Value getGlobal(Name name) { return getGlobalOrNot(name, false); }

void setGlobal(Name name, Value value) {
  uint32_t type;
  Value *slot = scriptSlot(name, &type);
  if (slot) return assign(slot, value);
  if (!hasGlobal(name)) throwReferenceError("% is not defined", nameValue(name));
  putNamed(compiled.global, name, value);
}

// The object comes last, so that the collector never meets it half made. Until then the stack holds the values.
Object *objectWith(uint32_t flags, Object *prototype, const uint16_t *names, const Value *values, uint32_t count) {
  Pair *pairs = NULL;
  for (const Value *end = values + count; values < end; values += 2, names += 2) {
    Pair *pair = newPair();
    pair->next = pairs;
    pairs = pair;
    pair->types[1] = pair->types[0] = ORDINARY_PROPERTY | NAME_IS_KNOWN;
    pair->names[1] = names[0];
    pair->values[1] = kept(values[0]);
    if (values + 1 == end) {
      pair->types[0] = NO_PROPERTY;
      pair->names[0] = NAME_OF_NO_PROPERTY;
    } else {
      pair->names[0] = names[1];
      pair->values[0] = kept(values[1]);
    }
  }
  Object *object = newObject(flags, prototype, 16);
  object->pairs = pairs;
  return object;
}

Value newLiteral(const uint16_t *names, Value, const Value *values, uint32_t count) {
  return valueOf(objectWith(TYPE_PLAIN | IS_EXTENSIBLE, compiled.objectPrototype, names, values, count));
}

Value toKey(Value value) {
  Key key = ecma_op_to_property_key(value);
  if (!key) throwPending();
  return adopt(ecma_prop_name_is_symbol(key) ? key + VALUE_SYMBOL : ecma_make_string_value(key));
}

// For a literal's property whose key `toKey` has made.
void define(Value object, Value key, Value value) {
  adopt(ecma_builtin_helper_def_prop(objectOf(object), keyOf(key), value, ORDINARY_PROPERTY - IS_DATA));
}
