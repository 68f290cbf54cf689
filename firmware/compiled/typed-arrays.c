// The elements of typed arrays, whatever their kind.
#include "compiled/state.h"

typedef struct {
  uint32_t object[4];
  uint16_t classId, isExternal;
  uint32_t bytes;
  uint8_t *external;
} Buffer;

float toFloat(double x);
double fromFloat(float x);

const uint8_t typedShifts[] = {0, 0, 0, 1, 1, 2, 2, 2, 3};

INLINE Buffer *bufferOf(const Object *typed) { return (Buffer *)objectOf(typed->source); }

bool hasExternalBytes(const Object *typed) { return bufferOf(typed)->isExternal & 1; }

uint32_t typedLength(const Object *typed) {
  return typed->form == WHOLE_BUFFER ? bufferOf(typed)->bytes >> typedShifts[typed->elementType] : typed->viewLength;
}

// The address of an element, or NULL.
static uint8_t *elementAt(const Object *typed, uint32_t index) {
  if (index >= typedLength(typed)) return NULL;
  Buffer *buffer = bufferOf(typed);
  uint8_t *bytes = buffer->isExternal & 1 ? buffer->external : (uint8_t *)&buffer->external;
  return bytes + (typed->form == WHOLE_BUFFER ? 0 : typed->viewOffset) + (index << typedShifts[typed->elementType]);
}

Value floatValue(uint32_t bits) { return jsNumber(fromFloat(((union { uint32_t bits; float x; }){bits}).x)); }

Value storedDouble(const double *element) { return jsNumber(isNaN(*element) ? NOT_A_NUMBER : *element); }

Value readTyped(const Object *typed, uint32_t index) {
  const void *element = elementAt(typed, index);
  if (!element) return Word_Undefined;
  switch (typed->elementType) {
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

bool writeTyped(const Object *typed, uint32_t index, Value value) {
  if (!isInteger(value) && (!isDouble(value) || typed->elementType == CLAMPED)) return false;
  uint8_t *element = elementAt(typed, index);
  if (element) writeElement(typed->elementType, element, value);
  return true;
}

// -1 unless it is a typed array.
Value jsTypedLength(Value value) { return integerValue(isObject(value) && isTyped(objectOf(value)) ? (int)typedLength(objectOf(value)) : -1); }
