// Reading and writing by any key, and `length`.
#include "compiled/state.h"
#include "engine/string-forms.h"

uint32_t ecma_string_get_length(Key string);

// The slot of an element that is there, in an array whose elements lie in a row; or NULL.
INLINE Value *elementOf(const Object *object, uint32_t index) {
  bool isThere = typeOf(object) == TYPE_ARRAY && object->shape & 1 && index < object->length && object->elements[index] != Word_Hole;
  return isThere ? object->elements + index : NULL;
}

// `Object.keys` and `for...in` give an index as a string, which is stored as its number.
INLINE Value asNumber(Value key) { return (key & DIRECT_MASK) == DIRECT_INDEX ? integerValue(key >> DIRECT_SHIFT) : key; }

// The text is held only while the stack has it with its tag, and the engine takes it without.
OUT_OF_LINE Value getSpelt(Object *object, Value key) {
  volatile Value text = toKey(key);
  Value value = getOfObject(object, keyOf(text));
  (void)text;
  return value;
}

Value getKeyed(Value receiver, Value key) {
  key = asNumber(key);
  uint32_t index = integerIn(key);
  if (isObject(receiver)) {
    Object *object = objectOf(receiver);
    if (isInteger(key)) {
      uint32_t kind = kindOf(object);
      const Value *slot = elementOf(object, index);
      if (slot) return borrowed(*slot);
      if (kind == ObjectKind_Array && integerIn(key) >= 0) return Word_Undefined;
      if (isTyped(object)) return readTyped(object, index);
    }
    if (keyFor(key)) return getOfObject(object, keyFor(key));
    // A table is often asked for a key that is missing, and an array for the element before its first.
    if (isInteger(key) || key == Word_Undefined) return getSpelt(object, key);
  } else if (isString(receiver) && isInteger(key)) {
    uint32_t length;
    const char *text = textOf(receiver, &length);
    if (text && index < length) return characterOf(text[index]);
    if (text && inherited(compiled.stringPrototype, keyOf(toKey(key))) == (uintptr_t)&absentValue) return Word_Undefined;
  }
  return operate(receiver, key, 0, Operation_Get);
}

void setKeyed(Value receiver, Value key, Value value) {
  key = asNumber(key);
  if (!isObject(receiver) || (!keyFor(key) && !isInteger(key))) return (void)operate(receiver, key, value, Operation_Set);
  Object *object = objectOf(receiver);
  uint32_t index = integerIn(key), kind = kindOf(object);
  if (isInteger(key)) {
    Value *slot = elementOf(object, index);
    if (slot) return assign(slot, value);
    if (kind == ObjectKind_Array && index == object->length) return (void)append(receiver, value);
    if (kind == ObjectKind_Array && index < object->length) {
      value = kept(value);
      object->elements[index] = value;
      object->shape -= ONE_HOLE;
      return;
    }
    if (isTyped(object) && writeTyped(object, index, value)) return;
  } else if (key == nameValue(EngineName_Length) && kind == ObjectKind_Array && object->shape == DENSE) {
    Value length = integerValue(object->length);
    if (isInteger(value) && value <= length) return spliceArray(receiver, value, length - value, 0);
  }
  if (keyFor(key)) put(object, keyFor(key), value);
  else operate(receiver, key, value, Operation_Set);
}

Value lengthOf(Value value) {
  uint32_t length;
  if (isString(value)) return integerValue(textOf(value, &length) ? length : ecma_string_get_length(keyOf(value)));
  Object *object = objectOf(value);
  if (isObject(value) && isTypedKind(kindOf(object))) return integerValue(typedLength(object));
  return isOfType(value, TYPE_ARRAY) ? jsFromUint32(object->length) : getKeyed(value, nameValue(EngineName_Length));
}
