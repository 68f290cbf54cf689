// Making plain objects, writing to them, and listing their keys.
#include "compiled/state.h"
#include "engine/allocate.h"
#include "engine/string-forms.h"
#include "engine/strings.h"

// An object with more properties than this is listed by the engine.
enum { MOST_LISTED = 64 };

Value ecma_builtin_helper_def_prop(Object *object, Key name, Value value, uint32_t flags);
Key ecma_op_to_property_key(Value value);
bool ecma_prop_name_is_symbol(Key name);
Value ecma_make_string_value(Key string);
bool isPrivateName(Key name);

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
      pair->names[0] = EngineName_None;
    } else {
      pair->names[0] = names[1];
      pair->values[0] = kept(values[1]);
    }
  }
  Object *object = newObject(flags, prototype, 16);
  object->pairs = pairs;
  return object;
}

// `mayHide` says that one of the names is among those of the standard's `Object.prototype`.
Value newLiteral(const uint16_t *names, bool mayHide, const Value *values, uint32_t count) {
  uint32_t word = mayHide ? (uint16_t)standard.literalWord : standard.literalWord;
  return valueOf(objectWith(word, standard.objectPrototype, names, values, count));
}

INLINE Value valueOfKey(Key key) { return key & 1 ? key : key + (ecma_prop_name_is_symbol(key) ? VALUE_SYMBOL : VALUE_STRING); }

static void addProperty(Object *object, Key key, Value value) {
  value = kept(value);
  Pair *pair = object->pairs;
  int half = !pair || pair->types[0] != NO_PROPERTY;
  if (half) {
    pair = newPair();
    pair->next = object->pairs;
    pair->types[0] = NO_PROPERTY;
    pair->names[0] = EngineName_None;
    object->pairs = pair;
  }
  pair->types[half] = ORDINARY_PROPERTY | (key & 1 ? key << 3 & 0xc0 : 0);
  pair->names[half] = key & 1 ? key >> 5 : copyOwned(valueOfKey(key)) & ~VALUE_TYPE_MASK;
  pair->values[half] = value;
}

void put(Object *object, Key key, Value value) {
  if (typeOf(object) == TYPE_PLAIN) {
    uint32_t type;
    Value *slot = ownSlot(object, key, &type);
    if (slot && (type & (IS_DATA | IS_WRITABLE)) == (IS_DATA | IS_WRITABLE)) return assign(slot, value);
    uintptr_t found = slot || object->isWatched || !(object->flags & IS_EXTENSIBLE) ? 0 : inherited(object->prototype, key);
    if (found && found % 4 == FOUND_WRITABLE) {
      if (found != (uintptr_t)&absentValue || (key & 1 && !isName(key))) object->kind = 0;
      return addProperty(object, key, value);
    }
  }
  adopt(watchedPut(object, key, value, valueOf(object), true));
}

void setNamed(Value receiver, Name name, Value value) {
  if (isObject(receiver)) put(objectOf(receiver), nameValue(name), value);
  else operate(receiver, nameValue(name), value, Operation_Set);
}

Value toKey(Value value) {
  if (isString(value)) return value;
  if (isInteger(value)) return adoptString(joinStrings(&value, 1));
  Key key = ecma_op_to_property_key(value);
  return adopt(key ? valueOfKey(key) : Word_Thrown);
}

// For a literal's property whose key `toKey` has made. Where nothing is inherited, a write does the same.
void define(Value value, Value key, Value added) {
  Object *object = objectOf(value);
  uint32_t type;
  if (!ownSlot(object, keyOf(key), &type) && inherited(object->prototype, keyOf(key)) == (uintptr_t)&absentValue)
    put(object, keyOf(key), added);
  else adopt(ecma_builtin_helper_def_prop(object, keyOf(key), added, ORDINARY_PROPERTY - IS_DATA));
}

INLINE Value indexKey(uint32_t index) { return index << DIRECT_SHIFT | DIRECT_INDEX; }
INLINE bool isIndexKey(Value key) { return (key & DIRECT_MASK) == DIRECT_INDEX; }

// Writes the enumerable keys of a plain object backwards from `end`, which leaves the oldest first, and gives the start.
// Indexes come first, in their own order. It gives NULL if there are too many, or a symbol or an accessor.
static Value *listKeys(Value value, Value *end) {
  if (!isOfType(value, TYPE_PLAIN)) return NULL;
  Value *next = end;
  for (const Pair *pair = objectOf(value)->pairs; pair; pair = pair->next) {
    for (int half = 0; half < 2; half++) {
      uint32_t type = pair->types[half], form = type & NAME_IS_INTERNAL, name = pair->names[half], length;
      if (form == NAME_IS_INTERNAL) continue;
      Value key = form == NAME_IS_KNOWN ? nameValue(name) : form == NAME_IS_INDEX ? indexKey(name) : name + VALUE_STRING;
      if (!form && !asciiOf(key, &length)) return NULL;
      if (!(type & IS_ENUMERABLE) || isPrivateName(keyOf(key))) continue;
      if (!(type & IS_DATA) || next == end - MOST_LISTED) return NULL;
      Value *place = --next;
      for (; place + 1 != end && isIndexKey(place[1]) && (!isIndexKey(key) || place[1] < key); place++) place[0] = place[1];
      *place = key;
    }
  }
  return next;
}

// `Object.keys`, or undefined if the engine must do it.
Value plainKeys(Value value) {
  if (isObject(value) && kindOf(objectOf(value)) == ObjectKind_Array && objectOf(value)->shape == DENSE) {
    Value list = newArray(0, 0, NULL, 0);
    for (uint32_t index = 0; index < objectOf(value)->length; index++) append(list, indexKey(index));
    return list;
  }
  Value keys[MOST_LISTED], *end = keys + MOST_LISTED, *first = listKeys(value, end);
  return first ? newArray(0, 0, first, end - first) : Word_Undefined;
}

// Whether a plain object's prototypes add nothing to `for...in`.
static bool inheritsNoKeys(const Object *object) {
  while ((object = object->prototype)) {
    if (typeOf(object) != TYPE_PLAIN && object != standard.objectPrototype) return false;
    for (const Pair *pair = object->pairs; pair; pair = pair->next)
      if ((pair->types[0] | pair->types[1]) & IS_ENUMERABLE) return false;
  }
  return true;
}

Value keysToVisit(Value value) {
  Value keys = isOfType(value, TYPE_PLAIN) && inheritsNoKeys(objectOf(value)) ? plainKeys(value) : Word_Undefined;
  return keys == Word_Undefined ? operate(value, 0, 0, Operation_Keys) : keys;
}

// `Object.assign` of one source, for when it can run no JavaScript. It gives whether it did it.
bool copyProperties(Value target, Value source) {
  Object *object = objectOf(target);
  if (!isObject(target) || object->kind != ObjectKind_Simple || object->prototype != standard.objectPrototype) return false;
  Value keys[MOST_LISTED], *end = keys + MOST_LISTED, *first = listKeys(source, end);
  if (!first) return false;
  for (const Value *key = first; key != end; key++)
    if (inherited(object->prototype, keyOf(*key)) % 4 == FOUND_ACCESSOR) return false;
  uint32_t type;
  for (const Value *key = first; key != end; key++) put(object, keyOf(*key), *ownSlot(objectOf(source), keyOf(*key), &type));
  return true;
}

// Undefined if the engine must say.
Value jsHasOwn(Value value, Value key) {
  uint32_t type;
  return isOfType(value, TYPE_PLAIN) && keyFor(key) ? booleanValue(ownSlot(objectOf(value), keyFor(key), &type)) : Word_Undefined;
}
