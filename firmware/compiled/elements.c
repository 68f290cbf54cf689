// Reading and writing by any key, typed arrays, and `length`.
#include "compiled/numbers.h"
#include "engine/strings.h"

enum { INT8, UINT8, CLAMPED, INT16, UINT16, INT32, UINT32, FLOAT32, FLOAT64 };
// The `form` of a pseudo-array that is a typed array.
enum { WHOLE_BUFFER = 1, PART_OF_BUFFER };

typedef struct {
  uint32_t object[4];
  uint16_t classId, isExternal;
  uint32_t bytes;
  uint8_t *external;
} Buffer;

Value ecma_op_object_get_with_receiver(Object *object, Key name, Value receiver);
Value watchedPut(Object *object, Key name, Value value, Value receiver, bool throws);
uint32_t ecma_string_get_length(Key string);
float toFloat(double x);
double fromFloat(float x);

const uint8_t typedShifts[] = {0, 0, 0, 1, 1, 2, 2, 2, 3};

INLINE bool isTyped(const Object *object) {
  return typeOf(object) == TYPE_PSEUDO_ARRAY && within(object->form, WHOLE_BUFFER, PART_OF_BUFFER);
}

INLINE Buffer *bufferOf(const Object *typed) { return (Buffer *)objectOf(typed->source); }

// A typed array has a kind only while its `length` and its iterator are the usual ones.
uint32_t kindOf(Object *object) {
  if (object->kind) return object->kind;
  if (typeOf(object) == TYPE_ARRAY && object->shape & 1) return object->kind = ObjectKind_Array;
  if (!isTyped(object) || object->form != WHOLE_BUFFER || object->pairs) return 0;
  if (object->prototype != ecma_builtin_get(FIRST_TYPED_PROTOTYPE + object->elementType)) return 0;
  return object->kind = (bufferOf(object)->isExternal & 1 ? ObjectKind_ExternalTyped : ObjectKind_Typed) + object->elementType;
}

// The address of an element, or NULL.
static uint8_t *elementAt(const Object *typed, uint32_t index) {
  Buffer *buffer = bufferOf(typed);
  uint32_t shift = typedShifts[typed->elementType];
  bool isWhole = typed->form == WHOLE_BUFFER;
  if (index >= (isWhole ? buffer->bytes >> shift : typed->viewLength)) return NULL;
  uint8_t *bytes = buffer->isExternal & 1 ? buffer->external : (uint8_t *)&buffer->external;
  return bytes + (isWhole ? 0 : typed->viewOffset) + (index << shift);
}

Value floatValue(uint32_t bits) { return jsNumber(fromFloat(((union { uint32_t bits; float x; }){bits}).x)); }

Value storedDouble(const double *element) { return jsNumber(isNaN(*element) ? NOT_A_NUMBER : *element); }

static Value readElement(uint32_t type, const void *element) {
  switch (type) {
  case INT8: return integerValue(*(int8_t *)element);
  case INT16: return integerValue(*(int16_t *)element);
  case UINT16: return integerValue(*(uint16_t *)element);
  case INT32: return jsFromInt32(*(int32_t *)element);
  case UINT32: return jsFromUint32(*(uint32_t *)element);
  case FLOAT32: return floatValue(*(uint32_t *)element);
  case FLOAT64: return storedDouble(element);
  default: return integerValue(*(uint8_t *)element);
  }
}

// A number; for a clamped array, a small integer.
void writeElement(uint32_t type, void *element, Value value) {
  if (type == FLOAT32) *(float *)element = toFloat(numberIn(value));
  else if (type == FLOAT64) *(double *)element = numberIn(value);
  else if (type == CLAMPED) *(uint8_t *)element = clamp(integerIn(value), 0, 255);
  else if (type < INT16) *(uint8_t *)element = toInt32(value);
  else if (type < INT32) *(uint16_t *)element = toInt32(value);
  else *(uint32_t *)element = toInt32(value);
}

// A key as the engine takes it, or 0 if that needs a conversion.
INLINE Key keyFor(Value key) {
  if (isInteger(key)) return integerIn(key) >= 0 ? key << 1 | 0x15 : 0;
  return isString(key) || tagOf(key) == VALUE_SYMBOL ? keyOf(key) : 0;
}

INLINE bool isPlain(Object *object) { return kindOf(object) == ObjectKind_Array && object->prototype == compiled.plainArrayPrototype; }

bool isNoPlainArray(Value value) { return !isPlain(objectOf(value)); }

bool isNoDenseArray(Value value) {
  Object *array = objectOf(value);
  return !isPlain(array) || array->shape != DENSE || !(array->flags & IS_EXTENSIBLE);
}

Value getKeyed(Value receiver, Value key) {
  uint32_t index = integerIn(key);
  if (isObject(receiver)) {
    Object *object = objectOf(receiver);
    if (isInteger(key) && kindOf(object) == ObjectKind_Array) {
      if (index < object->length && object->elements[index] != Word_Hole) return borrowed(object->elements[index]);
      if (isPlain(object) && integerIn(key) >= 0) return Word_Undefined;
    } else if (isInteger(key) && isTyped(object)) {
      const uint8_t *element = elementAt(object, index);
      return element ? readElement(object->elementType, element) : Word_Undefined;
    }
    if (keyFor(key)) return adopt(ecma_op_object_get_with_receiver(object, keyFor(key), receiver));
  } else if (isString(receiver) && isInteger(key)) {
    uint32_t length;
    const char *text = asciiOf(receiver, &length);
    if (text && index < length) return adopt(characterString(text[index]));
  }
  return operate(receiver, key, 0, Operation_Get);
}

void setKeyed(Value receiver, Value key, Value value) {
  Object *object = objectOf(receiver);
  uint32_t index = integerIn(key);
  if (isObject(receiver) && isInteger(key)) {
    if (kindOf(object) == ObjectKind_Array) {
      Value *slot = object->elements + index;
      if (index < object->length && *slot != Word_Hole) return assign(slot, value);
      if (isPlain(object) && object->flags & IS_EXTENSIBLE && (uint8_t)object->shape == DENSE && index <= object->length) {
        if (index == object->length) return (void)append(receiver, value);
        *slot = kept(value);
        object->shape -= ONE_HOLE;
        return;
      }
    } else if (isTyped(object) && (isInteger(value) || (isDouble(value) && object->elementType != CLAMPED))) {
      uint8_t *element = elementAt(object, index);
      if (element) writeElement(object->elementType, element, value);
      return;
    }
  }
  if (isObject(receiver) && keyFor(key)) adopt(watchedPut(object, keyFor(key), value, receiver, true));
  else operate(receiver, key, value, Operation_Set);
}

Value lengthOf(Value value) {
  uint32_t length;
  if (isString(value)) return integerValue(asciiOf(value, &length) ? length : ecma_string_get_length(keyOf(value)));
  Object *object = objectOf(value);
  uint32_t kind = isObject(value) ? kindOf(object) : 0;
  if (kind == ObjectKind_Array) return integerValue(object->length);
  if (within(kind, ObjectKind_Typed, ObjectKind_Replaced - 1) && !compiled.builtInsChanged)
    return integerValue(bufferOf(object)->bytes >> typedShifts[object->elementType]);
  return getKeyed(value, nameValue(NAME_LENGTH));
}
