#pragma once
#include "compiled/state.h"

enum { UNORDERED = 2 };

// doubles.S
Value addNumbers(Value a, Value b);
Value divideNumbers(Value a, Value b);
// -1, 0, 1, or UNORDERED for a NaN.
int orderOfNumbers(Value a, Value b);

// math.c
Value mathOfOne(Value value, uint32_t function);

// numbers.c
Value convertToNumber(Value value, uint32_t operation);

INLINE Value toNumber(Value value) { return isNumber(value) ? value : convertToNumber(value, Operation_ToNumber); }
